package chart

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A style tells a line from the others by colour, dashes and mark at once.
type style struct {
	line    draw.LineStyle
	corners []vg.Point // of the mark, around its centre; none for a circle
	hollow  bool
}

const markRadius = 3

// styleOf cycles through 7 colours, 5 dashes and 12 marks. The numbers share
// no factor, so even in grey the first 60 styles all differ.
func styleOf(i int) style {
	// The palette of Okabe and Ito, without its yellow, which is faint on white.
	colors := [...]color.RGBA{
		{0x00, 0x00, 0x00, 0xff}, {0x00, 0x72, 0xb2, 0xff}, {0xd5, 0x5e, 0x00, 0xff}, {0x00, 0x9e, 0x73, 0xff},
		{0xcc, 0x79, 0xa7, 0xff}, {0xe6, 0x9f, 0x00, 0xff}, {0x56, 0xb4, 0xe9, 0xff},
	}
	dashes := [...][]vg.Length{nil, {6, 2.5}, {1.5, 2}, {7, 2, 1.5, 2}, {3.5, 3.5}}
	shapes := [...][]vg.Point{
		nil,
		{{X: -2.7, Y: -2.7}, {X: 2.7, Y: -2.7}, {X: 2.7, Y: 2.7}, {X: -2.7, Y: 2.7}},
		{{X: -3.4, Y: -2.4}, {X: 3.4, Y: -2.4}, {Y: 3.6}},
		{{X: -3.6}, {Y: -3.6}, {X: 3.6}, {Y: 3.6}},
		{{X: -3.4, Y: 2.4}, {X: 3.4, Y: 2.4}, {Y: -3.6}},
		{{X: -3, Y: -3}, {X: 3, Y: -3}, {X: -3, Y: 3}, {X: 3, Y: 3}},
	}
	return style{
		line:    draw.LineStyle{Color: colors[i%len(colors)], Width: 1.3, Dashes: dashes[i%len(dashes)]},
		corners: shapes[i%len(shapes)],
		hollow:  i/len(shapes)%2 == 1,
	}
}

func (s style) glyph(shape draw.GlyphDrawer) draw.GlyphStyle {
	return draw.GlyphStyle{Color: s.line.Color, Radius: markRadius, Shape: shape}
}

// DrawGlyph draws the mark.
func (s style) DrawGlyph(c *draw.Canvas, _ draw.GlyphStyle, at vg.Point) {
	var outline vg.Path
	if s.corners == nil {
		outline.Move(at.Add(vg.Point{X: markRadius}))
		outline.Arc(at, markRadius, 0, 2*math.Pi)
	} else {
		outline.Move(at.Add(s.corners[0]))
		for _, corner := range s.corners[1:] {
			outline.Line(at.Add(corner))
		}
	}
	outline.Close()
	c.SetLineStyle(draw.LineStyle{Color: s.line.Color, Width: 1})
	if s.hollow {
		c.Stroke(outline)
	} else {
		c.Fill(outline)
	}
}

// A cross marks a timeout. It is shifted, so that those of other series at the same place show too.
type cross struct{ shift vg.Length }

func (x cross) DrawGlyph(c *draw.Canvas, s draw.GlyphStyle, at vg.Point) {
	const arm = markRadius + 0.5
	at.X += x.shift
	pen := draw.LineStyle{Color: s.Color, Width: 1.5}
	c.StrokeLine2(pen, at.X-arm, at.Y-arm, at.X+arm, at.Y+arm)
	c.StrokeLine2(pen, at.X-arm, at.Y+arm, at.X+arm, at.Y-arm)
}

// tint is the colour of a band, through which other bands show.
func (s style) tint() color.Color {
	tint := color.NRGBAModel.Convert(s.line.Color).(color.NRGBA)
	tint.A = 0x28
	return tint
}
