package analysis

import (
	"math"

	"github.com/aclements/go-moremath/stats"
)

// This file is the one test of significance: Student's t-test on logarithms.

// alpha is the chance that a family of tests finds a difference where there is none.
const alpha = 0.05

// MinTestSamples is the fewest pairs of samples that a ratio is tested on. With
// fewer, a timing that jumps between two levels would too often pass for a difference.
const MinTestSamples = 5

// A Ratio is one geometric mean over another.
type Ratio struct {
	Value float64
	// Tested reports that there were samples enough for the interval and P.
	// Both allow for the number of ratios that were tested together.
	Tested    bool
	Low, High float64
	P         float64
	// AtLeast reports censored samples above the fraction bar, and AtMost below it.
	AtLeast, AtMost bool
}

// Significant reports that the test tells the ratio from 1.
func (r Ratio) Significant() bool { return r.Tested && r.P < alpha }

// An estimate is the logarithm of a ratio, as Student's t-test sees it.
// Logarithms tame the long tails of run times, and weigh all sizes alike.
type estimate struct {
	mean     float64
	variance float64 // of the mean
	pairs    int
	freedom  float64
}

func estimateOf(values []float64) estimate {
	e := estimate{mean: mean(values), pairs: len(values), freedom: float64(len(values) - 1)}
	if len(values) > 1 {
		e.variance = stats.Variance(values) / float64(len(values))
	}
	return e
}

// paired estimates the mean of a[i] - b[i].
func paired(a, b []float64) estimate {
	differences := make([]float64, len(a))
	for i := range a {
		differences[i] = a[i] - b[i]
	}
	return estimateOf(differences)
}

// unpaired estimates the mean of a less that of b, by Welch's method.
func unpaired(a, b []float64) estimate {
	x, y := estimateOf(a), estimateOf(b)
	e := estimate{x.mean - y.mean, x.variance + y.variance, min(x.pairs, y.pairs), min(x.freedom, y.freedom)}
	if x.variance > 0 && y.variance > 0 {
		e.freedom = e.variance * e.variance / (x.variance*x.variance/x.freedom + y.variance*y.variance/y.freedom)
	}
	return e
}

// pool joins the estimates of several problems into that of all their pairs.
// With byProblem, each problem counts as one pair.
func pool(parts []estimate, byProblem bool) estimate {
	if len(parts) == 1 {
		return parts[0]
	}
	if byProblem {
		means := make([]float64, len(parts))
		for i, part := range parts {
			means[i] = part.mean
		}
		return estimateOf(means)
	}
	var all estimate
	for _, part := range parts {
		all.pairs += part.pairs
		all.mean += (part.mean - all.mean) * float64(part.pairs) / float64(all.pairs)
	}
	var squares float64
	for _, part := range parts {
		n, offset := float64(part.pairs), part.mean-all.mean
		squares += n*(n-1)*part.variance + n*offset*offset
	}
	all.freedom = float64(all.pairs - 1)
	all.variance = squares / all.freedom / float64(all.pairs)
	return all
}

// p returns the two-sided p-value, with Bonferroni's correction for so many tests.
func (e estimate) p(tests int) float64 {
	const rounding = 1e-12
	switch {
	case e.pairs < MinTestSamples || math.Abs(e.mean) < rounding:
		return 1
	case e.variance == 0:
		return 0
	}
	tail := stats.TDist{V: e.freedom}.CDF(-math.Abs(e.mean) / math.Sqrt(e.variance))
	return min(1, 2*tail*float64(tests))
}

// ratio returns e as one of so many ratios, whose intervals all hold at once.
func (e estimate) ratio(tests int) Ratio {
	r := Ratio{Value: math.Exp(e.mean), Tested: e.pairs >= MinTestSamples, P: e.p(tests)}
	if r.Tested {
		reach := stats.InvCDF(stats.TDist{V: e.freedom})(1-alpha/2/float64(tests)) * math.Sqrt(e.variance)
		r.Low, r.High = math.Exp(e.mean-reach), math.Exp(e.mean+reach)
	}
	return r
}

// Instances reports whether the problems are a sample of instances: there are
// many, and some share a size. A test then takes each problem as one pair,
// because repeating one instance says nothing about the others of its kind.
func Instances(problems []Problem) bool {
	sizes := make(map[int]bool)
	for _, p := range problems {
		sizes[p.Board.Size()] = true
	}
	return len(problems) >= MinTestSamples && len(sizes) < len(problems)
}
