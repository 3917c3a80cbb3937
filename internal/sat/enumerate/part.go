package enumerate

import (
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/propagate"
)

// A part is a formula for some of the assignments, with variables of its own.
type part struct {
	formula *cnf.Formula
	size    int
	placed  []board.Square // queens that the part takes for granted
	cells   []cell         // the squares left to the solver, row by row
	last    bool           // splitting further would leave too few open rows
	// guarded reports that the formula is known to allow no two queens in a row.
	guarded bool

	index *propagate.Index // set once the part is split
}

type cell struct {
	square board.Square
	lit    cnf.Lit
}

func wholePart(f *cnf.Formula, l encode.Layout) *part {
	p := &part{formula: f, size: l.Problem().Size(), placed: l.Fixed()}
	for square, lit := range l.Squares() {
		p.cells = append(p.cells, cell{square, lit})
	}
	return p
}

func (p *part) queens(m cnf.Model) []board.Square {
	queens := append(make([]board.Square, 0, p.size), p.placed...)
	for _, c := range p.cells {
		if m.Holds(c.lit) {
			queens = append(queens, c.square)
		}
	}
	return queens
}

// block appends the clause that forbids the squares of m and nothing else.
// Naming the queens alone would hide a faulty formula's boards that have those
// queens and one more, so it is done only where there can be no such board.
func (p *part) block(clause []cnf.Lit, m cnf.Model, queens []board.Square) []cnf.Lit {
	for _, c := range p.cells {
		if m.Holds(c.lit) {
			clause = append(clause, -c.lit)
		}
	}
	if p.guarded && fillsEveryRow(queens, p.size) {
		return clause
	}
	for _, c := range p.cells {
		if !m.Holds(c.lit) {
			clause = append(clause, c.lit)
		}
	}
	return clause
}

func fillsEveryRow(queens []board.Square, size int) bool {
	filled := make([]bool, size)
	for _, q := range queens {
		filled[q.Row] = true
	}
	return !slices.Contains(filled, false)
}
