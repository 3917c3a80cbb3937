package encode

import (
	"fmt"
	"iter"
	"maps"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/run"
)

// MaxSize is the largest board that can be encoded.
const MaxSize = 10_000

// A Layout says which literal of a formula means a queen on which square.
type Layout struct {
	problem board.Problem
	// rows is nil for the standard numbering. A square that it lacks holds a
	// queen exactly if the problem gives one.
	rows [][]cell
}

type cell struct {
	col int32
	lit cnf.Lit
}

// NewLayout describes a formula made elsewhere. If lits is nil, variable
// row*N+col+1 stands for each square. Otherwise lits has a variable of its own
// for each square that may or may not hold a queen.
func NewLayout(p board.Problem, lits map[board.Square]cnf.Lit) (Layout, error) {
	n := p.Size()
	if n > MaxSize {
		return Layout{}, run.Unsupported("a board of size %d is too large for a formula; the limit is %d", n, MaxSize)
	}
	l := Layout{problem: p}
	if lits == nil {
		return l, nil
	}
	l.rows = make([][]cell, n)
	taken := make(map[cnf.Lit]bool, len(lits))
	for _, s := range slices.SortedFunc(maps.Keys(lits), func(a, b board.Square) int { return (a.Row-b.Row)*n + a.Col - b.Col }) {
		lit := lits[s]
		if min(s.Row, s.Col) < 0 || max(s.Row, s.Col) >= n {
			return Layout{}, fmt.Errorf("square %v is off the board", s)
		}
		if lit.Var() < 1 || lit.Var() > cnf.MaxVar || taken[lit.Var()] {
			return Layout{}, fmt.Errorf("literal %d of square %v is out of range or used twice", lit, s)
		}
		taken[lit.Var()] = true
		l.rows[s.Row] = append(l.rows[s.Row], cell{int32(s.Col), lit})
	}
	return l, nil
}

// prunedLayout numbers the squares on which a queen may still be placed.
func prunedLayout(p board.Problem) Layout {
	n := p.Size()
	rows, cols := make([]bool, n), make([]bool, n)
	rising, falling := make([]bool, 2*n), make([]bool, 2*n)
	for _, q := range p.Constraints().Queens {
		rows[q.Row], cols[q.Col], rising[q.Row+q.Col], falling[q.Row-q.Col+n] = true, true, true, true
	}
	l := Layout{problem: p, rows: make([][]cell, n)}
	var last cnf.Lit
	for row := range n {
		for col := 0; col < n && !rows[row]; col++ {
			if !cols[col] && !rising[row+col] && !falling[row-col+n] && !p.Forbids(board.Square{Row: row, Col: col}) {
				last++
				l.rows[row] = append(l.rows[row], cell{int32(col), last})
			}
		}
	}
	return l
}

func (l Layout) renamed(to []cnf.Lit) Layout {
	rows := make([][]cell, l.problem.Size())
	for s, lit := range l.Squares() {
		rows[s.Row] = append(rows[s.Row], cell{int32(s.Col), to[lit-1]})
	}
	return Layout{l.problem, rows}
}

// Problem returns the problem whose solutions the formula should have. It is
// Unique if the encoding was.
func (l Layout) Problem() board.Problem { return l.problem }

// Lit returns the literal that means a queen on s, or 0 if s has none.
func (l Layout) Lit(s board.Square) cnf.Lit {
	n := l.problem.Size()
	if min(s.Row, s.Col) < 0 || max(s.Row, s.Col) >= n {
		return 0
	}
	if l.rows == nil {
		return cnf.Lit(s.Row*n + s.Col + 1)
	}
	row := l.rows[s.Row]
	if i, found := slices.BinarySearchFunc(row, s.Col, func(c cell, col int) int { return int(c.col) - col }); found {
		return row[i].lit
	}
	return 0
}

// line appends the literals from start onward, in steps, to the board's edge.
func (l Layout) line(lits []cnf.Lit, start board.Square, down, right int) []cnf.Lit {
	n := l.problem.Size()
	length := min(steps(start.Row, down, n), steps(start.Col, right, n))
	if l.rows == nil { // the standard numbering goes in even steps too
		first, step := l.Lit(start), cnf.Lit(down*n+right)
		for i := range cnf.Lit(length) {
			lits = append(lits, first+i*step)
		}
		return lits
	}
	for i := range length {
		if lit := l.Lit(board.Square{Row: start.Row + i*down, Col: start.Col + i*right}); lit != 0 {
			lits = append(lits, lit)
		}
	}
	return lits
}

// steps returns how many places of 0..n-1 lie on the way from a place.
func steps(from, direction, n int) int {
	switch {
	case direction > 0:
		return n - from
	case direction < 0:
		return from + 1
	}
	return n
}

// Squares returns each square that has a literal, row by row.
func (l Layout) Squares() iter.Seq2[board.Square, cnf.Lit] {
	return func(yield func(board.Square, cnf.Lit) bool) {
		for row, cells := range l.rows {
			for _, c := range cells {
				if !yield(board.Square{Row: row, Col: int(c.col)}, c.lit) {
					return
				}
			}
		}
		for n, row := l.problem.Size(), 0; l.rows == nil && row < n; row++ {
			for col := range n {
				if !yield(board.Square{Row: row, Col: col}, cnf.Lit(row*n+col+1)) {
					return
				}
			}
		}
	}
}

// Lits returns the literals of all squares: what to project models onto.
func (l Layout) Lits() []cnf.Lit {
	lits := make([]cnf.Lit, 0, l.len())
	for _, lit := range l.Squares() {
		lits = append(lits, lit)
	}
	return lits
}

func (l Layout) len() (squares int) {
	if l.rows == nil {
		return l.problem.Size() * l.problem.Size()
	}
	for _, row := range l.rows {
		squares += len(row)
	}
	return squares
}

// Fixed returns the given queens that have no literal.
func (l Layout) Fixed() []board.Square {
	return slices.DeleteFunc(l.problem.Constraints().Queens, func(s board.Square) bool { return l.Lit(s) != 0 })
}

// Queens returns the fixed queens and the squares on which m puts one.
// board.Problem.Arrange makes a Solution of them.
func (l Layout) Queens(m cnf.Model) []board.Square {
	queens := l.Fixed()
	for s, lit := range l.Squares() {
		if m.Holds(lit) {
			queens = append(queens, s)
		}
	}
	return queens
}
