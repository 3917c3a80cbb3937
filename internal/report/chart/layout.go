package chart

import (
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Shape is the room that a chart is laid out for.
type Shape int

// The shapes.
const (
	Wide   Shape = iota // panels side by side, for a screen
	Narrow              // panels under each other, for a phone or a paper's column
)

const labelRoom = lineHeight + margin/2 // for the title, and for the label of an axis

// A layout places the title, the panels and the legend, from the top down.
type layout struct {
	width, panelHeight vg.Length
	across, down       int
	key                legend
}

func (c Chart) layOut(shape Shape) layout {
	l := layout{width: 480, panelHeight: 270, across: 1}
	switch n := len(c.Panels); {
	case c.Scatter:
		l.width, l.panelHeight = 360, 300
	case shape == Narrow && n == 1:
		l.width, l.panelHeight = 360, 220
	case shape == Narrow && n <= 4:
		l.width, l.panelHeight = 360, min(190, 600/vg.Length(n))
	case shape == Narrow:
		l.width, l.panelHeight, l.across = 400, 130, 2
	case n == 2 || n == 4:
		l.width, l.panelHeight, l.across = 680, 240, 2
	case n > 1:
		l.width, l.panelHeight, l.across = 840, 240, 3
	}
	l.down = (len(c.Panels) + l.across - 1) / l.across
	var lines []line
	for _, panel := range c.Panels {
		lines = append(lines, c.lines(panel)...)
	}
	l.key = newLegend(lines, c.Notes, l.width-2*margin)
	return l
}

func (l layout) height() vg.Length {
	return 3*margin + 2*labelRoom + margin/2 + vg.Length(l.down)*l.panelHeight + l.key.height()
}

// draw labels the axes itself: the panels share the labels, and gonum/plot
// shrinks a log axis to make room for one at a place where it is not.
func (c Chart) draw(l layout, whole draw.Canvas) {
	whole.SetColor(color.White)
	whole.Fill(whole.Rectangle.Path())
	page := draw.Crop(whole, margin, -margin, margin, -margin)
	l.key.draw(draw.Crop(page, 0, 0, 0, l.key.height()-page.Size().Y))

	area := draw.Crop(page, labelRoom, 0, l.key.height()+margin+labelRoom, -labelRoom-margin/2)
	tiles := draw.Tiles{Cols: l.across, Rows: l.down, PadX: margin, PadY: margin / 2}
	x, y := c.ranges()
	for i, panel := range c.Panels {
		c.drawPanel(panel, tiles.At(area, i%l.across, i/l.across), x, y)
	}

	const tickRoom = 2 * lineHeight
	middle := area.Center().Add(vg.Point{X: tickRoom / 2})
	page.FillText(textStyle(textSize+2, draw.XCenter, draw.YTop), vg.Point{X: page.Center().X, Y: page.Max.Y}, c.Title)
	page.FillText(textStyle(textSize, draw.XCenter, draw.YBottom), vg.Point{X: middle.X, Y: area.Min.Y - labelRoom}, c.X.Label)
	upright := textStyle(textSize, draw.XCenter, draw.YTop)
	upright.Rotation = math.Pi / 2
	page.FillText(upright, vg.Point{X: page.Min.X, Y: middle.Y}, c.Y.Label)
}

func (c Chart) drawPanel(panel Panel, area draw.Canvas, x, y extent) {
	p := plot.New()
	p.Title.Text, p.Title.Padding, p.Title.TextStyle.Font = panel.Title, margin/2, sans(textSize+1)
	if width := p.Title.TextStyle.Width(panel.Title); width > area.Size().X {
		p.Title.TextStyle.Font.Size *= area.Size().X / width
	}
	p.Add(grid{c})
	lines := c.lines(panel)
	for _, l := range lines {
		p.Add(band(l))
	}
	for _, l := range lines {
		p.Add(l)
	}
	const xStep, yStep = 36, 24 // points
	c.X.apply(&p.X, x, int((area.Size().X-2*labelRoom)/xStep))
	c.Y.apply(&p.Y, y, int(area.Size().Y/yStep))
	p.Draw(area)
}

func textStyle(size vg.Length, x text.XAlignment, y text.YAlignment) text.Style {
	return text.Style{Color: color.Black, Font: sans(size), XAlign: x, YAlign: y, Handler: plot.DefaultTextHandler}
}

func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}
