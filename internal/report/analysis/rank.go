package analysis

import (
	"math"
	"math/rand/v2"

	"golang.org/x/perf/benchmath"
)

// alpha is the significance level of every test.
const alpha = 0.05

// The least data with which each test can reach alpha.
const (
	MinRankSamples = 4 // repeats, for the runs on one problem
	minRankPairs   = 6 // pairs of scores, for the standings
)

// A Rank is a place from 1, or 0 for none. A tie for first of two is followed by third.
type Rank struct {
	Place int
	Tied  bool
}

// ranks places n contenders, sorted best first. A new place starts only where
// everyone before beats everyone after, so two that the data cannot separate
// never get different places, even by way of a third.
func ranks(n int, beats func(i, j int) bool) []Rank {
	all := make([]Rank, n)
	for first := 0; first < n; {
		last := first
		for i := first; i <= last; i++ {
			for j := n - 1; j > last; j-- {
				if !beats(i, j) {
					last = j
				}
			}
		}
		for i := first; i <= last; i++ {
			all[i] = Rank{Place: first + 1, Tied: last > first}
		}
		first = last + 1
	}
	return all
}

// faster reports whether the Mann-Whitney U test puts a before b.
func faster(a, b []float64) bool {
	if Median(a) >= Median(b) || min(len(a), len(b)) < MinRankSamples {
		return false
	}
	// The test is two-sided, and may find its difference against the medians.
	lead := 0
	for _, x := range a {
		for _, y := range b {
			if x < y {
				lead++
			} else if x > y {
				lead--
			}
		}
	}
	return lead > 0 && benchmath.AssumeNothing.Compare(newSample(a), newSample(b)).P < alpha
}

// The permutation test tries every choice of signs for up to exactPairs pairs,
// and otherwise the observed one and random ones, randomDraws in all.
const (
	exactPairs  = 12
	randomDraws = 2000
)

// scoresLower reports whether the mean of a is below that of b by a two-sided
// paired permutation test: were the two alike, each difference could as well
// have had the other sign.
func scoresLower(a, b []float64) bool {
	var differences []float64
	var lead, scale float64
	for i := range a {
		if d := b[i] - a[i]; d != 0 {
			differences = append(differences, d)
			lead, scale = lead+d, scale+math.Abs(d)
		}
	}
	if lead <= 0 {
		return false
	}
	// The seed is fixed so that the same samples always get the same ranks.
	draws, signs := randomDraws, rand.NewPCG(1, 2).Uint64
	if len(differences) <= exactPairs {
		var next uint64
		draws, signs = 1<<len(differences), func() uint64 { next++; return next }
	}
	const rounding = 1e-9
	enough, asExtreme := alpha*float64(draws), 1.0
	for draw := 1; draw < draws && asExtreme < enough; draw++ {
		if math.Abs(signedSum(differences, signs)) >= lead-rounding*scale {
			asExtreme++
		}
	}
	return asExtreme < enough
}

// signedSum adds the values, negating each whose bit from signs is set.
func signedSum(values []float64, signs func() uint64) (sum float64) {
	var bits uint64
	for i, value := range values {
		if i%64 == 0 {
			bits = signs()
		}
		sum += math.Float64frombits(math.Float64bits(value) ^ bits<<63)
		bits >>= 1
	}
	return sum
}
