package content

import (
	"math"
	"slices"
	"strconv"
	"time"

	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/table"
)

// A scale writes figures in one unit and with one number of decimals, so that
// they line up and can be compared at a glance.
type scale struct {
	unit     unit
	decimals int
	// mixed, if set, gives each figure a unit of its own instead. That is narrower, for a terminal.
	mixed func(float64) string
}

type unit struct {
	name string
	size float64
}

var units = map[analysis.Unit][]unit{
	analysis.Nanoseconds: {{"µs", 1e3}, {"ms", 1e6}, {"s", 1e9}},
	analysis.Bytes:       {{"B", 1}, {"KiB", 1 << 10}, {"MiB", 1 << 20}, {"GiB", 1 << 30}},
	analysis.Number:      {{"", 1}},
}

// newScale returns the scale in which the least of the values keeps at least two digits.
func newScale(of analysis.Unit, values []float64) scale {
	s := scale{unit: units[of][0]}
	values = slices.DeleteFunc(slices.Clone(values), func(v float64) bool { return v <= 0 || math.IsInf(v, 0) })
	if len(values) == 0 {
		return s
	}
	least, most := slices.Min(values), slices.Max(values)
	for _, larger := range units[of][1:] {
		reached := most >= larger.size && least >= 0.01*larger.size
		if least >= 0.1*larger.size || reached || most >= 100_000*s.unit.size {
			s.unit = larger
		}
	}
	if s.unit.size > 1 {
		s.decimals = decimalsFor(least / s.unit.size)
	}
	return s
}

// decimalsFor returns the decimals that give x three digits, or two if it is below 1.
func decimalsFor(x float64) int {
	exponent := int(math.Floor(math.Log10(x)))
	if exponent < 0 {
		return min(1-exponent, 6)
	}
	return max(0, 2-exponent)
}

// ratioScale returns the scale of a column of ratios.
func ratioScale(ratios []float64) scale {
	least := 1.0
	for _, ratio := range ratios {
		if ratio > 0 {
			least = min(least, ratio)
		}
	}
	return scale{unit: unit{"", 1}, decimals: decimalsFor(least)}
}

var (
	mixedTimes = scale{mixed: func(ns float64) string { return table.Duration(time.Duration(math.Round(ns))) }}
	mixedBytes = scale{mixed: func(bytes float64) string { return table.Bytes(int64(bytes)) }}
)

func (s scale) format(value float64) string {
	if s.mixed != nil {
		return s.mixed(value)
	}
	return strconv.FormatFloat(value/s.unit.size, 'f', s.decimals, 64)
}

// measured is format for a figure whose zero means "not measured".
func (s scale) measured(value float64) string {
	if value == 0 {
		return none
	}
	return s.format(value)
}

// heading returns the title of a column with its unit, as in "time (ms)".
func (s scale) heading(title string) string {
	if s.unit.name == "" {
		return title
	}
	return title + " (" + s.unit.name + ")"
}
