package chart

import (
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Medium is what a chart is laid out for.
type Medium int

// The media.
const (
	Screen Medium = iota // panels side by side
	Phone                // panels under each other
	Paper                // as wide as a column or a page, and without the title and notes, which go in a caption
)

// Lengths, in points.
const (
	margin     = 10
	textSize   = 12
	lineHeight = 16

	// On paper the picture is scaled, so that its text is about 7.5 points.
	narrowWidth, paperColumn = 360, 220
	wideWidth, paperPage     = 740, 452
)

// A layout places the title, the panels, the legend and the notes, from the top down.
type layout struct {
	width, panelHeight vg.Length
	across, down       int
	title              string
	legends            []plot.Legend // side by side
	legendRows         int
	legendWidth        vg.Length // of each
	notes              []string  // one a line
}

// Wide reports whether the chart needs the width of a page, and not of a column.
func (c Chart) Wide() bool { return len(c.Panels) > 1 }

func (c Chart) layOut(medium Medium) layout {
	l := layout{width: narrowWidth, panelHeight: 220, across: 1}
	switch n := len(c.Panels); {
	case c.Scatter:
		l.panelHeight = 320
	case c.Wide() && medium != Phone:
		const mostAcross = 4
		rows := (n + mostAcross - 1) / mostAcross
		l.width, l.across = wideWidth, (n+rows-1)/rows
	case medium == Screen:
		l.width, l.panelHeight = 480, 280
	}
	l.down = (len(c.Panels) + l.across - 1) / l.across
	l.addLegends(c)
	if medium != Paper {
		const letterWidth = 5.6 // a little above the mean
		l.title = c.Title
		for _, note := range c.Notes {
			l.notes = append(l.notes, strings.Split(ansi.Wrap(note, int((l.width-2*margin)/letterWidth), ""), "\n")...)
		}
	}
	return l
}

// addLegends names each series once. A legend of gonum's has one column, so there are as many as fit.
func (l *layout) addLegends(c Chart) {
	const sampleWidth, gap = 34, 20
	var named []Series
	style := textStyle(textSize, draw.XLeft, draw.YBottom)
	for _, panel := range c.Panels {
		for _, s := range panel.Series {
			if !slices.ContainsFunc(named, func(other Series) bool { return other.Name == s.Name }) {
				named, l.legendWidth = append(named, s), max(l.legendWidth, sampleWidth+style.Width(s.Name)+gap)
			}
		}
	}
	columns := max(1, int((l.width-margin)/l.legendWidth))
	l.legendRows = (len(named) + columns - 1) / columns
	for column := range slices.Chunk(named, l.legendRows) {
		legend := plot.Legend{TextStyle: style, Top: true, Left: true, ThumbnailWidth: sampleWidth, Padding: lineHeight - style.Height("x")}
		for _, s := range column {
			look := styleOf(s.Style)
			samples := []plot.Thumbnailer{&plotter.Scatter{GlyphStyle: look.glyph(look)}}
			if !c.Scatter {
				samples = append(samples, &plotter.Line{LineStyle: look.line})
			}
			legend.Add(s.Name, samples...)
		}
		l.legends = append(l.legends, legend)
	}
}

func (l layout) top() vg.Length {
	if l.title == "" {
		return margin / 2
	}
	return 2*margin + lineHeight
}

func (l layout) bottom() vg.Length {
	return vg.Length(l.legendRows+len(l.notes))*lineHeight + 1.5*margin
}

func (l layout) height() vg.Length { return l.top() + vg.Length(l.down)*l.panelHeight + l.bottom() }

func (c Chart) draw(l layout, whole draw.Canvas) {
	whole.SetColor(color.White)
	whole.Fill(whole.Rectangle.Path())
	whole.FillText(textStyle(textSize+2, draw.XCenter, draw.YTop), vg.Point{X: whole.Center().X, Y: whole.Max.Y - margin}, l.title)

	area := draw.Crop(whole, margin+lineHeight, -margin, l.bottom(), -l.top())
	tiles := draw.Tiles{Cols: l.across, Rows: l.down, PadX: margin, PadY: margin}
	x, y := c.ranges()
	for i, panel := range c.Panels {
		p, tile := c.plot(panel, x, y), tiles.At(area, i%l.across, i/l.across)
		if width := p.Title.TextStyle.Width(panel.Title); width > tile.Size().X {
			p.Title.TextStyle.Font.Size *= tile.Size().X / width
		}
		p.Draw(tile)
	}
	// gonum would put this label at the arithmetic middle of a logarithmic axis, and shrink the axis to make room there.
	upright := textStyle(textSize, draw.XCenter, draw.YTop)
	upright.Rotation = math.Pi / 2
	whole.FillText(upright, vg.Point{X: margin / 2, Y: area.Center().Y + lineHeight}, c.Y.Label)

	below := draw.Crop(whole, margin, 0, 0, l.bottom()-margin/2-whole.Size().Y)
	for i, legend := range l.legends {
		legend.Draw(draw.Crop(below, vg.Length(i)*l.legendWidth, 0, 0, 0))
	}
	for i, note := range l.notes {
		at := vg.Point{X: margin, Y: below.Max.Y - vg.Length(l.legendRows+i)*lineHeight - margin/2}
		whole.FillText(textStyle(textSize-1, draw.XLeft, draw.YTop), at, note)
	}
}

func textStyle(size vg.Length, x text.XAlignment, y text.YAlignment) text.Style {
	return text.Style{Color: color.Black, Font: sans(size), XAlign: x, YAlign: y, Handler: plot.DefaultTextHandler}
}

func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}
