package report

import (
	"fmt"
	"strconv"
	"time"

	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/report/chart"
)

func sizeAxis(sizes []int) chart.Axis {
	const widestLinearRatio = 100
	low, high := float64(sizes[0]), float64(sizes[len(sizes)-1])
	return chart.Axis{Label: "board size N", Log: high/low > widestLinearRatio, Covers: []float64{low, high}}
}

func metricAxis(a *analysis.Analysis, m analysis.Metric) chart.Axis {
	axis := chart.Axis{Label: metricName(a, m), Log: true, Format: countTick}
	switch m {
	case analysis.Time:
		axis.Format = timeTick
	case analysis.Memory:
		axis.Format = func(bytes float64) string { return countTick(bytes) + "B" }
	}
	return axis
}

func timeTick(nanoseconds float64) string {
	if nanoseconds >= float64(time.Second) {
		return fmt.Sprintf("%.0fs", nanoseconds/float64(time.Second)) // 100s, not 1m40s
	}
	return time.Duration(nanoseconds).String()
}

// countTick writes a round number as in "20k".
func countTick(value float64) string {
	prefixes := []string{"", "k", "M", "G", "T", "P", "E"}
	for value >= 1000 {
		value, prefixes = value/1000, prefixes[1:]
	}
	return strconv.FormatFloat(value, 'f', -1, 64) + prefixes[0]
}
