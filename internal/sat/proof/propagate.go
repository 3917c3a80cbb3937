package proof

import "slices"

type watch struct {
	clause  *clause
	blocker lit  // another literal of the clause: while it is true, the clause is not visited
	binary  bool // the blocker is the only other literal
}

// A propagator does unit propagation with two watched literals.
type propagator struct {
	isTrue     []bool    // by literal
	watches    [][]watch // by literal, visited when it becomes false
	trail      []lit
	propagated int // how much of the trail
}

func (p *propagator) assign(l lit) {
	p.isTrue[l] = true
	p.trail = append(p.trail, l)
}

// backtrack returns to a length at which the trail was fully propagated.
func (p *propagator) backtrack(length int) {
	for _, l := range p.trail[length:] {
		p.isTrue[l] = false
	}
	p.trail, p.propagated = p.trail[:length], length
}

func (p *propagator) watch(c *clause) {
	for i, l := range c.lits[:2] {
		p.watches[l] = append(p.watches[l], watch{c, c.lits[1-i], len(c.lits) == 2})
	}
}

func (p *propagator) unwatch(c *clause) {
	for _, l := range c.lits[:2] {
		p.watches[l] = slices.DeleteFunc(p.watches[l], func(w watch) bool { return w.clause == c })
	}
}

// propagate reports whether it met a conflict. With forGood, nothing is
// assumed, and the clauses that imply a literal are marked as reasons.
func (p *propagator) propagate(forGood bool) (conflict bool) {
	for !conflict && p.propagated < len(p.trail) {
		p.propagated++
		conflict = p.visit(p.trail[p.propagated-1].not(), forGood)
	}
	return conflict
}

// visit looks at the clauses that watch a literal which has become false.
func (p *propagator) visit(falsified lit, forGood bool) (conflict bool) {
	watches, isTrue := p.watches[falsified], p.isTrue
	for i := 0; i < len(watches) && !conflict; i++ {
		w := &watches[i]
		if isTrue[w.blocker] {
			continue
		}
		if !w.binary {
			lits := w.clause.lits
			w.blocker = lits[0] ^ lits[1] ^ falsified // the other watched literal
			if isTrue[w.blocker] {
				continue
			}
			k := 2
			for k < len(lits) && isTrue[lits[k].not()] {
				k++
			}
			if k < len(lits) {
				lits[0], lits[1], lits[k] = w.blocker, lits[k], falsified
				p.watches[lits[1]] = append(p.watches[lits[1]], *w)
				*w, watches = watches[len(watches)-1], watches[:len(watches)-1]
				i--
				continue
			}
		}
		if conflict = isTrue[w.blocker.not()]; !conflict {
			p.assign(w.blocker)
			if forGood {
				w.clause.isReason = true
			}
		}
	}
	p.watches[falsified] = watches
	return conflict
}
