package analysis

import (
	"cmp"
	"slices"
	"time"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/harness/results"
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
}

// Disqualified reports whether the contender ever gave a wrong answer.
func (s Standing) Disqualified() bool { return s.Verdicts[compare.Wrong] > 0 }

// Faults returns the number of runs that were wrong or crashed.
func (s Standing) Faults() int { return s.Verdicts[compare.Wrong] + s.Verdicts[compare.Crashed] }

// A Pairing says which scores of two contenders the test sets side by side.
type Pairing struct {
	Pairs int
	// BySample reports that each repeat is a pair. Otherwise each problem is
	// one, because repeats say little about other problems.
	BySample bool
}

func (a *Analysis) standings() ([]Standing, Pairing) {
	pairing, penalty := a.pairing(), a.penalty()
	standings := make([]Standing, len(a.Plan.Contenders))
	scores := make([][]float64, len(standings))
	var ranked []int
	for c, contender := range a.Plan.Contenders {
		s := Standing{Contender: contender, Verdicts: make(map[compare.Verdict]int)}
		for _, p := range a.Problems {
			s.Verdicts[p.Runs[c].Verdict]++
			if p.Runs[c].Solved {
				s.Solved++
			}
			if own := p.scores(c, penalty); pairing.BySample {
				scores[c] = append(scores[c], own...)
			} else {
				scores[c] = append(scores[c], mean(own))
			}
		}
		if !s.Disqualified() && (a.Plan.Timeout > 0 || s.Solved == len(a.Problems)) {
			s.PAR2 = time.Duration(min(mean(scores[c]), maxScore))
		}
		if !s.Disqualified() && s.Solved > 0 && (c > 0 || !a.OnlyConstructed()) {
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
	return standings, pairing
}

// maxScore keeps twice an enormous limit within a Duration.
const maxScore = 1 << 62

func (a *Analysis) pairing() Pairing {
	byProblem := Pairing{Pairs: len(a.Problems)}
	if len(a.Problems) == 0 || len(a.Problems) >= MinRankPairs {
		return byProblem
	}
	repeats := len(a.Problems[0].Runs[0].Samples)
	for _, p := range a.Problems {
		if slices.ContainsFunc(p.Runs, func(r Run) bool { return len(r.Samples) != repeats }) {
			return byProblem
		}
	}
	return Pairing{Pairs: repeats * len(a.Problems), BySample: repeats > 1}
}

// penalty returns the score of a sample without an answer. Where there is no
// time limit, the slowest sample stands in for it.
func (a *Analysis) penalty() float64 {
	limit := a.Plan.Timeout
	if limit == 0 {
		for _, p := range a.Problems {
			for _, r := range p.Runs {
				for _, s := range r.Samples {
					limit = max(limit, totalTime(s.Stats))
				}
			}
		}
	}
	return 2 * float64(limit)
}

// scores returns the PAR-2 score of each sample of a contender, in nanoseconds.
func (p Problem) scores(contender int, penalty float64) []float64 {
	var scores []float64
	for _, s := range p.Runs[contender].Samples {
		if answered(s.Verdict) && !p.Disputed {
			scores = append(scores, float64(totalTime(s.Stats)))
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
