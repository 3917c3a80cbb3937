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
	direct  bool           // each cell has a variable of its own
	last    bool           // splitting further would leave too few open rows
	// guarded reports that the formula is known to allow no two queens in a row.
	guarded bool

	// These are set once the part is split.
	index *propagate.Index
	root  propagate.Values // what follows from the formula alone
}

type cell struct {
	square board.Square
	term   []cnf.Lit
}

func wholePart(f *cnf.Formula, l encode.Layout) *part {
	p := &part{formula: f, size: l.Problem().Size(), placed: l.Fixed(), direct: l.Direct()}
	for square, term := range l.Terms() {
		p.cells = append(p.cells, cell{square, term})
	}
	return p
}

func (p *part) queens(m cnf.Model) []board.Square {
	queens := append(make([]board.Square, 0, p.size), p.placed...)
	for _, c := range p.cells {
		if m.HoldsAll(c.term) {
			queens = append(queens, c.square)
		}
	}
	return queens
}

// block returns a clause that forbids m, and no assignment with other queens.
// Naming the queens alone would hide a faulty formula's boards that have those
// queens and one more, so it is done only where there can be no such board.
// Elsewhere each empty square adds a literal that keeps it empty.
func (p *part) block(m cnf.Model, queens []board.Square) []cnf.Lit {
	clause := make([]cnf.Lit, 0, p.size)
	var named map[cnf.Lit]bool // stays empty where cells share nothing
	if !p.direct {
		named = make(map[cnf.Lit]bool)
	}
	add := func(l cnf.Lit) {
		if !named[l] {
			clause = append(clause, l)
		}
		if !p.direct {
			named[l] = true
		}
	}
	for _, c := range p.cells {
		if m.HoldsAll(c.term) {
			for _, l := range c.term {
				add(-l)
			}
		}
	}
	if p.guarded && fillsEveryRow(queens, p.size) {
		return clause
	}
	for _, c := range p.cells {
		kept := slices.ContainsFunc(c.term, func(l cnf.Lit) bool { return named[l] })
		if i := slices.IndexFunc(c.term, func(l cnf.Lit) bool { return !m.Holds(l) }); i >= 0 && !kept {
			add(c.term[i])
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
