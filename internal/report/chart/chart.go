// Package chart draws line charts as small SVG files or as PDF, with gonum/plot.
package chart

import (
	"bytes"
	"errors"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"
)

// A Chart is series on two axes. All its text must be printable.
type Chart struct {
	Title  string
	X, Y   Axis
	Series []Series
	Notes  []string // short lines under the legend
}

// A Series is one line.
type Series struct {
	Name   string
	Style  int     // from 0; equal numbers look the same in every chart
	Points []Point // by rising X
}

// A Point is a value. One that the axes cannot show, such as an infinite one,
// leaves a gap in its line.
type Point struct{ X, Y float64 }

// MaxNameWidth is how many characters of a series' name the legend has room for.
const MaxNameWidth = 64

// Lengths, in points.
const (
	width      = 480
	plotHeight = 290
	margin     = 10
	textSize   = 12
	lineHeight = 16
)

// A plot grows with its series, to keep their lines apart.
const (
	seriesHeight     = 8 // points
	maxGrowingSeries = 25
)

// ErrEmpty is the error of a chart without a point to show.
var ErrEmpty = errors.New("nothing to plot")

// SVG returns the chart as an svg element, which is also a whole file.
func (c Chart) SVG() ([]byte, error) {
	svg, err := c.draw(func(w, h vg.Length) vg.CanvasWriterTo { return vgsvg.New(w, h) })
	if err != nil {
		return nil, err
	}
	// The layout measured Liberation Sans; Arial and Helvetica have the same widths.
	return bytes.ReplaceAll(svg[bytes.Index(svg, []byte("<svg")):], []byte("font-family:Liberation Sans;font-variant:normal;font-weight:normal;font-style:normal"),
		[]byte("font-family:Arial,Helvetica,Liberation Sans,sans-serif")), nil
}

// PDF returns the chart as a page of its own size, with its font embedded.
func (c Chart) PDF() ([]byte, error) {
	return c.draw(func(w, h vg.Length) vg.CanvasWriterTo { return vgpdf.New(w, h) })
}

func (c Chart) draw(newCanvas func(w, h vg.Length) vg.CanvasWriterTo) ([]byte, error) {
	p, lines := plot.New(), c.lines()
	if !slices.ContainsFunc(lines, func(l line) bool { return len(l.stretches) > 0 }) {
		return nil, ErrEmpty
	}
	p.Title.Text, p.Title.Padding, p.Title.TextStyle.Font = c.Title, margin, sans(textSize+2)
	p.Add(grid{})
	for _, l := range lines {
		p.Add(l)
	}
	c.X.apply(&p.X)
	c.Y.apply(&p.Y)

	key := newLegend(lines, c.Notes, p.X.Tick.Label)
	height := plotHeight + vg.Length(min(len(lines), maxGrowingSeries))*seriesHeight
	canvas := newCanvas(width, height+key.height()+2*margin)
	whole := draw.New(canvas)
	whole.SetColor(color.White)
	whole.Fill(whole.Rectangle.Path())
	c.drawPlot(p, draw.Crop(whole, margin, -margin, key.height()+2*margin, -margin))
	key.draw(draw.Crop(whole, margin, -margin, margin, -height-margin))

	var out bytes.Buffer
	_, err := canvas.WriteTo(&out)
	return out.Bytes(), err
}

// drawPlot labels the axes itself: gonum/plot shrinks a log axis to make room
// for a label at a place where the label is not.
func (c Chart) drawPlot(p *plot.Plot, area draw.Canvas) {
	const labelRoom = lineHeight + margin/2
	inner := draw.Crop(area, labelRoom, 0, labelRoom, 0)
	p.Draw(inner)
	data := p.DataCanvas(inner)
	label := p.X.Tick.Label
	label.XAlign, label.YAlign = draw.XCenter, draw.YBottom
	area.FillText(label, vg.Point{X: data.Center().X, Y: area.Min.Y}, c.X.Label)
	label.Rotation, label.YAlign = math.Pi/2, draw.YTop
	area.FillText(label, vg.Point{X: area.Min.X, Y: data.Center().Y}, c.Y.Label)
}

func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

// lines cuts each series at its gaps.
func (c Chart) lines() []line {
	lines := make([]line, len(c.Series))
	for i, s := range c.Series {
		lines[i] = line{name: s.Name, style: styleOf(s.Style)}
		var stretch []Point
		for _, point := range append(slices.Clip(s.Points), Point{Y: math.NaN()}) {
			if c.X.shows(point.X) && c.Y.shows(point.Y) {
				stretch = append(stretch, point)
			} else if len(stretch) > 0 {
				lines[i].stretches, stretch = append(lines[i].stretches, stretch), nil
			}
		}
	}
	return lines
}
