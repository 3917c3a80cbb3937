package content

import (
	"fmt"
	"slices"
	"strings"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/results"
	"queens.test/queens.git/internal/text/phrase"
)

// Conclusion sums up the whole study in one line, whatever a filter hides.
func Conclusion(a *analysis.Analysis) (string, Tone) {
	text, t := verdictOf(a.Whole)
	if unproved := unprovedRuns(a.Whole); unproved > 0 {
		text += fmt.Sprintf(" The formula is unproved in %s.", phrase.Counted(unproved, "run"))
	}
	switch stored, all := a.Reused, a.Samples; {
	case stored > 0 && stored == all:
		text += " Nothing was run anew: these are the stored results."
	case stored > 0:
		text += fmt.Sprintf(" %d of the %d samples were stored, and not run anew.", stored, all)
	}
	return text, t
}

func unprovedRuns(a *analysis.Analysis) (count int) {
	for _, p := range a.Problems {
		for _, r := range p.Runs {
			if r.Worst.Audit == results.Unproved {
				count++
			}
		}
	}
	return count
}

// verdictOf claims no more than was checked.
func verdictOf(a *analysis.Analysis) (string, Tone) {
	verdicts := make(map[compare.Verdict]int)
	for _, p := range a.Problems {
		for _, r := range p.Runs {
			verdicts[r.Verdict]++
		}
	}
	total := a.Runs()
	runs := phrase.Counted(total, "run")
	wrong, crashed, unreadable := verdicts[compare.Wrong], verdicts[compare.Crashed], verdicts[compare.Unreadable]
	wrongFormula, noFormula := verdicts[compare.WrongFormula], verdicts[compare.NoFormula]
	faults := wrong + crashed + unreadable + wrongFormula + noFormula
	stopped := verdicts[compare.Timeout] + verdicts[compare.OutOfMemory]
	unsupported := verdicts[compare.Unsupported]
	open := total - verdicts[compare.Agree] - faults

	switch {
	case total == 0:
		return "No runs, so nothing was checked.", Doubt
	case faults > 0:
		return fmt.Sprintf("Fault found: of %s, %s.", runs, tallies(tally{wrong, "wrong"}, tally{crashed, "crashed"},
			tally{unreadable, "unreadable"}, tally{wrongFormula, "had a wrong formula"}, tally{noFormula, "had no formula"},
			tally{open, "inconclusive"})), Failure
	case slices.ContainsFunc(a.Problems, func(p analysis.Problem) bool { return p.Disputed }):
		return "Inconclusive: answers differ, and no complete reference says which is right.", Doubt
	case len(a.Plan.Contenders) == 1 && stopped > 0:
		return fmt.Sprintf("Only the reference ran, and %d of %s hit a limit: nothing was cross-checked.", stopped, runs), Doubt
	case len(a.Plan.Contenders) == 1:
		return "Only the reference ran, so nothing was cross-checked.", Doubt
	case open > 0:
		return fmt.Sprintf("Inconclusive: of %s, %s.", runs,
			tallies(tally{stopped, "hit a limit"}, tally{unsupported, "unsupported"}, tally{open - stopped - unsupported, "unchecked"})), Doubt
	case len(a.Problems) < len(a.Plan.Problems):
		return fmt.Sprintf("On %d of %d problems, all %s agree %s.", len(a.Problems), len(a.Plan.Problems), runs, agreement(a.Plan)), Doubt
	}
	return fmt.Sprintf("All %s agree %s.", runs, agreement(a.Plan)), Calm
}

func agreement(plan results.Plan) string {
	switch plan.Goal {
	case compare.Count:
		return "on the number of solutions"
	case compare.First:
		return "on whether a solution exists"
	}
	if plan.UpToSymmetry {
		return "up to symmetry: each has only solutions, and at least one of each class"
	}
	return "on the solutions, board by board"
}

type tally struct {
	runs int
	what string
}

// tallies lists those that are not zero.
func tallies(all ...tally) string {
	var parts []string
	for _, t := range all {
		if t.runs > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", t.runs, t.what))
		}
	}
	return strings.Join(parts, ", ")
}
