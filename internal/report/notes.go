package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/results"
	"queens.test/queens.git/internal/table"
)

// maxProblemNotes bounds the notes of one kind that each name a problem.
const maxProblemNotes = 10

// runNotes explain the statistics of the runs table.
func runNotes(a *analysis.Analysis, ranked bool) []string {
	if a.Plan.Repeat < 2 || len(a.Problems) == 0 {
		return nil
	}
	spread := "range is the 95% confidence interval of the solve time"
	if a.Plan.Repeat < analysis.MinIntervalSamples {
		spread = fmt.Sprintf("range is from the least solve time to the most, as a confidence interval needs %d", analysis.MinIntervalSamples)
	}
	notes := []string{fmt.Sprintf("The runs' times are medians of %d repeats; %s.", a.Plan.Repeat, spread)}
	switch {
	case !ranked:
		return notes
	case a.Plan.Repeat < analysis.MinRankSamples:
		return append(notes, fmt.Sprintf("Too few repeats to rank the runs on a problem: all tie (=) below %d.", analysis.MinRankSamples))
	}
	return append(notes, fmt.Sprintf("Relative and rank go by %s; = ties runs that the samples cannot separate.", metricName(a, analysis.Time)))
}

func summaryNote(a *analysis.Analysis) string {
	score := "PAR-2 is the mean of " + metricName(a, analysis.Time)
	if a.Plan.Timeout > 0 {
		return fmt.Sprintf("%s; an unsolved sample costs twice the %s limit.", score, table.Duration(a.Plan.Timeout))
	}
	return score + ". Without a time limit it exists only for a contender that solved everything."
}

// filterNotes keep a filter from hiding a fault.
func filterNotes(a *analysis.Analysis) []string {
	if a.Runs() == a.Whole.Runs() {
		return nil
	}
	faults := func(of *analysis.Analysis) (n int) {
		for _, s := range of.Standings {
			n += s.Faults() + s.FormulaFaults()
		}
		return n
	}
	note := fmt.Sprintf("The filter shows %d of %s; the conclusion and the exit code are those of all.", a.Runs(), counted(a.Whole.Runs(), "run"))
	if hidden := faults(a.Whole) - faults(a); hidden > 0 {
		note += fmt.Sprintf(" It hides %s.", counted(hidden, "faulty run"))
	}
	return []string{note}
}

// encoderNotes tell what other programs' formulas mean for the figures.
func encoderNotes(a *analysis.Analysis) []string {
	if !a.SolveOnly {
		return nil
	}
	notes := []string{"With encoder programs, all contenders are compared by solve time alone."}
	unproved := make(map[string]int)
	for _, p := range a.Problems {
		for _, r := range foreignRuns(p) {
			if r.Worst.Audit == results.Unproved {
				unproved[r.Contender.Encoding]++
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(unproved)) {
		notes = append(notes, fmt.Sprintf("The formula of %s is not proved right on %s.", name, counted(unproved[name], "problem")))
	}
	return notes
}

// warnings are what a reader must know in any view.
func warnings(a *analysis.Analysis) []string {
	var clashes, disputes []string
	for _, p := range a.Problems {
		if err := p.Board.Conflict(); err != nil {
			clashes = append(clashes, fmt.Sprintf("Problem %s has no solution, as its given queens clash: %v.", p.Name, err))
		}
		if p.Disputed {
			disputes = append(disputes, fmt.Sprintf("On problem %s the unchecked answers differ, so none counts as solved.", p.Name))
		}
	}
	notes := slices.Concat(firstFew(clashes), firstFew(disputes), uniqueNotes(a), encoderNotes(a), filterNotes(a))
	if slices.ContainsFunc(a.Problems, func(p analysis.Problem) bool { return p.Runs[0].Constructed }) {
		notes = append(notes, "The reference constructs one solution of an empty board, and so does not compete there.")
	}
	if absent := len(a.Plan.Problems) - len(a.Whole.Problems); absent > 0 {
		notes = append(notes, fmt.Sprintf("No results here for %d of the %s.", absent, counted(len(a.Plan.Problems), "problem")))
	}
	cpus, jobs := machines(a)
	if jobs > 1 {
		notes = append(notes, fmt.Sprintf("Up to %d jobs ran at once, so timings suffer.", jobs))
	}
	if len(cpus) > 1 {
		notes = append(notes, "The CPU models differ, so timings may not be comparable: "+strings.Join(cpus, "; ")+".")
	}
	return notes
}

func firstFew(notes []string) []string {
	if more := len(notes) - maxProblemNotes; more > 0 {
		return append(notes[:maxProblemNotes], fmt.Sprintf("The same holds for %s.", counted(more, "more problem")))
	}
	return notes
}

// uniqueNotes name the contenders that had fewer boards to find than the reference.
func uniqueNotes(a *analysis.Analysis) []string {
	var names []string
	for c, contender := range a.Plan.Contenders {
		if slices.ContainsFunc(a.Problems, func(p analysis.Problem) bool { return p.Runs[c].Worst.Unique && !p.Board.Unique() }) {
			names = append(names, contender.String())
		}
	}
	if len(names) == 0 || a.Plan.Goal == compare.First {
		return nil
	}
	return []string{"Only one board of each symmetry class was asked of " + strings.Join(names, ", ") + ": a smaller count, and less work."}
}

// machines returns the CPU models that ran samples, and the most jobs that ran at once.
func machines(a *analysis.Analysis) (cpus []string, jobs int) {
	seen := make(map[string]bool)
	for _, p := range a.Problems {
		for _, r := range p.Runs {
			for _, s := range r.Samples {
				seen[s.CPU], jobs = true, max(jobs, s.Jobs)
			}
		}
	}
	delete(seen, "")
	return slices.Sorted(maps.Keys(seen)), jobs
}
