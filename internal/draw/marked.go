package draw

import (
	"fmt"
	"html"
	"strconv"
	"strings"

	"queens.test/queens.git/board"
)

// MaxMarkedSize is the largest board that [Marked] and [MarkedSVG] draw. They
// describe a larger one in words.
const MaxMarkedSize = 40

const (
	markInk   = "\x1b[1;31m"
	listWidth = 80 // characters that a list of squares may take
)

// Marked draws one board, which may break any rule, with its rows and columns
// numbered and its marked squares in brackets. Every line ends with a newline.
func Marked(p board.Problem, queens, marks []board.Square, color bool) string {
	var text strings.Builder
	if n := p.Size(); n <= MaxMarkedSize {
		writeColumnNumbers(&text, n)
		isQueen, isMarked := squareSet(queens), squareSet(marks)
		for row := range n {
			fmt.Fprintf(&text, "%2d %s\n", row, markedRow(p, row, isQueen, isMarked, color))
		}
	}
	for _, line := range undrawn(p.Size(), queens, marks) {
		text.WriteString(line + "\n")
	}
	return text.String()
}

// writeColumnNumbers puts the tens above the units, to keep a square two characters wide.
func writeColumnNumbers(text *strings.Builder, n int) {
	tens, units := "   ", "   "
	for col := range n {
		digits := fmt.Sprintf("%2d", col)
		tens += " " + digits[:1]
		units += " " + digits[1:]
	}
	if n > 10 {
		text.WriteString(tens + "\n")
	}
	text.WriteString(units + "\n")
}

func markedRow(p board.Problem, row int, isQueen, isMarked map[board.Square]bool, color bool) string {
	opening, closing := "[", "]"
	if color {
		opening, closing = markInk+"[", "]"+resetColor
	}
	var text strings.Builder
	inside := false
	for col := range p.Size() {
		s := board.Square{Row: row, Col: col}
		switch marked := isMarked[s]; {
		case marked && inside:
			text.WriteByte('|')
		case marked:
			text.WriteString(opening)
		case inside:
			text.WriteString(closing)
		default:
			text.WriteByte(' ')
		}
		inside = isMarked[s]
		text.WriteByte(symbolAt(p, s, isQueen[s]))
	}
	if inside {
		text.WriteString(closing)
	}
	return text.String()
}

// MarkedSVG is [Marked] as an svg element. It defines no ids, so any number
// of them can share an HTML page.
func MarkedSVG(p board.Problem, queens, marks []board.Square) string {
	const pixels, textSize, lineHeight, letterWidth = 28, 0.45, 0.7, 0.24
	n := p.Size()
	var body strings.Builder
	var width, height float64
	if n <= MaxMarkedSize {
		width, height = float64(n)+1.2, float64(n)+1.2
		body.WriteString(`<g transform="translate(1 1)">`)
		writeSquares(&body, p)
		drawnMarks, _ := partition(n, marks)
		writeShapes(&body, frameShape, `fill="#ffd9bf" stroke="`+markFill+`" stroke-width=".1"`, drawnMarks)
		drawnQueens, _ := partition(n, queens)
		writeQueens(&body, drawnQueens, squareSet(p.Constraints().Queens))
		for i := range n {
			writeText(&body, float64(i)+0.5, -0.25, textSize, "middle", strconv.Itoa(i))
			writeText(&body, -0.25, float64(i)+0.66, textSize, "end", strconv.Itoa(i))
		}
		body.WriteString("</g>")
	}
	for _, line := range undrawn(n, queens, marks) {
		width, height = max(width, 0.4+letterWidth*float64(len(line))), height+lineHeight
		writeText(&body, 0.2, height-0.2, textSize, "start", html.EscapeString(line))
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="A board of size %d" `+
		`width="%.0f" height="%.0f" viewBox="0 0 %.2f %.2f" %s><rect width="100%%" height="100%%" fill="#fff"/>%s</svg>`,
		n, width*pixels, height*pixels, width, height, svgFont, body.String())
}

// undrawn puts into words what the picture of a board of size n leaves out.
func undrawn(n int, queens, marks []board.Square) []string {
	var lines []string
	if n > MaxMarkedSize {
		lines = append(lines, fmt.Sprintf("The %d×%[1]d board is too large to draw.", n), "Queens: "+list(queens))
		if len(marks) > 0 {
			lines = append(lines, "Marked: "+list(marks))
		}
	}
	if _, off := partition(n, queens); len(off) > 0 {
		lines = append(lines, "Off the board: "+list(off))
	}
	return lines
}

func partition(n int, squares []board.Square) (on, off []board.Square) {
	for _, s := range squares {
		if min(s.Row, s.Col) >= 0 && max(s.Row, s.Col) < n {
			on = append(on, s)
		} else {
			off = append(off, s)
		}
	}
	return on, off
}

// list names the first squares, and counts the rest.
func list(squares []board.Square) string {
	if len(squares) == 0 {
		return "none"
	}
	text := squares[0].String()
	for i, s := range squares[1:] {
		rest := fmt.Sprintf(" and %d more", len(squares)-1-i)
		if len(text)+1+len(s.String())+len(rest) > listWidth {
			return text + rest
		}
		text += " " + s.String()
	}
	return text
}
