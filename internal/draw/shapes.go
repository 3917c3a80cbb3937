package draw

import (
	"fmt"
	"io"

	"queens.test/queens.git/board"
)

// SVG pictures measure in squares. The accents are from the Okabe-Ito palette.
const (
	queenFill = "#1a1a1a"
	givenFill = "#0072b2"
	markFill  = "#d55e00"
	svgFont   = `font-family="Helvetica,Arial,sans-serif"`
)

// Outlines, relative to the top left corner of a square.
const (
	crownShape = "m.27 .7l-.14-.4 .23 .2 .14-.34 .14 .34 .23-.2-.14 .4zm0 .04h.46v.11h-.46z"
	crossShape = "m.3 .3l.4 .4m0-.4l-.4 .4"
	frameShape = "m.04 .04h.92v.92h-.92z"
)

// writeSquares draws the board without its queens.
func writeSquares(w io.Writer, p board.Problem) {
	n := p.Size()
	fmt.Fprintf(w, `<rect width="%d" height="%[1]d" fill="#f6efdc"/>`, n)
	// A row's dark squares are one dashed line, so the text grows with n, not n².
	io.WriteString(w, `<path fill="none" stroke="#d2b98e" stroke-dasharray="1" d="`)
	for row := range n {
		fmt.Fprintf(w, "M%d %d.5H%d", 1-row%2, row, n)
	}
	io.WriteString(w, `"/>`)
	writeShapes(w, crossShape, `fill="none" stroke="#555" stroke-width=".07"`, forbiddenSquares(p))
	fmt.Fprintf(w, `<rect width="%d" height="%[1]d" fill="none" stroke="#6b5b3e" stroke-width=".04"/>`, n)
}

func forbiddenSquares(p board.Problem) []board.Square {
	if !p.Constrained() {
		return nil
	}
	var squares []board.Square
	for row := range p.Size() {
		for col := range p.Size() {
			if s := (board.Square{Row: row, Col: col}); p.Forbids(s) {
				squares = append(squares, s)
			}
		}
	}
	return squares
}

func writeQueens(w io.Writer, queens []board.Square, given map[board.Square]bool) {
	var placed, fixed []board.Square
	for _, q := range queens {
		if given[q] {
			fixed = append(fixed, q)
		} else {
			placed = append(placed, q)
		}
	}
	writeShapes(w, crownShape, `fill="`+queenFill+`"`, placed)
	writeShapes(w, crownShape, `fill="`+givenFill+`"`, fixed)
}

func writeShapes(w io.Writer, shape, attributes string, squares []board.Square) {
	if len(squares) == 0 {
		return
	}
	fmt.Fprintf(w, `<path %s d="`, attributes)
	for _, s := range squares {
		fmt.Fprintf(w, "M%d %d%s", s.Col, s.Row, shape)
	}
	io.WriteString(w, `"/>`)
}

// writeText sets text at a size that it then scales down, because browsers
// round or refuse font sizes below one unit.
func writeText(w io.Writer, x, y, size float64, anchor, escaped string) {
	fmt.Fprintf(w, `<text transform="translate(%.2f %.2f) scale(%.4f)" font-size="16" text-anchor="%s">%s</text>`,
		x, y, size/16, anchor, escaped)
}
