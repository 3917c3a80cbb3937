package chart

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	sampleWidth = 34 // points; long enough to show the dashes on both sides of the mark
	sampleGap   = 8  // between a sample and its name
	columnGap   = 22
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

func newLegend(all []line, notes []string, room vg.Length) legend {
	k := legend{text: textStyle(textSize, draw.XLeft, draw.YCenter)}
	var widest vg.Length
	for _, l := range all {
		if !slices.ContainsFunc(k.lines, func(other line) bool { return other.Name == l.Name }) {
			k.lines, widest = append(k.lines, l), max(widest, k.text.Width(l.Name))
		}
	}
	if fits := room - sampleWidth - sampleGap; widest > fits {
		k.text.Font.Size, widest = textSize*fits/widest, fits
	}
	k.columnWidth = sampleWidth + sampleGap + widest + columnGap
	columns := max(1, int((room+columnGap)/k.columnWidth))
	k.rows = (len(k.lines) + columns - 1) / columns
	const letterWidth = 5.6 // a little above the mean
	for _, note := range notes {
		k.notes = append(k.notes, strings.Split(ansi.Wrap(note, int(room/letterWidth), ""), "\n")...)
	}
	return k
}

func (k legend) height() vg.Length { return vg.Length(k.rows+len(k.notes)) * lineHeight }

func (k legend) draw(c draw.Canvas) {
	middleOf := func(row int) vg.Length { return c.Max.Y - (vg.Length(row)+0.5)*lineHeight }
	for i, l := range k.lines {
		x, y := c.Min.X+vg.Length(i/k.rows)*k.columnWidth, middleOf(i%k.rows)
		if !l.scatter {
			c.StrokeLine2(l.style.line, x, y, x+sampleWidth, y)
		}
		l.style.mark(c, vg.Point{X: x + sampleWidth/2, Y: y})
		c.FillText(k.text, vg.Point{X: x + sampleWidth + sampleGap, Y: y}, l.Name)
	}
	small := k.text
	small.Font.Size = textSize - 1
	for i, note := range k.notes {
		c.FillText(small, vg.Point{X: c.Min.X, Y: middleOf(k.rows + i)}, note)
	}
}
