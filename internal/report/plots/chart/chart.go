// Package chart draws line charts as small SVG files or as PDF, with gonum/plot.
// This file says what a [Chart] is, layout.go places its parts, and panel.go fills a panel.
package chart

import (
	"slices"

	"gonum.org/v1/plot/plotter"
)

// A Chart is panels on the same two axes. All its text must be printable.
type Chart struct {
	Title  string
	X, Y   Axis
	Panels []Panel
	Notes  []string // under the legend
	// Limit is where on the Y axis runs were stopped, or 0.
	Limit float64
	// Scatter has marks without lines, on two equal axes with their diagonal. The limit is on both.
	Scatter bool
}

// A Panel is one pair of axes. Series of the same name share an entry in the legend.
type Panel struct {
	Title  string
	Series []Series
}

// A Series is one line.
type Series struct {
	Name    string
	Style   int       // from 0; equal numbers look the same in every chart
	Points  []Point   // by rising X
	Band    []Span    // by rising X
	Stopped []float64 // the values of X that get a cross at the limit
}

// A Point is a value. One that the axes cannot show, such as an infinite one,
// leaves a gap in its line.
type Point = plotter.XY

// A Span is the reach of a band.
type Span struct{ X, Low, High float64 }

// MaxNameWidth is how many characters of a name a legend or a panel has room for.
const MaxNameWidth = 40

// Empty reports a chart without a point or a cross to show, which cannot be drawn.
func (c Chart) Empty() bool {
	_, y := c.ranges()
	return y.low > y.high
}

// stretches cuts the line of a series at its gaps.
func (c Chart) stretches(s Series) [][]Point {
	return between(s.Points, func(p Point) bool { return c.X.shows(p.X) && c.Y.shows(p.Y) })
}

// bands cuts the band of a series at its gaps.
func (c Chart) bands(s Series) [][]Span {
	return between(s.Band, func(s Span) bool { return c.Y.shows(s.Low) && c.Y.shows(s.High) })
}

// between returns the stretches of items that are shown.
func between[T Point | Span](items []T, shown func(T) bool) [][]T {
	var stretches [][]T
	for i, item := range items {
		if !shown(item) {
			continue
		}
		if i == 0 || !shown(items[i-1]) {
			stretches = append(stretches, nil)
		}
		stretches[len(stretches)-1] = append(stretches[len(stretches)-1], item)
	}
	return stretches
}

// ranges returns what the axes of all panels must hold.
func (c Chart) ranges() (x, y extent) {
	x, y = noExtent, noExtent
	for _, panel := range c.Panels {
		for _, series := range panel.Series {
			for _, p := range slices.Concat(c.stretches(series)...) {
				x, y = x.with(p.X), y.with(p.Y)
			}
			for _, s := range slices.Concat(c.bands(series)...) {
				y = y.with(s.Low).with(s.High)
			}
			for _, at := range series.Stopped {
				x, y = x.with(at), y.with(c.Limit)
			}
		}
	}
	if c.Scatter && y.low <= y.high {
		x = x.with(y.low).with(y.high)
		return x, x
	}
	return x, y
}
