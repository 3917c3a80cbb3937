package prove

import (
	"math/bits"
	"slices"

	"queens.test/queens.git/encode/cnf"
)

// A partition sorts the clauses, simplified by what the formula fixes. Clauses
// that share an auxiliary variable make a group, and stay together.
type partition struct {
	// onLine has the groups whose cells all lie on one line. After the last
	// line's come those that have no cell.
	onLine   [][]int32
	spanning cnf.Formula // the other groups, simplified
	groups   unions      // of the auxiliary variables
	fixed    []int8      // by variable: 1 for true, -1 for false, 0 if open
}

// A reach is the cells that some clauses have.
type reach struct {
	first    int32 // noCell if there is none
	families uint8 // in which all share the line of the first
}

var nowhere = reach{noCell, 1<<families - 1}

func (r *reach) extend(g *grid, c int32) {
	if r.first == noCell {
		r.first = c
	}
	r.families &= shared(g.cells[r.first].Square, g.cells[c].Square)
}

func (p *prover) newPartition() *partition {
	g, f := p.grid, p.formula
	part := &partition{onLine: make([][]int32, len(g.lines)+1), groups: newUnions(len(g.cellOf)), fixed: make([]int8, len(g.cellOf))}
	for _, l := range p.solver.Since(nil, 0) {
		part.fixed[l.Var()] = int8(l / l.Var())
	}
	var lits []cnf.Lit
	each := func(visit func(i int, auxiliary int32)) {
		for i := range f.Len() {
			var open bool
			if lits, open = part.simplify(lits[:0], f.Clause(i)); open {
				visit(i, p.firstAuxiliary(lits))
			}
		}
	}
	each(func(_ int, auxiliary int32) {
		for _, l := range lits {
			if g.cellOf[l.Var()] == noCell {
				part.groups.join(auxiliary, int32(l.Var()))
			}
		}
	})
	reaches := slices.Repeat([]reach{nowhere}, len(g.cellOf))
	extend := func(auxiliary int32) reach {
		reaches[0] = nowhere // it serves each clause that has no auxiliary variable
		r := &reaches[part.groups.find(auxiliary)]
		for _, l := range lits {
			if c := g.cellOf[l.Var()]; c != noCell {
				r.extend(g, c)
			}
		}
		return *r
	}
	each(func(_ int, auxiliary int32) { extend(auxiliary) })
	each(func(i int, auxiliary int32) {
		r, line := extend(auxiliary), len(g.lines)
		if r.families == 0 {
			part.spanning.AddClause(lits...)
			return
		}
		if r.first != noCell {
			line = g.line(family(bits.TrailingZeros8(r.families)), g.cells[r.first].Square)
		}
		part.onLine[line] = append(part.onLine[line], int32(i))
	})
	return part
}

// firstAuxiliary returns the first auxiliary variable of a clause, or 0.
func (p *prover) firstAuxiliary(clause []cnf.Lit) int32 {
	for _, l := range clause {
		if p.grid.cellOf[l.Var()] == noCell {
			return int32(l.Var())
		}
	}
	return 0
}

// value returns 1 if the formula fixes l true, -1 if false, and else 0.
func (part *partition) value(l cnf.Lit) int8 {
	if l < 0 {
		return -part.fixed[-l]
	}
	return part.fixed[l]
}

// simplify appends the open literals of a clause, and reports whether no other satisfies it.
func (part *partition) simplify(lits, clause []cnf.Lit) (_ []cnf.Lit, open bool) {
	for _, l := range clause {
		switch part.value(l) {
		case 1:
			return lits, false
		case 0:
			lits = append(lits, l)
		}
	}
	return lits, true
}

// unions are disjoint sets of numbers.
type unions []int32

func newUnions(size int) unions {
	u := make(unions, size)
	for i := range u {
		u[i] = int32(i)
	}
	return u
}

func (u unions) find(a int32) int32 {
	for u[a] != a {
		u[a] = u[u[a]]
		a = u[a]
	}
	return a
}

// join unites two sets, and reports whether they were two.
func (u unions) join(a, b int32) bool {
	a, b = u.find(a), u.find(b)
	u[max(a, b)] = min(a, b)
	return a != b
}
