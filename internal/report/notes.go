package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/report/table"
)

// maxProblemNotes bounds the notes of one kind that each name a problem.
const maxProblemNotes = 10

// runNotes explain the statistics of the runs table.
func runNotes(a *analysis.Analysis) []string {
	if a.Plan.Repeat < 2 || len(a.Problems) == 0 {
		return nil
	}
	spread := "± is the 95% confidence interval"
	if a.Plan.Repeat < analysis.MinIntervalSamples {
		spread = fmt.Sprintf("± is their range, as a confidence interval needs %d", analysis.MinIntervalSamples)
	}
	ties := "Relative and rank go by encode plus solve time; = ties runs that the samples cannot separate."
	if a.Plan.Repeat < analysis.MinRankSamples {
		ties = fmt.Sprintf("Too few repeats to rank the runs on a problem: all tie (=) below %d.", analysis.MinRankSamples)
	}
	return []string{fmt.Sprintf("Times are medians of %d repeats; %s.", a.Plan.Repeat, spread), ties}
}

// summaryNotes explain the statistics of the summary.
func summaryNotes(a *analysis.Analysis) []string {
	score := "PAR-2 is the mean of encode plus solve time. Without a time limit it exists only for a contender that solved everything."
	if a.Plan.Timeout > 0 {
		score = fmt.Sprintf("PAR-2 is the mean of encode plus solve time; an unsolved sample costs twice the %s limit.", table.Duration(a.Plan.Timeout))
	}
	pair := "problem"
	if a.Pairing.BySample {
		pair = "sample"
	}
	ties := fmt.Sprintf("In the summary, = ties contenders that a paired test over %s cannot separate.", counted(a.Pairing.Pairs, pair))
	if a.Pairing.Pairs < analysis.MinRankPairs {
		ties = fmt.Sprintf("Too few problems or repeats to rank the summary: all tie (=) below %d samples each.", analysis.MinRankPairs)
	}
	if tiesHideWins(a.Standings) {
		ties = fmt.Sprintf("Rows go by beats: how many contenders a paired test over %s puts behind that one. A rank (=) ends only where all above beat all below.",
			counted(a.Pairing.Pairs, pair))
	}
	return []string{score, ties}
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
	notes := slices.Concat(firstFew(clashes), firstFew(disputes), uniqueNotes(a))
	if slices.ContainsFunc(a.Problems, func(p analysis.Problem) bool { return p.Constructed }) {
		notes = append(notes, "The reference constructs one solution of an empty board, and so does not compete there.")
	}
	if absent := len(a.Plan.Problems) - len(a.Problems); absent > 0 {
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
