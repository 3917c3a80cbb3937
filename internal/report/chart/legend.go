package chart

import (
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	sampleWidth     = 34  // points; long enough to show the dashes on both sides of the mark
	maxSingleColumn = 8   // lines that are not worth smaller text
	leastShrink     = 0.8 // of the text size
)

// A legend stands under the plot, in as many columns as fit. The legend of
// gonum/plot has one column and lies on the data.
type legend struct {
	lines       []line
	notes       []string
	text        text.Style
	columnWidth vg.Length
	rows        int
}

func newLegend(lines []line, notes []string, style text.Style) legend {
	const room = width - 2*margin
	style.XAlign, style.YAlign = draw.XLeft, draw.YCenter
	var widest vg.Length
	for _, l := range lines {
		widest = max(widest, style.Width(l.name))
	}
	// The text shrinks if it must to fit one column, or a little to fit two.
	fits := vg.Length(room/2 - sampleWidth - 2*margin)
	if len(lines) <= maxSingleColumn || widest*leastShrink > fits {
		fits = room - sampleWidth - margin
	}
	if widest > fits {
		style.Font.Size, widest = style.Font.Size*fits/widest, fits
	}
	columnWidth := sampleWidth + widest + 2*margin
	columns := max(1, int((room+margin)/columnWidth))
	return legend{lines, notes, style, columnWidth, (len(lines) + columns - 1) / columns}
}

func (k legend) height() vg.Length { return vg.Length(k.rows+len(k.notes)) * lineHeight }

func (k legend) draw(c draw.Canvas) {
	middleOf := func(row int) vg.Length { return c.Max.Y - (vg.Length(row)+0.5)*lineHeight }
	for i, l := range k.lines {
		x, y := c.Min.X+vg.Length(i/k.rows)*k.columnWidth, middleOf(i%k.rows)
		c.StrokeLine2(l.style.line, x, y, x+sampleWidth, y)
		l.style.mark(c, vg.Point{X: x + sampleWidth/2, Y: y})
		c.FillText(k.text, vg.Point{X: x + sampleWidth + margin/2, Y: y}, l.name)
	}
	small := k.text
	small.Font.Size = textSize - 1
	for i, note := range k.notes {
		c.FillText(small, vg.Point{X: c.Min.X, Y: middleOf(k.rows + i)}, note)
	}
}
