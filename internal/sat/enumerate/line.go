package enumerate

import (
	"math"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/geometry"
	"queens.test/queens.git/internal/sat/propagate"
)

// bestLine returns the row or column to split by: the one whose queens leave the
// least work between them.
func (p *part) bestLine(values propagate.Values) []cell {
	open := crowd{size: p.size, lines: make([]int, geometry.Lines(p.size))}
	for _, c := range p.cells {
		if values.OfAll(c.term) == propagate.Open {
			open.add(c.square)
		}
	}
	work := make([]float64, 2*p.size) // of each row, and then each column
	for _, c := range p.cells {
		var after float64
		switch values.OfAll(c.term) {
		case propagate.Open:
			after = open.workAfter(c.square)
		case propagate.True: // its lines have a queen already
			after = math.Inf(1)
		}
		work[c.square.Row] += after
		work[p.size+c.square.Col] += after
	}
	if !p.fillsColumns {
		work = work[:p.size]
	}
	best, least := -1, math.Inf(1)
	for line, w := range work {
		if open.lines[line] > 0 && w < least {
			best, least = line, w
		}
	}
	line := make([]cell, 0, p.size)
	for _, c := range p.cells {
		if c.square.Row == best || p.size+c.square.Col == best {
			line = append(line, c)
		}
	}
	return line
}

// A crowd counts open squares, in all and on each row, column and diagonal.
type crowd struct {
	size, total int
	lines       []int
}

func (c *crowd) add(s board.Square) {
	c.total++
	for d := range geometry.Directions {
		c.lines[geometry.Line(c.size, d, s)]++
	}
}

// workAfter guesses the search that is left with a queen on s. It grows about
// as the eighth power of the squares that the queen does not attack.
func (c *crowd) workAfter(s board.Square) float64 {
	left := c.total
	for d := range geometry.Directions {
		left -= c.lines[geometry.Line(c.size, d, s)] - 1
	}
	squared := float64(left) * float64(left)
	return squared * squared * squared * squared
}
