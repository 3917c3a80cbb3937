package content

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/table"
	"queens.test/queens.git/internal/text/phrase"
)

func (s Study) summarySection(withReference bool) Section {
	standings := slices.DeleteFunc(s.BestFirst(), func(standing analysis.Standing) bool {
		return len(s.Problems) == 0 || !withReference && standing.Contender == s.Whole.Plan.Contenders[0]
	})
	var scores []float64
	for _, standing := range standings {
		scores = append(scores, float64(standing.PAR2))
	}
	times := newScale(analysis.Nanoseconds, scores)
	troubles := []string{"unchecked", "timeouts", "out-of-memory", "unsupported", "faults", "bad formulas"}
	section := Section{Title: "Summary of " + phrase.Counted(len(s.Problems), "problem"), Keys: 2, Notes: []string{s.scoreNote()}}
	section.Columns = columns([]string{"engine", "encoding"}, slices.Concat([]string{"solved"}, troubles, []string{times.heading("PAR-2")})...)
	for _, standing := range standings {
		t, score := Calm, times.measured(float64(standing.PAR2))
		if standing.Faults()+standing.FormulaFaults() > 0 {
			t = Failure
		}
		if !standing.Competes() {
			score = section.exclusion(standing.Disqualified)
		}
		runs := func(v compare.Verdict) string { return strconv.Itoa(standing.Verdicts[v]) }
		section.add(t, standing.Contender.Engine, cmp.Or(standing.Contender.Encoding, none), strconv.Itoa(standing.Solved),
			runs(compare.Unchecked), runs(compare.Timeout), runs(compare.OutOfMemory), runs(compare.Unsupported),
			strconv.Itoa(standing.Faults()), strconv.Itoa(standing.FormulaFaults()), score)
	}
	section.dropIdle(troubles...)
	return section
}

// exclusion returns the cell of a contender that is disqualified or else unjudged, and explains it.
func (s *Section) exclusion(isDisqualified bool) string {
	if isDisqualified {
		s.note(disqualifiedNote)
		return disqualified
	}
	s.note(unjudgedNote)
	return unjudged
}

func (s Study) scoreNote() string {
	score := "PAR-2 is the mean " + s.Label(analysis.Time)
	if s.Plan.Timeout > 0 {
		return fmt.Sprintf("%s, where an unsolved sample costs twice the limit of %s.", score, table.Duration(s.Plan.Timeout))
	}
	return score + ". Without a time limit, only a contender that solved everything has one."
}

func (s Study) sharesSection() Section {
	section := Section{Title: "Satisfiable instances"}
	section.Columns = columns(nil, "size", "kind", "constraints", "instances", "satisfiable", "undecided")
	section.Columns[1].Right = false
	for _, share := range s.Shares {
		section.add(Calm, fmt.Sprint(share.Size), share.Kind, fmt.Sprint(share.Constraints),
			fmt.Sprint(share.Instances), fmt.Sprint(share.Satisfiable), fmt.Sprint(share.Undecided))
	}
	section.dropIdle("undecided")
	return section
}
