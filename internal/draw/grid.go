package draw

import (
	"bufio"
	"fmt"

	"queens.test/queens.git/board"
)

// The grid sets both colours of a square, so that it looks the same on a
// light and on a dark terminal.
const (
	lightSquare  = "\x1b[48;5;230m"
	darkSquare   = "\x1b[48;5;180m"
	givenSquare  = "\x1b[48;5;25m"
	queenInk     = "\x1b[1;38;5;16m"
	givenInk     = "\x1b[1;38;5;231m"
	forbiddenInk = "\x1b[22;38;5;124m"
	emptyInk     = "\x1b[22;38;5;137m"
	resetColor   = "\x1b[0m"
)

type gridLayout struct {
	out     *bufio.Writer
	problem board.Problem
	given   map[board.Square]bool
	color   bool
}

func (l gridLayout) add(number int64, s board.Solution) error {
	if number > 1 {
		l.out.WriteByte('\n')
	}
	fmt.Fprintf(l.out, "Solution %d\n", number)
	for row, queen := range s {
		for col := range s {
			square := board.Square{Row: row, Col: col}
			l.square(square, symbolAt(l.problem, square, col == queen))
		}
		if l.color {
			l.out.WriteString(resetColor)
		}
		l.out.WriteByte('\n')
	}
	return nil
}

func (l gridLayout) square(s board.Square, symbol byte) {
	if !l.color {
		if s.Col > 0 {
			l.out.WriteByte(' ')
		}
		l.out.WriteByte(symbol)
		return
	}
	background, ink := lightSquare, emptyInk
	if (s.Row+s.Col)%2 == 1 {
		background = darkSquare
	}
	switch {
	case symbol == 'Q' && l.given[s]:
		background, ink = givenSquare, givenInk
	case symbol == 'Q':
		ink = queenInk
	case symbol == 'x':
		ink = forbiddenInk
	}
	l.out.WriteString(background)
	l.out.WriteString(ink)
	l.out.Write(append(l.out.AvailableBuffer(), ' ', symbol, ' '))
}

func (l gridLayout) end(count int64, _ bool) {
	if count == 0 {
		l.out.WriteString("No solution.\n")
	}
}

// symbolAt returns the character of a square in a board file.
func symbolAt(p board.Problem, s board.Square, queen bool) byte {
	switch {
	case queen:
		return 'Q'
	case p.Constrained() && p.Forbids(s):
		return 'x'
	}
	return '.'
}
