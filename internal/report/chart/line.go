package chart

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Thinning bounds a file's size by the picture's, whatever the amount of data.
const (
	sliceWidth  = 2  // points; a line keeps its extremes within each slice
	markSpacing = 18 // points between two marks of a line
)

// A line is a series as gonum/plot draws it.
type line struct {
	name      string
	style     style
	stretches [][]Point // the parts between the gaps
}

func (l line) DataRange() (xmin, xmax, ymin, ymax float64) {
	xmin, xmax, ymin, ymax = math.Inf(1), math.Inf(-1), math.Inf(1), math.Inf(-1)
	for _, stretch := range l.stretches {
		for _, p := range stretch {
			xmin, xmax, ymin, ymax = min(xmin, p.X), max(xmax, p.X), min(ymin, p.Y), max(ymax, p.Y)
		}
	}
	return xmin, xmax, ymin, ymax
}

func (l line) Plot(c draw.Canvas, p *plot.Plot) {
	toX, toY := p.Transforms(&c)
	for _, stretch := range l.stretches {
		points := make([]vg.Point, len(stretch))
		for i, point := range stretch {
			points[i] = vg.Point{X: toX(point.X), Y: toY(point.Y)}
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
