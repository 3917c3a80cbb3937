package locate

import (
	"iter"
	"slices"

	"queens.test/queens.git/board"
)

// A state is what a problem says of a square. States combine with "|" into sets.
type state uint8

const (
	open      state = 1 << iota
	given           // it holds a queen
	forbidden       // it is blocked, or on an excluded diagonal
	attacked        // by a given queen
)

// states tells the state of each square of a problem.
type states struct {
	problem                     board.Problem
	given                       [][]int // the columns, by row
	rows, cols, rising, falling []bool  // the lines of the given queens
}

func newStates(p board.Problem) states {
	n := p.Size()
	t := states{p, make([][]int, n), make([]bool, n), make([]bool, n), make([]bool, 2*n), make([]bool, 2*n)}
	for _, q := range p.Constraints().Queens {
		t.given[q.Row] = append(t.given[q.Row], q.Col)
		t.rows[q.Row], t.cols[q.Col], t.rising[q.Row+q.Col], t.falling[q.Row-q.Col+n] = true, true, true, true
	}
	return t
}

func (t states) of(s board.Square) state {
	switch {
	case slices.Contains(t.given[s.Row], s.Col):
		return given
	case t.problem.Forbids(s):
		return forbidden
	case t.rows[s.Row] || t.cols[s.Col] || t.rising[s.Row+s.Col] || t.falling[s.Row-s.Col+len(t.rows)]:
		return attacked
	}
	return open
}

func (t states) isOpen(s board.Square) bool { return t.of(s) == open }

// squares yields the squares whose state is not omitted, row by row or column by column.
func (t states) squares(omitted state, byColumns bool) iter.Seq[board.Square] {
	return func(yield func(board.Square) bool) {
		for major := range len(t.rows) {
			for minor := range len(t.rows) {
				s := board.Square{Row: major, Col: minor}
				if byColumns {
					s = board.Square{Row: minor, Col: major}
				}
				if t.of(s)&omitted == 0 && !yield(s) {
					return
				}
			}
		}
	}
}

func attack(a, b board.Square) bool {
	return a != b && (a.Row == b.Row || a.Col == b.Col || a.Row+a.Col == b.Row+b.Col || a.Row-a.Col == b.Row-b.Col)
}
