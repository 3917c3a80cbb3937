package analysis

import (
	"cmp"
	"slices"
	"time"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/results"
)

// A Standing is one contender's record over all problems. Its counts are of runs.
type Standing struct {
	Contender results.Contender
	Solved    int
	Verdicts  map[compare.Verdict]int
	// PAR2 is the mean time of a sample, where one without an answer counts as
	// twice the time limit. It is 0 for a contender that is disqualified or
	// unjudged, and where there is such a sample but no limit.
	PAR2 time.Duration

	Disqualified bool // it gave a wrong answer, or its encoder failed
	Unjudged     bool // its encoder made a formula that could not be audited
	Searched     bool // it did more than construct boards
}

// Faults returns the number of runs that were wrong or crashed.
func (s Standing) Faults() int {
	return s.Verdicts[compare.Wrong] + s.Verdicts[compare.Crashed] + s.Verdicts[compare.Unreadable]
}

// FormulaFaults returns the number of runs whose formula was wrong or missing.
func (s Standing) FormulaFaults() int {
	return s.Verdicts[compare.WrongFormula] + s.Verdicts[compare.NoFormula]
}

// Competes reports whether the contender can have a rank and a score.
func (s Standing) Competes() bool { return !s.Disqualified && !s.Unjudged }

func (a *Analysis) standings() []Standing {
	standings := make([]Standing, len(a.Plan.Contenders))
	for c, contender := range a.Plan.Contenders {
		s := Standing{Contender: contender, Verdicts: make(map[compare.Verdict]int)}
		var scores []float64
		for _, p := range a.Problems {
			r := p.Runs[c]
			s.Verdicts[r.Verdict]++
			s.Disqualified = r.Disqualified
			s.Unjudged = s.Unjudged || contender.Encoder != nil && r.Verdict == compare.Unsupported && r.Worst.Audit == ""
			s.Searched = s.Searched || !r.Constructed
			if r.Solved {
				s.Solved++
			}
			scores = append(scores, a.score(r))
		}
		if s.Competes() && (a.Plan.Timeout > 0 || s.Solved == len(a.Problems)) {
			s.PAR2 = time.Duration(min(mean(scores), maxScore))
		}
		standings[c] = s
	}
	return standings
}

// BestFirst returns the standings by their PAR-2. After those with a score come
// those without, the disqualified, and a reference that did not search.
func (a *Analysis) BestFirst() []Standing {
	class := func(s Standing) int {
		switch {
		case !s.Searched:
			return 3
		case s.Disqualified:
			return 2
		case s.PAR2 == 0:
			return 1
		}
		return 0
	}
	return slices.SortedStableFunc(slices.Values(a.Standings), func(x, y Standing) int {
		return cmp.Or(cmp.Compare(class(x), class(y)), cmp.Compare(x.PAR2, y.PAR2))
	})
}

// maxScore keeps twice an enormous limit within a Duration.
const maxScore = 1 << 62

// score returns the PAR-2 score of a run, in nanoseconds.
func (a *Analysis) score(r Run) float64 {
	var scores []float64
	for _, s := range r.Samples {
		if answered(s.Verdict) && !r.disputed {
			scores = append(scores, float64(a.timeOf(s.Stats)))
		} else {
			scores = append(scores, 2*float64(a.Limit))
		}
	}
	return mean(scores)
}

func mean(values []float64) float64 {
	var sum float64
	for _, value := range values {
		sum += value
	}
	return sum / float64(max(1, len(values)))
}
