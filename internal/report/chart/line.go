package chart

import (
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Thinning bounds a file's size by the picture's, whatever the amount of data.
const (
	sliceWidth  = 2  // points; a line keeps its extremes within each slice
	markSpacing = 18 // points between two marks of a line
)

const crossSpacing = 5 // points between the crosses of two series at one place

// A line is a series as gonum/plot draws it.
type line struct {
	Series
	style     style
	stretches [][]Point // the parts between the gaps
	bands     [][]Span
	limit     float64
	offset    vg.Length // of its crosses, so that those of others show too
	scatter   bool
}

// A band is drawn apart from its line, to lie under all lines.
type band line

func (b band) Plot(c draw.Canvas, p *plot.Plot) {
	toX, toY := p.Transforms(&c)
	for _, spans := range b.bands {
		if len(spans) == 1 {
			x := toX(spans[0].X)
			c.StrokeLine2(draw.LineStyle{Color: b.style.tint(), Width: 2 * markRadius}, x, toY(spans[0].Low), x, toY(spans[0].High))
			continue
		}
		var outline []vg.Point
		for _, s := range spans {
			outline = append(outline, vg.Point{X: toX(s.X), Y: toY(s.Low)})
		}
		for _, s := range slices.Backward(spans) {
			outline = append(outline, vg.Point{X: toX(s.X), Y: toY(s.High)})
		}
		c.FillPolygon(b.style.tint(), outline)
	}
}

func (l line) Plot(c draw.Canvas, p *plot.Plot) {
	toX, toY := p.Transforms(&c)
	for _, x := range l.Stopped {
		l.style.cross(c, vg.Point{X: toX(x) + l.offset, Y: toY(l.limit)})
	}
	for _, stretch := range l.stretches {
		points := make([]vg.Point, len(stretch))
		for i, point := range stretch {
			points[i] = vg.Point{X: toX(point.X), Y: toY(point.Y)}
		}
		if l.scatter {
			l.markApart(c, points)
			continue
		}
		points = thin(points)
		c.StrokeLines(l.style.line, points)
		var marked vg.Point
		for i, point := range points {
			distance := math.Hypot(float64(point.X-marked.X), float64(point.Y-marked.Y))
			if i == 0 || i == len(points)-1 || distance >= markSpacing {
				l.style.mark(c, point)
				marked = point
			}
		}
	}
}

// markApart leaves out a mark that another would all but cover.
func (l line) markApart(c draw.Canvas, points []vg.Point) {
	taken := make(map[[2]int]bool)
	for _, point := range points {
		if cell := [2]int{int(point.X / markRadius), int(point.Y / markRadius)}; !taken[cell] {
			taken[cell] = true
			l.style.mark(c, point)
		}
	}
}

// thin keeps both ends, and the lowest and the highest point of each slice.
func thin(points []vg.Point) []vg.Point {
	kept := []vg.Point{points[0]}
	keep := func(point vg.Point) {
		if point != kept[len(kept)-1] {
			kept = append(kept, point)
		}
	}
	for start, end := 0, 0; start < len(points); start = end {
		low, high := start, start
		for end = start + 1; end < len(points) && points[end].X < points[start].X+sliceWidth; end++ {
			if points[end].Y < points[low].Y {
				low = end
			}
			if points[end].Y > points[high].Y {
				high = end
			}
		}
		keep(points[min(low, high)])
		keep(points[max(low, high)])
	}
	keep(points[len(points)-1])
	return kept
}
