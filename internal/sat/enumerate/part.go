package enumerate

import (
	"maps"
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
	assumes bool           // the solver has been seen to take assumptions
	// guarded reports that the formula is known to allow no two queens in a row.
	guarded bool
	// fillsColumns reports that it is known to demand a queen in each column.
	fillsColumns bool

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

// taken appends the cells on which m puts a queen.
func (p *part) taken(cells []cell, m cnf.Model) []cell {
	for _, c := range p.cells {
		if m.HoldsAll(c.term) {
			cells = append(cells, c)
		}
	}
	return cells
}

func (p *part) queens(taken []cell) []board.Square {
	queens := append(make([]board.Square, 0, p.size), p.placed...)
	for _, c := range taken {
		queens = append(queens, c.square)
	}
	return queens
}

// block appends a clause that forbids m, and no assignment with other queens.
// Naming the queens alone would hide a faulty formula's boards that have those
// queens and one more, so it is done only where there can be no such board.
// Elsewhere each empty square adds a literal that keeps it empty.
func (p *part) block(clause []cnf.Lit, m cnf.Model, taken []cell) []cnf.Lit {
	for _, c := range taken {
		for _, l := range c.term {
			clause = append(clause, -l)
		}
	}
	complete := p.guarded && len(p.placed)+len(taken) == p.size
	switch {
	case !p.direct:
		return p.blockTerms(clause, m, complete)
	case complete:
		return clause
	}
	for _, c := range p.cells {
		if !m.Holds(c.term[0]) {
			clause = append(clause, c.term[0])
		}
	}
	return clause
}

// blockTerms finishes a clause where terms share literals, and names each once.
// A literal that is there already often keeps a square empty.
func (p *part) blockTerms(queens []cnf.Lit, m cnf.Model, complete bool) []cnf.Lit {
	named := make(map[cnf.Lit]bool)
	for _, l := range queens {
		named[l] = true
	}
	for _, c := range p.cells {
		empties := slices.IndexFunc(c.term, func(l cnf.Lit) bool { return !m.Holds(l) })
		if !complete && empties >= 0 && !slices.ContainsFunc(c.term, func(l cnf.Lit) bool { return named[l] }) {
			named[c.term[empties]] = true
		}
	}
	return slices.Sorted(maps.Keys(named))
}
