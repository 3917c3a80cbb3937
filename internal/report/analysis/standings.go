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
	// twice the time limit. It is 0 for a disqualified contender, and where
	// there is such a sample but no limit.
	PAR2 time.Duration
	Rank Rank // none if disqualified, if nothing was solved, or if nothing was searched
	// Beats counts the ranked contenders that the test puts behind this one. It
	// keeps what a tie hides, where one noisy contender binds many together.
	Beats int

	Disqualified bool // it gave a wrong answer, or its encoder failed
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

func (a *Analysis) standings() []Standing {
	bySample, penalty := a.pairsBySample(), 2*float64(a.Limit)
	standings := make([]Standing, len(a.Plan.Contenders))
	scores := make([][]float64, len(standings))
	var ranked []int
	for c, contender := range a.Plan.Contenders {
		s := Standing{Contender: contender, Verdicts: make(map[compare.Verdict]int)}
		for _, p := range a.Problems {
			s.Verdicts[p.Runs[c].Verdict]++
			s.Disqualified = p.Runs[c].Disqualified
			s.Searched = s.Searched || !p.Runs[c].Constructed
			if p.Runs[c].Solved {
				s.Solved++
			}
			if own := a.scores(p.Runs[c], penalty); bySample {
				scores[c] = append(scores[c], own...)
			} else {
				scores[c] = append(scores[c], mean(own))
			}
		}
		if !s.Disqualified && (a.Plan.Timeout > 0 || s.Solved == len(a.Problems)) {
			s.PAR2 = time.Duration(min(mean(scores[c]), maxScore))
		}
		if !s.Disqualified && s.Solved > 0 && s.Searched {
			ranked = append(ranked, c)
		}
		standings[c] = s
	}
	slices.SortStableFunc(ranked, func(x, y int) int { return cmp.Compare(mean(scores[x]), mean(scores[y])) })
	beats := make([][]bool, len(ranked))
	for i, c := range ranked {
		beats[i] = make([]bool, len(ranked))
		for j := i + 1; j < len(ranked); j++ {
			if beats[i][j] = scoresLower(scores[c], scores[ranked[j]]); beats[i][j] {
				standings[c].Beats++
			}
		}
	}
	for i, rank := range ranks(len(ranked), func(i, j int) bool { return beats[i][j] }) {
		standings[ranked[i]].Rank = rank
	}
	return standings
}

// maxScore keeps twice an enormous limit within a Duration.
const maxScore = 1 << 62

// pairsBySample reports that the test takes each repeat as a pair. With enough
// problems each of them is one, because repeats say little about other problems.
func (a *Analysis) pairsBySample() bool {
	for _, p := range a.Problems {
		if slices.ContainsFunc(p.Runs, func(r Run) bool { return len(r.Samples) != len(p.Runs[0].Samples) }) {
			return false
		}
	}
	return len(a.Problems) < minRankPairs
}

// scores returns the PAR-2 score of each sample of a run, in nanoseconds.
func (a *Analysis) scores(r Run, penalty float64) []float64 {
	var scores []float64
	for _, s := range r.Samples {
		if answered(s.Verdict) && !r.disputed {
			scores = append(scores, float64(a.timeOf(s.Stats)))
		} else {
			scores = append(scores, penalty)
		}
	}
	return scores
}

func mean(values []float64) float64 {
	var sum float64
	for _, value := range values {
		sum += value
	}
	return sum / float64(max(1, len(values)))
}
