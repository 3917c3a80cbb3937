package prove

import (
	"cmp"
	"context"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/deduce"
)

// An order is a comparison that every solution keeps, as the problem is unique.
type order struct {
	comparison
	stepsOf [][]int // by cell: the steps that have it
}

// A tie is a variable whose literal is true exactly where the first steps of an order are all equal.
type tie struct {
	lit          cnf.Lit
	order, steps int
}

func (p *prover) newOrders(comparisons []comparison) (orders []order) {
	for _, c := range comparisons {
		o := order{c, make([][]int, len(p.grid.cells))}
		for i, s := range c {
			for _, cell := range []int32{s.own, s.image} {
				if cell != noCell {
					o.stepsOf[cell] = append(o.stepsOf[cell], i)
				}
			}
		}
		orders = append(orders, o)
	}
	return orders
}

// findTies looks for the variables with which the clauses keep track of a
// comparison, and returns their groups. Each group takes the order that explains most of it.
func (q *lostQuestion) findTies(ctx context.Context, solver *deduce.Solver, auxiliaries []cnf.Lit) map[int32]bool {
	group := func(l cnf.Lit) int32 { return q.partition.groups.find(int32(l.Var())) }
	sizes := make(map[int32]int)
	for _, v := range auxiliaries {
		sizes[group(v)]++
	}
	best := make(map[int32][]tie)
	for i := range q.rules.orders {
		found := make(map[int32][]tie)
		for _, t := range q.tiesOf(ctx, solver, i) {
			found[group(t.lit)] = append(found[group(t.lit)], t)
		}
		for g, ties := range found {
			better := cmp.Or(len(ties)-len(best[g]), lateness(best[g])-lateness(ties)) > 0
			if better && 8*len(ties) >= sizes[g] {
				best[g] = ties
			}
		}
	}
	tied := make(map[int32]bool)
	for g, ties := range best {
		tied[g] = true
		for _, t := range ties {
			q.rules.ties[t.lit.Var()] = t
		}
	}
	return tied
}

// lateness tells a turn from its inverse, which compares the same pairs but reaches them later.
func lateness(ties []tie) (steps int) {
	for _, t := range ties {
		steps += t.steps
	}
	return steps
}

// tiesOf returns the literals that follow from an order's steps being equal up to one, but not from that one alone.
func (q *lostQuestion) tiesOf(ctx context.Context, solver *deduce.Solver, order int) (ties []tie) {
	steps := q.rules.orders[order].comparison
	local := make(map[cnf.Lit]bool)
	for i := 0; i < len(steps) && ctx.Err() == nil; i++ {
		common, _ := q.whereEqual(solver, steps[i])
		for _, l := range common {
			local[l] = true
		}
	}
	defer solver.Undo(solver.Mark())
	for i := 0; i < len(steps) && ctx.Err() == nil; i++ {
		common, possible := q.whereEqual(solver, steps[i])
		if !possible || !solver.Assume(common...) {
			break
		}
		for _, l := range common {
			if q.grid.cellOf[l.Var()] == noCell && !local[l] {
				ties = append(ties, tie{l, order, i + 1})
			}
		}
	}
	return ties
}

// A supposition is what is known of a solution that leaves a clause false.
type supposition struct {
	*rules
	queens []board.Square
	holds  map[int32]bool // for the cells of the clause: whether they have a queen
}

// value returns 1 for a cell that must have a queen, -1 for one that must be empty, and else 0.
func (s supposition) value(c int32) int {
	queen, said := s.holds[c]
	switch {
	case c == noCell || said && !queen:
		return -1
	case said || s.only(s.cells[c].Row, &s.open[s.cells[c].Row]) == c:
		return 1
	case !s.live[c] || attacked(s.cells[c].Square, s.queens):
		return -1
	}
	return 0
}

// canonicalImply reports whether a board that leaves the clause false is evidently not canonical.
func (r *rules) canonicalImply(clause []cnf.Lit) bool {
	if len(r.orders) == 0 {
		return false
	}
	s := supposition{rules: r, holds: make(map[int32]bool)}
	for _, l := range clause {
		if c := r.cellOf[l.Var()]; c != noCell {
			if s.holds[c] = r.cells[c].lit == -l; s.holds[c] {
				s.queens = append(s.queens, r.cells[c].Square)
			}
		}
	}
	for i, o := range r.orders {
		equal, unequal := 0, len(o.comparison)+1 // so many first steps are all equal, and so many are not
		for _, l := range clause {
			switch t, isTie := r.ties[l.Var()]; {
			case !isTie || t.order != i:
			case t.lit == -l:
				equal = max(equal, t.steps)
			default:
				unequal = min(unequal, t.steps)
			}
		}
		if s.contradicts(o, equal, unequal) {
			return true
		}
	}
	return false
}

// contradicts reports whether no canonical board has so many first steps equal, and so many not.
func (s supposition) contradicts(o order, equal, unequal int) bool {
	for ; equal < min(unequal, len(o.comparison)); equal++ {
		next := o.comparison[equal]
		own, image := s.value(next.own), s.value(next.image)
		if own < 0 && image > 0 {
			return true
		}
		// The own cell is at least its image, so if it is empty or the image is not, they are equal.
		if own >= 0 && image <= 0 && !next.implied {
			break
		}
	}
	for c := range s.holds {
		for _, i := range o.stepsOf[c] {
			if i < equal && s.value(o.comparison[i].own)*s.value(o.comparison[i].image) < 0 {
				return true
			}
		}
	}
	return equal >= unequal
}
