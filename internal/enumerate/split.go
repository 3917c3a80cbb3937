package enumerate

import (
	"iter"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/propagate"
)

// splittable reports whether one more queen can be placed in p, and readies p for that.
func (p *part) splittable(openRows int) bool {
	if p.last {
		return false
	}
	p.index = propagate.New(p.formula)
	values := p.index.Propagate()
	p.last = values == nil || p.openRows(values) <= openRows
	p.guarded = p.guarded || !p.last && p.guardsRows(values)
	return !p.last
}

// maxGuardCheck is the most squares for which guardsRows is worth its time.
const maxGuardCheck = 1024

// guardsRows reports whether, by unit propagation, each queen empties the rest of its row.
func (p *part) guardsRows(root propagate.Values) bool {
	if len(p.cells) > maxGuardCheck {
		return false
	}
	for _, queen := range p.cells {
		if root.Of(queen.lit) == propagate.False {
			continue
		}
		if slices.ContainsFunc(p.placed, func(s board.Square) bool { return s.Row == queen.square.Row }) {
			return false
		}
		values := p.index.Propagate(queen.lit)
		if values != nil && slices.ContainsFunc(p.cells, func(c cell) bool {
			return c.square.Row == queen.square.Row && c != queen && values.Of(c.lit) != propagate.False
		}) {
			return false
		}
	}
	return true
}

// rows returns the undecided literals of each row that has some and no queen.
func (p *part) rows(values propagate.Values) iter.Seq2[int, []cnf.Lit] {
	return func(yield func(int, []cnf.Lit) bool) {
		var open []cnf.Lit
		filled := false
		for i, c := range p.cells {
			switch values.Of(c.lit) {
			case propagate.Open:
				open = append(open, c.lit)
			case propagate.True:
				filled = true
			}
			if i+1 == len(p.cells) || p.cells[i+1].square.Row != c.square.Row {
				if !filled && len(open) > 0 && !yield(c.square.Row, open) {
					return
				}
				open, filled = open[:0], false
			}
		}
	}
}

func (p *part) openRows(values propagate.Values) (count int) {
	for range p.rows(values) {
		count++
	}
	return count
}

// cubes divides the assignments by the first queen of one row, or by its having
// none. They cover everything and do not overlap, whatever the formula says.
func (p *part) cubes() [][]cnf.Lit {
	var row []cnf.Lit
	nearest := 0
	for r, lits := range p.rows(p.index.Propagate()) {
		// A queen near the middle attacks the most squares.
		fromMiddle := max(2*r-p.size, p.size-2*r)
		if row == nil || len(lits) < len(row) || len(lits) == len(row) && fromMiddle < nearest {
			row, nearest = slices.Clone(lits), fromMiddle
		}
	}
	var cubes [][]cnf.Lit
	var empty []cnf.Lit
	for _, lit := range row {
		cubes = append(cubes, append(slices.Clone(empty), lit))
		empty = append(empty, -lit)
	}
	return append(cubes, empty)
}

// child returns p under a cube, simplified and renumbered, or nil if unit
// propagation refutes the cube.
func (p *part) child(cube []cnf.Lit, openRows int, into *cnf.Formula) *part {
	values := p.index.Propagate(cube...)
	if values == nil {
		return nil
	}
	c := &part{formula: into, size: p.size, guarded: p.guarded, placed: append(make([]board.Square, 0, len(p.placed)+1), p.placed...)}
	var units []cnf.Lit
	if p.openRows(values) < openRows { // propagation went too far: leave it to the solver
		values, units, c.last = p.index.Propagate(), cube, true
	}
	renamed := make([]cnf.Lit, len(values))
	rename := func(l cnf.Lit) cnf.Lit {
		v := l.Var()
		if renamed[v] == 0 {
			renamed[v] = into.NewVar()
		}
		if l < 0 {
			return -renamed[v]
		}
		return renamed[v]
	}
	c.cells = make([]cell, 0, len(p.cells))
	for _, old := range p.cells {
		switch values.Of(old.lit) {
		case propagate.Open:
			c.cells = append(c.cells, cell{old.square, rename(old.lit)})
		case propagate.True:
			c.placed = append(c.placed, old.square)
		}
	}
	for _, l := range units {
		into.AddClause(rename(l))
	}
	var rest []cnf.Lit
clauses:
	for clause := range p.formula.Clauses() {
		rest = rest[:0]
		for _, l := range clause {
			switch values.Of(l) {
			case propagate.Open:
				rest = append(rest, l)
			case propagate.True:
				continue clauses
			}
		}
		for i, l := range rest {
			rest[i] = rename(l)
		}
		into.AddClause(rest...)
	}
	return c
}
