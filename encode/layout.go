package encode

import (
	"cmp"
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

// A Layout says which literals of a formula mean a queen on which square. They
// are the square's term: a queen stands there when all of them are true. A
// square without a term holds a queen exactly if the problem gives one.
type Layout struct {
	problem board.Problem
	rows    []row // nil for the standard numbering
	shared  bool  // some square has no variable of its own
}

// A row has the terms of some of its squares, from left to right.
type row struct {
	cells []cell
	lits  []cnf.Lit
}

type cell struct {
	col int32
	end int32 // of its term in lits
}

func (r *row) add(col int, term ...cnf.Lit) {
	r.lits = append(r.lits, term...)
	r.cells = append(r.cells, cell{int32(col), int32(len(r.lits))})
}

func (r *row) term(i int) []cnf.Lit {
	var start int32
	if i > 0 {
		start = r.cells[i-1].end
	}
	end := r.cells[i].end
	if start == end {
		return []cnf.Lit{}
	}
	return r.lits[start:end:end]
}

func checkSize(p board.Problem) error {
	if n := p.Size(); n > MaxSize {
		return run.Errorf(run.Unsupported, "a board of size %d is too large for a formula; the limit is %d", n, MaxSize)
	}
	return nil
}

// NewLayout describes a formula made elsewhere. If lits is nil, variable
// row*N+col+1 stands for each square. Otherwise lits has a variable of its own
// for each square that may or may not hold a queen.
func NewLayout(p board.Problem, lits map[board.Square]cnf.Lit) (Layout, error) {
	if err := checkSize(p); err != nil {
		return Layout{}, err
	}
	if lits == nil {
		return Layout{problem: p}, nil
	}
	l := Layout{problem: p, rows: make([]row, p.Size())}
	taken := make(map[cnf.Lit]bool, len(lits))
	for _, s := range slices.SortedFunc(maps.Keys(lits), rowByRow) {
		lit := lits[s]
		if !l.onBoard(s) {
			return Layout{}, fmt.Errorf("square %v is off the board", s)
		}
		if !inRange(lit) || taken[lit.Var()] {
			return Layout{}, fmt.Errorf("literal %d of square %v is out of range or used twice", lit, s)
		}
		taken[lit.Var()] = true
		l.rows[s.Row].add(s.Col, lit)
	}
	return l, nil
}

// MappedLayout describes a formula made elsewhere by the term of each square
// that may hold a queen. Terms may share variables, and an empty one is always true.
func MappedLayout(p board.Problem, terms map[board.Square][]cnf.Lit) (Layout, error) {
	if err := checkSize(p); err != nil {
		return Layout{}, err
	}
	l := Layout{problem: p, rows: make([]row, p.Size())}
	taken := make(map[cnf.Lit]bool)
	for _, s := range slices.SortedFunc(maps.Keys(terms), rowByRow) {
		if !l.onBoard(s) {
			return Layout{}, fmt.Errorf("square %v is off the board", s)
		}
		for _, lit := range terms[s] {
			if !inRange(lit) {
				return Layout{}, fmt.Errorf("literal %d of square %v is out of range", lit, s)
			}
			l.shared = l.shared || taken[lit.Var()]
			taken[lit.Var()] = true
		}
		l.shared = l.shared || len(terms[s]) != 1
		l.rows[s.Row].add(s.Col, terms[s]...)
	}
	return l, nil
}

func rowByRow(a, b board.Square) int {
	return cmp.Or(cmp.Compare(a.Row, b.Row), cmp.Compare(a.Col, b.Col))
}

func inRange(l cnf.Lit) bool { return l.Var() >= 1 && l.Var() <= cnf.MaxVar }

func (l Layout) onBoard(s board.Square) bool {
	return min(s.Row, s.Col) >= 0 && max(s.Row, s.Col) < l.problem.Size()
}

// Renamed returns the layout of the formula in which each variable v has become
// the literal to[v-1], as after cnf.Formula.ShuffleTo.
func (l Layout) Renamed(to []cnf.Lit) Layout {
	rows := make([]row, l.problem.Size())
	var renamed []cnf.Lit
	for s, term := range l.Terms() {
		renamed = renamed[:0]
		for _, lit := range term {
			renamed = append(renamed, to[lit.Var()-1]*(lit/lit.Var()))
		}
		rows[s.Row].add(s.Col, renamed...)
	}
	return Layout{l.problem, rows, l.shared}
}

// Problem returns the problem whose solutions the formula should have. It is
// Unique if the encoding was.
func (l Layout) Problem() board.Problem { return l.problem }

// Direct reports whether each term is one literal, of a variable that no other
// square has. Only then do [Layout.Lit] and [Layout.Squares] show the whole board.
func (l Layout) Direct() bool { return !l.shared }

// Term returns the literals that together mean a queen on s, or nil if s has
// no term. The caller must not change them.
func (l Layout) Term(s board.Square) []cnf.Lit {
	if !l.onBoard(s) {
		return nil
	}
	if l.rows == nil {
		return []cnf.Lit{l.standard(s)}
	}
	r := &l.rows[s.Row]
	if i, found := slices.BinarySearchFunc(r.cells, s.Col, func(c cell, col int) int { return int(c.col) - col }); found {
		return r.term(i)
	}
	return nil
}

func (l Layout) standard(s board.Square) cnf.Lit { return cnf.Lit(s.Row*l.problem.Size() + s.Col + 1) }

// Terms returns each square that has a term, row by row. The caller must not
// change the terms.
func (l Layout) Terms() iter.Seq2[board.Square, []cnf.Lit] {
	return func(yield func(board.Square, []cnf.Lit) bool) {
		for i := range l.problem.Size() {
			r := l.row(i)
			for j, c := range r.cells {
				if !yield(board.Square{Row: i, Col: int(c.col)}, r.term(j)) {
					return
				}
			}
		}
	}
}

func (l Layout) row(i int) row {
	if l.rows != nil {
		return l.rows[i]
	}
	n := l.problem.Size()
	r := row{make([]cell, 0, n), make([]cnf.Lit, 0, n)}
	for col := range n {
		r.add(col, l.standard(board.Square{Row: i, Col: col}))
	}
	return r
}

// Lit returns the literal that means a queen on s, or 0 if no one literal does.
func (l Layout) Lit(s board.Square) cnf.Lit {
	if l.rows == nil && l.onBoard(s) {
		return l.standard(s)
	}
	if term := l.Term(s); len(term) == 1 {
		return term[0]
	}
	return 0
}

// Squares returns each square whose term is one literal, row by row.
func (l Layout) Squares() iter.Seq2[board.Square, cnf.Lit] {
	return func(yield func(board.Square, cnf.Lit) bool) {
		for s, term := range l.Terms() {
			if len(term) == 1 && !yield(s, term[0]) {
				return
			}
		}
	}
}

// Lits returns what to project models onto: the literals of all squares if the
// layout is direct, and otherwise the variables of their terms, in rising order.
func (l Layout) Lits() []cnf.Lit {
	lits := []cnf.Lit{}
	for _, term := range l.Terms() {
		lits = append(lits, term...)
	}
	if l.Direct() {
		return lits
	}
	for i, lit := range lits {
		lits[i] = lit.Var()
	}
	slices.Sort(lits)
	return slices.Clone(slices.Compact(lits))
}

// Fixed returns the given queens that have no term.
func (l Layout) Fixed() []board.Square {
	return slices.DeleteFunc(l.problem.Constraints().Queens, func(s board.Square) bool { return l.Term(s) != nil })
}

// Queens returns the fixed queens and the squares on which m puts one.
// board.Problem.Arrange makes a Solution of them.
func (l Layout) Queens(m cnf.Model) []board.Square {
	n := l.problem.Size()
	queens := slices.Grow(l.Fixed(), n)
	if l.rows == nil {
		for i, queen := range m[:min(len(m), n*n)] {
			if queen {
				queens = append(queens, board.Square{Row: i / n, Col: i % n})
			}
		}
		return queens
	}
	for s, term := range l.Terms() {
		if m.HoldsAll(term) {
			queens = append(queens, s)
		}
	}
	return queens
}
