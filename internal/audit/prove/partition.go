package prove

import (
	"iter"
	"slices"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/geometry"
)

// A truth is the value of a literal, as far as it is known. Negating it gives that of the negated literal.
type truth int8

const (
	isFalse truth = iota - 1
	unknown
	isTrue
)

// A partition sorts the clauses into groups, after simplifying them by the
// literals that propagation fixes. Two clauses are in one group if they share an
// auxiliary variable. A clause without one is a group of its own.
type partition struct {
	// onLine has, for each line, the clauses of the groups whose cells all lie on
	// it. One more entry at the end has the groups without a cell.
	onLine   [][]int32
	spanning cnf.Formula // the clauses of the other groups, simplified
	groups   unions      // of the auxiliary variables
	fixed    []truth     // by variable
}

// An extent says whether the cells of a group lie on one line.
type extent struct {
	first     int32 // its first cell, or noCell
	several   bool  // it has a second one, which gives the direction
	spanning  bool
	direction uint8
}

func (e *extent) add(g *grid, c int32) {
	if e.first == noCell {
		e.first = c
	}
	if c == e.first {
		return
	}
	d, shared := geometry.Shared(g.cells[e.first].Square, g.cells[c].Square)
	if !shared || e.several && uint8(d) != e.direction {
		e.spanning = true
	}
	e.several, e.direction = true, uint8(d)
}

func (p *prover) newPartition() *partition {
	g := p.grid
	part := &partition{onLine: make([][]int32, len(g.lines)+1), groups: newUnions(len(g.cellOf)), fixed: make([]truth, len(g.cellOf))}
	for _, l := range p.solver.Since(nil, 0) {
		part.fixed[l.Var()] = truth(l / l.Var())
	}

	// The first pass joins the auxiliary variables into groups.
	for _, clause := range part.openClauses(p.formula) {
		first := p.firstAuxiliary(clause)
		for _, l := range clause {
			if g.cellOf[l.Var()] == noCell {
				part.groups.join(first, int32(l.Var()))
			}
		}
	}

	// The second finds the extent of each group.
	extents := slices.Repeat([]extent{{first: noCell}}, len(g.cellOf))
	extend := func(clause []cnf.Lit) extent {
		extents[0] = extent{first: noCell} // Entry 0 serves each clause that has no auxiliary variable.
		e := &extents[part.groups.find(p.firstAuxiliary(clause))]
		for _, l := range clause {
			if c := g.cellOf[l.Var()]; c != noCell {
				e.add(g, c)
			}
		}
		return *e
	}
	for _, clause := range part.openClauses(p.formula) {
		extend(clause)
	}

	// The third files each clause by the extent of its group.
	for i, clause := range part.openClauses(p.formula) {
		e := extend(clause)
		if e.spanning {
			part.spanning.AddClause(clause...)
			continue
		}
		line := len(g.lines)
		if e.first != noCell {
			line = g.line(geometry.Direction(e.direction), g.cells[e.first].Square)
		}
		part.onLine[line] = append(part.onLine[line], int32(i))
	}
	return part
}

// openClauses yields the index and the open literals of each clause that no fixed literal satisfies.
func (part *partition) openClauses(f *cnf.Formula) iter.Seq2[int, []cnf.Lit] {
	return func(yield func(int, []cnf.Lit) bool) {
		var lits []cnf.Lit
		for i := range f.Len() {
			var open bool
			lits, open = part.simplify(lits[:0], f.Clause(i))
			if open && !yield(i, lits) {
				return
			}
		}
	}
}

// largestGroups returns the clauses of the largest spanning groups, if there are several.
func (p *prover) largestGroups(most int) []*cnf.Formula {
	groupOf := func(clause []cnf.Lit) int32 { return p.partition.groups.find(p.firstAuxiliary(clause)) }
	sizes := make([]int32, len(p.grid.cellOf))
	var groups []int32
	for clause := range p.partition.spanning.Clauses() {
		group := groupOf(clause)
		if group != 0 && sizes[group] == 0 {
			groups = append(groups, group)
		}
		sizes[group]++
	}
	if len(groups) < 2 {
		return nil
	}
	slices.SortStableFunc(groups, func(a, b int32) int { return int(sizes[b] - sizes[a]) })
	groups = groups[:min(most, len(groups))]
	formulas := make([]*cnf.Formula, len(groups))
	for i := range formulas {
		formulas[i] = new(cnf.Formula)
	}
	for clause := range p.partition.spanning.Clauses() {
		if i := slices.Index(groups, groupOf(clause)); i >= 0 {
			formulas[i].AddClause(clause...)
		}
	}
	return formulas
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

// value returns the value to which propagation fixes l.
func (part *partition) value(l cnf.Lit) truth {
	if l < 0 {
		return -part.fixed[-l]
	}
	return part.fixed[l]
}

// simplify appends the open literals of a clause, and reports whether no fixed literal satisfies it.
func (part *partition) simplify(lits, clause []cnf.Lit) (_ []cnf.Lit, open bool) {
	for _, l := range clause {
		switch part.value(l) {
		case isTrue:
			return lits, false
		case unknown:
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
