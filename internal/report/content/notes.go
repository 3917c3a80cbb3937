package content

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/text/phrase"
)

// maxProblemNotes bounds the notes of one kind that each name a problem.
const maxProblemNotes = 10

// lackingNotes name the engines that have no figure of the metric, so that they do not just vanish.
func (s Study) lackingNotes() []string {
	lacking := s.Lacking(s.Options.Metric)
	if len(lacking) == 0 || s.Options.Metric == analysis.Time {
		return nil
	}
	return []string{fmt.Sprintf("There are no figures of %s for %s.", noun(s.Options.Metric), phrase.List(lacking))}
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
	note := fmt.Sprintf("The filter shows %d of %s; the conclusion and the exit code are those of all.", a.Runs(), phrase.Counted(a.Whole.Runs(), "run"))
	if hidden := faults(a.Whole) - faults(a); hidden > 0 {
		note += fmt.Sprintf(" It hides %s.", phrase.Counted(hidden, "faulty run"))
	}
	return []string{note}
}

// Warnings are what a reader must know in any view.
func (s Study) Warnings() []string {
	a := s.Analysis
	var clashes, disputes []string
	for _, p := range a.Problems {
		if err := p.Board.Conflict(); err != nil {
			clashes = append(clashes, fmt.Sprintf("Problem %s has no solution, as its given queens clash: %v.", p.Name, err))
		}
		if p.Disputed {
			disputes = append(disputes, fmt.Sprintf("On problem %s the unchecked answers differ, so none counts as solved.", p.Name))
		}
	}
	notes := slices.Concat(firstFew(clashes), firstFew(disputes), uniqueNotes(a), s.encoderNotes(), formulaWarnings(a), filterNotes(a), s.lackingNotes())
	if advice := s.Options.Metric.Definition().Advice; advice != "" && len(s.lackingNotes()) > 0 {
		notes = append(notes, advice)
	}
	if absent := len(a.Plan.Problems) - len(a.Whole.Problems); absent > 0 {
		notes = append(notes, fmt.Sprintf("No results here for %d of the %s.", absent, phrase.Counted(len(a.Plan.Problems), "problem")))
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

// formulaWarnings tell, for each encoder, the oddities of its first formula that has any.
func formulaWarnings(a *analysis.Analysis) (notes []string) {
	told := make(map[string]bool)
	for _, p := range a.Problems {
		for _, r := range p.Runs {
			if name := r.Contender.Encoding; len(r.Worst.Warnings) > 0 && !told[name] {
				told[name] = true
				notes = append(notes, fmt.Sprintf("The formula of %s for problem %s: %s.", name, p.Name, strings.Join(r.Worst.Warnings, "; ")))
			}
		}
	}
	return notes
}

func firstFew(notes []string) []string {
	if more := len(notes) - maxProblemNotes; more > 0 {
		return append(notes[:maxProblemNotes], fmt.Sprintf("The same holds for %s.", phrase.Counted(more, "more problem")))
	}
	return notes
}

// uniqueNotes name the contenders that had fewer boards to find than the reference.
func uniqueNotes(a *analysis.Analysis) []string {
	if a.Plan.UpToSymmetry {
		return []string{"The contenders may break symmetry, so their formulas need not have the same solutions."}
	}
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
