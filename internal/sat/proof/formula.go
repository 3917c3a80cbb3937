package proof

import "slices"

// A lit is twice its variable's index, plus 1 if negated. Variables are
// numbered as they appear, so a huge name costs no more than a small one.
type lit uint32

func (l lit) not() lit { return l ^ 1 }

// smallNames bounds the variable names that are looked up in a slice.
const smallNames = 1 << 20

type clause struct {
	lits     []lit   // the first two are watched; nil once deleted
	sameHash *clause // the next in formula.byHash
	isReason bool    // for a literal that the formula implies
}

// A formula is the current clauses with the literals that they imply.
type formula struct {
	small []lit // positive literals by variable name; 0 if unseen
	large map[int32]lit

	byHash      map[uint64]*clause
	occurrences [][]*clause // by literal; built for the first RAT step
	refuted     bool        // unit propagation alone gives a conflict

	propagator
	marked  []bool // by literal; all false between calls
	scratch []lit
}

func newFormula() *formula {
	f := &formula{large: make(map[int32]lit), byHash: make(map[uint64]*clause)}
	f.newVariable() // so that 0 is no literal
	return f
}

func (f *formula) newVariable() lit {
	f.isTrue = append(f.isTrue, false, false)
	f.marked = append(f.marked, false, false)
	f.watches = append(f.watches, nil, nil)
	if f.occurrences != nil {
		f.occurrences = append(f.occurrences, nil, nil)
	}
	return lit(len(f.isTrue) - 2)
}

func (f *formula) literal(name int32) lit {
	if name < 0 {
		return f.literal(-name).not()
	}
	if name >= smallNames {
		if f.large[name] == 0 {
			f.large[name] = f.newVariable()
		}
		return f.large[name]
	}
	if missing := int(name) + 1 - len(f.small); missing > 0 {
		f.small = append(f.small, make([]lit, missing)...)
	}
	if f.small[name] == 0 {
		f.small[name] = f.newVariable()
	}
	return f.small[name]
}

// normalise translates a clause and drops repeats, keeping the order. The
// result is valid until the next call.
func (f *formula) normalise(names []int32) []lit {
	f.scratch = f.scratch[:0]
	for _, name := range names {
		if l := f.literal(name); !f.marked[l] {
			f.marked[l] = true
			f.scratch = append(f.scratch, l)
		}
	}
	f.mark(f.scratch, false)
	return f.scratch
}

func (f *formula) mark(lits []lit, marked bool) {
	for _, l := range lits {
		f.marked[l] = marked
	}
}

// hashOf does not depend on the order of the literals.
func hashOf(lits []lit) (hash uint64) {
	for _, l := range lits {
		x := uint64(l) * 0x9e3779b97f4a7c15
		hash += (x ^ x>>32) * x
	}
	return hash
}

// isIdle reports whether a clause is a tautology or is satisfied for good.
// Such a clause can neither propagate nor stand in the way of a RAT step.
func (f *formula) isIdle(lits []lit) bool {
	f.mark(lits, true)
	defer f.mark(lits, false)
	return slices.ContainsFunc(lits, func(l lit) bool { return f.isTrue[l] || f.marked[l.not()] })
}

func (f *formula) add(lits []lit) {
	if f.refuted || f.isIdle(lits) {
		return
	}
	hash := hashOf(lits)
	c := &clause{lits: slices.Clone(lits), sameHash: f.byHash[hash]}
	f.byHash[hash] = c
	if f.occurrences != nil {
		f.index(c)
	}
	open := 0
	for i, l := range c.lits {
		if !f.isTrue[l.not()] {
			c.lits[open], c.lits[i] = l, c.lits[open]
			open++
		}
	}
	switch open {
	case 0:
		f.refuted = true
	case 1:
		c.isReason = true
		f.assign(c.lits[0])
		f.refuted = f.propagate(true)
	default:
		f.watch(c)
	}
}

// remove deletes one copy of a clause. Like drat-trim it ignores an unknown
// clause, and keeps one that is the reason for an implied literal. That is
// sound because every later step is checked against the clauses that are kept.
func (f *formula) remove(lits []lit) {
	f.mark(lits, true)
	defer f.mark(lits, false)
	hash := hashOf(lits)
	var before *clause
	c := f.byHash[hash]
	for c != nil && (c.isReason || len(c.lits) != len(lits) || slices.ContainsFunc(c.lits, func(l lit) bool { return !f.marked[l] })) {
		before, c = c, c.sameHash
	}
	switch {
	case c == nil || f.refuted:
		return
	case before != nil:
		before.sameHash = c.sameHash
	case c.sameHash != nil:
		f.byHash[hash] = c.sameHash
	default:
		delete(f.byHash, hash)
	}
	f.unwatch(c)
	*c = clause{}
}

func (f *formula) index(c *clause) {
	for _, l := range c.lits {
		f.occurrences[l] = append(f.occurrences[l], c)
	}
}

// containing returns the clauses that hold l.
func (f *formula) containing(l lit) []*clause {
	if f.occurrences == nil {
		f.occurrences = make([][]*clause, len(f.isTrue))
		for _, c := range f.byHash {
			for ; c != nil; c = c.sameHash {
				f.index(c)
			}
		}
	}
	f.occurrences[l] = slices.DeleteFunc(f.occurrences[l], func(c *clause) bool { return c.lits == nil })
	return f.occurrences[l]
}
