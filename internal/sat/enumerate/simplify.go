package enumerate

import (
	"math"
	"slices"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/propagate"
)

// child returns p under a cube, simplified and renumbered, or nil if unit
// propagation refutes the cube.
func (p *part) child(cube []cnf.Lit, openRows int, into *cnf.Formula) *part {
	values := p.index.Propagate(cube...)
	if values == nil {
		return nil
	}
	c := &part{
		formula: into, size: p.size, placed: slices.Clip(p.placed), cells: make([]cell, 0, len(p.cells)),
		direct: p.direct, assumes: p.assumes, guarded: p.guarded, fillsColumns: p.fillsColumns,
	}
	var units []cnf.Lit
	if p.openRows(values) < openRows { // Propagation would leave too little to search, so the solver gets the cube as units.
		values, units, c.last = p.root, cube, true
	}
	names := rename(values, into)
	terms := make([]cnf.Lit, 0, len(p.cells))
	for _, old := range p.cells {
		switch values.OfAll(old.term) {
		case propagate.True:
			c.placed = append(c.placed, old.square)
		case propagate.Open:
			start := len(terms)
			for _, l := range old.term {
				if name := names.of(l); name != satisfied {
					terms = append(terms, name)
				}
			}
			c.cells = append(c.cells, cell{old.square, terms[start:]})
		}
	}
	for _, l := range units {
		into.AddClause(names.of(l))
	}
	names.copy(p.formula, into)
	return c
}

// A renaming has the new name of each literal, with the literal 0 in its middle.
type renaming []cnf.Lit

// The names of literals that have a value.
const (
	satisfied cnf.Lit = math.MaxInt32
	falsified         = -satisfied
)

func (r renaming) of(l cnf.Lit) cnf.Lit { return r[len(r)/2+int(l)] }

// rename declares the open variables in a new formula, in their old order.
func rename(values propagate.Values, into *cnf.Formula) renaming {
	r := make(renaming, 2*len(values)-1)
	for v := 1; v < len(values); v++ {
		name := satisfied * cnf.Lit(values[v])
		if values[v] == propagate.Open {
			name = into.NewVar()
		}
		r[len(r)/2+v], r[len(r)/2-v] = name, -name
	}
	return r
}

// copy adds the clauses that are not satisfied, without their false literals.
func (r renaming) copy(from, into *cnf.Formula) {
	var rest []cnf.Lit
	for clause := range from.Clauses() {
		if len(rest) < len(clause) {
			rest = make([]cnf.Lit, 2*len(clause))
		}
		// Values fall at random, so the loop counts where a branch would be mispredicted.
		kept, highest := 0, falsified
		for _, l := range clause {
			name := r.of(l)
			rest[kept], highest = name, max(highest, name)
			if name != falsified {
				kept++
			}
		}
		if highest != satisfied {
			into.AddClause(rest[:kept]...)
		}
	}
}
