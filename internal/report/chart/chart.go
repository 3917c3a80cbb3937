// Package chart draws line charts as small SVG files or as PDF, with gonum/plot.
package chart

import (
	"slices"

	"gonum.org/v1/plot/vg"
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
type Point struct{ X, Y float64 }

// A Span is the reach of a band.
type Span struct{ X, Low, High float64 }

// MaxNameWidth is how many characters of a name a legend or a panel has room for.
const MaxNameWidth = 40

// Lengths, in points.
const (
	margin     = 10
	textSize   = 12
	lineHeight = 16
	paperWidth = 220 // just within a column of a two-column article on A4
)

// Empty reports a chart without a point or a cross to show, which cannot be drawn.
func (c Chart) Empty() bool {
	_, y := c.ranges()
	return y.low > y.high
}

// lines cuts each series of a panel at its gaps.
func (c Chart) lines(p Panel) []line {
	lines := make([]line, len(p.Series))
	for i, s := range p.Series {
		lines[i] = line{
			Series: s, style: styleOf(s.Style), limit: c.Limit, scatter: c.Scatter,
			offset:    crossSpacing * (vg.Length(i) - vg.Length(len(p.Series)-1)/2) / vg.Length(1+len(p.Series)/6),
			stretches: between(s.Points, func(p Point) bool { return c.X.shows(p.X) && c.Y.shows(p.Y) }),
			bands:     between(s.Band, func(s Span) bool { return c.Y.shows(s.Low) && c.Y.shows(s.High) }),
		}
	}
	return lines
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
		for _, l := range c.lines(panel) {
			for _, p := range slices.Concat(l.stretches...) {
				x, y = x.with(p.X), y.with(p.Y)
			}
			for _, s := range slices.Concat(l.bands...) {
				y = y.with(s.Low).with(s.High)
			}
			for _, at := range l.Stopped {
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
