package proof

import "slices"

// A formula is the current clauses with the literals that they imply. Such a
// literal is a unit clause for good, whatever becomes of its reason.
type formula struct {
	names
	propagator
	refuted bool // unit propagation alone gives a conflict

	byHash      map[uint64]ref
	occurrences [][]ref // by literal; built when a RAT step needs them
	garbage     int     // words of deleted clauses in the arena
}

func newFormula() *formula {
	return &formula{names: newNames(), propagator: propagator{arena: newArena(0)}, byHash: make(map[uint64]ref)}
}

// normalise is translate, and makes room for new variables.
func (f *formula) normalise(clause []int32) []lit {
	lits := f.translate(clause)
	if len(f.assignment) < f.literals() {
		f.grow(f.literals())
		if f.occurrences != nil {
			f.occurrences = extend(f.occurrences, f.literals())
		}
	}
	return lits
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
	return slices.ContainsFunc(lits, func(l lit) bool { return f.isTrue(l) || f.marked[l.not()] })
}

// add takes a clause on trust, and reorders lits.
func (f *formula) add(lits []lit, used moment) {
	if f.refuted || f.isIdle(lits) {
		return
	}
	open := 0
	for i, l := range lits {
		if !f.isFalse(l) {
			lits[open], lits[i] = l, lits[open]
			open++
		}
	}
	switch open {
	case 0:
		f.refuted = true
	case 1:
		f.falsify(lits[0].not())
		f.refuted = f.propagate()
	default:
		hash := hashOf(lits)
		c := f.arena.add(lits, f.byHash[hash], used)
		f.byHash[hash] = c
		f.attach(c)
		if f.occurrences != nil {
			f.index(c)
		}
	}
}

// remove deletes one copy of a clause. Like drat-trim it ignores an unknown one.
func (f *formula) remove(lits []lit) {
	hash := hashOf(lits)
	before, c := f.find(lits, f.byHash[hash])
	if c == 0 || f.refuted {
		return
	}
	switch after := f.arena.sameHash(c); {
	case before != 0:
		f.arena.setSameHash(before, after)
	case after != 0:
		f.byHash[hash] = after
	default:
		delete(f.byHash, hash)
	}
	f.detach(c)
	f.garbage += headerWords + len(lits)
	if f.garbage > len(f.arena)/3+f.literals() {
		f.compact()
	}
}

// find returns the clause of lits in the chain from first, and the one before it.
func (f *formula) find(lits []lit, first ref) (before, c ref) {
	f.mark(lits, true)
	defer f.mark(lits, false)
	isOther := func(l lit) bool { return !f.marked[l] }
	for c = first; c != 0; before, c = c, f.arena.sameHash(c) {
		if stored := f.arena.lits(c); len(stored) == len(lits) && !slices.ContainsFunc(stored, isOther) {
			break
		}
	}
	return before, c
}

// compact adds the clauses anew, which leaves the deleted and the satisfied behind.
func (f *formula) compact() {
	old := f.arena
	f.arena, f.garbage, f.occurrences = newArena(len(old)), 0, nil
	clear(f.byHash)
	f.detachAll()
	for c := range old.clauses() {
		f.add(old.lits(c), old.used(c))
	}
}

func (f *formula) index(c ref) {
	for _, l := range f.arena.lits(c) {
		f.occurrences[l] = append(f.occurrences[l], c)
	}
}

// containing returns the clauses that hold l.
func (f *formula) containing(l lit) []ref {
	if f.occurrences == nil {
		f.occurrences = make([][]ref, f.literals())
		for c := range f.arena.clauses() {
			f.index(c)
		}
	}
	f.occurrences[l] = slices.DeleteFunc(f.occurrences[l], f.arena.isDeleted)
	return f.occurrences[l]
}
