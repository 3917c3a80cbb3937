package chart

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// plot returns one panel as a plot of gonum's, on axes that hold x and y.
func (c Chart) plot(panel Panel, x, y extent) *plot.Plot {
	p := plot.New()
	p.Title.Text, p.Title.Padding, p.Title.TextStyle.Font = panel.Title, margin/2, sans(textSize)
	p.X.Label.Text, p.X.Label.TextStyle.Font = c.X.Label, sans(textSize)
	p.Add(&plotter.Grid{Horizontal: draw.LineStyle{Color: color.Gray{Y: 0xdd}, Width: 0.5}})
	for _, s := range panel.Series { // Bands come first, to lie under all lines.
		for _, band := range c.bands(s) {
			p.Add(bandOf(band, styleOf(s.Style)))
		}
	}
	for i, s := range panel.Series {
		look := styleOf(s.Style)
		for _, points := range c.stretches(s) {
			if !c.Scatter {
				p.Add(&plotter.Line{XYs: points, LineStyle: look.line})
			}
			p.Add(&plotter.Scatter{XYs: c.marked(points), GlyphStyle: look.glyph(look)})
		}
		for _, at := range s.Stopped {
			shift := (vg.Length(i) - vg.Length(len(panel.Series)-1)/2) * min(5, 24/vg.Length(len(panel.Series)))
			p.Add(&plotter.Scatter{XYs: plotter.XYs{{X: at, Y: c.Limit}}, GlyphStyle: look.glyph(cross{shift})})
		}
	}
	c.X.apply(&p.X, x)
	c.Y.apply(&p.Y, y)
	c.addGuides(p)
	return p
}

// addGuides draws the time limit, and the diagonal of a scatter plot.
func (c Chart) addGuides(p *plot.Plot) {
	guide := func(dashes []vg.Length, from, to Point) {
		p.Add(&plotter.Line{XYs: plotter.XYs{from, to}, LineStyle: draw.LineStyle{Color: color.Gray{Y: 0x66}, Width: 0.7, Dashes: dashes}})
	}
	dashed := []vg.Length{3, 3}
	if c.Limit > 0 {
		guide(dashed, Point{X: p.X.Min, Y: c.Limit}, Point{X: p.X.Max, Y: c.Limit})
	}
	if c.Limit > 0 && c.Scatter {
		guide(dashed, Point{X: c.Limit, Y: p.Y.Min}, Point{X: c.Limit, Y: p.Y.Max})
	}
	if c.Scatter {
		guide(nil, Point{X: p.X.Min, Y: p.Y.Min}, Point{X: p.X.Max, Y: p.Y.Max})
	}
}

func bandOf(spans []Span, look style) plot.Plotter {
	var outline plotter.XYs
	for _, s := range spans {
		outline = append(outline, Point{X: s.X, Y: s.Low})
	}
	for _, s := range slices.Backward(spans) {
		outline = append(outline, Point{X: s.X, Y: s.High})
	}
	if len(spans) == 1 {
		return &plotter.Line{XYs: outline, LineStyle: draw.LineStyle{Color: look.tint(), Width: 2 * markRadius}}
	}
	return &plotter.Polygon{XYs: []plotter.XYs{outline}, Color: look.tint(), LineStyle: draw.LineStyle{Color: color.Transparent}}
}

// marked returns the points that get a mark. Leaving out those that would
// crowd each other bounds a file's size by the picture's, whatever the data.
func (c Chart) marked(points []Point) (kept []Point) {
	const marksOnLine, cellsPerDecade = 12, 25
	taken := make(map[[2]int]bool)
	for i, p := range points {
		keep := i%(1+len(points)/(marksOnLine+1)) == 0 || i == len(points)-1
		if c.Scatter {
			cell := [2]int{int(cellsPerDecade * math.Log10(p.X)), int(cellsPerDecade * math.Log10(p.Y))}
			keep, taken[cell] = !taken[cell], true
		}
		if keep {
			kept = append(kept, p)
		}
	}
	return kept
}
