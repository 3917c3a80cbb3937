package analysis

import (
	"math"
	"slices"
	"time"

	"golang.org/x/perf/benchmath"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/results"
)

// MinIntervalSamples is the fewest samples whose median has a finite 95%
// confidence interval. With fewer, a spread is the samples' whole range.
const MinIntervalSamples = 6

type figure interface{ int64 | time.Duration }

// measured returns one figure of each sample that has it.
func measured[T figure](samples []*results.Sample, of func(compare.Stats) T) []float64 {
	var values []float64
	for _, s := range samples {
		if value := of(s.Stats); value > 0 {
			values = append(values, float64(value))
		}
	}
	return values
}

func measuredMedian[T figure](samples []*results.Sample, of func(compare.Stats) T) T {
	return T(math.Round(Median(measured(samples, of))))
}

// Median sorts values and returns their median, or 0 if there are none.
func Median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

// interval sorts the values, and returns their median within its confidence interval.
func interval(values []float64) (low, median, high float64) {
	median = Median(values)
	low, high = values[0], values[len(values)-1]
	if len(values) >= MinIntervalSamples {
		sample := benchmath.NewSample(values, &benchmath.DefaultThresholds)
		summary := benchmath.AssumeNothing.Summary(sample, 1-alpha)
		low, high = max(low, summary.Lo), min(high, summary.Hi)
	}
	return low, median, high
}
