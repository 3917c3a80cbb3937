package proof

import "slices"

// A moment counts lemmas, and wraps around. It only steers the search for a
// conflict: no verdict depends on it.
type moment = uint32

const (
	// falseNow stands for the moment of a literal that is false.
	falseNow   moment = 1 << 31
	lastMoment        = falseNow - 1
)

// An assignment has, by literal, falseNow or the last moment when it was false.
type assignment []moment

func (a assignment) isFalse(l lit) bool { return a[l] >= falseNow }
func (a assignment) isTrue(l lit) bool  { return a.isFalse(l.not()) }

// falseBit is isFalse as a number, for loops where a branch would be mispredicted.
func (a assignment) falseBit(l lit) int { return int(a[l] / falseNow) }

// A propagator does unit propagation. Most lemmas follow from binary clauses
// and from the few that their neighbours used, so it tries those first.
type propagator struct {
	assignment
	arena    arena
	now      moment
	trail    []lit   // the false literals; it has room for all, and one more
	binaries [][]lit // by literal: those that are false once it is
	implied  int     // how much of the trail binaries has seen
	tiers    [2]tier // the longer clauses: hot, then cold
	places   []int32 // scratch for visit
}

// grow makes room for so many literals.
func (p *propagator) grow(literals int) {
	p.assignment = extend(p.assignment, literals)
	p.trail = slices.Grow(p.trail, literals+1)
	p.binaries = extend(p.binaries, literals)
	for i := range p.tiers {
		p.tiers[i].watches = extend(p.tiers[i].watches, literals)
	}
}

func (p *propagator) falsify(l lit) {
	p.assignment[l] = falseNow
	p.trail = append(p.trail, l)
}

// backtrack returns to a length at which the trail was fully propagated.
func (p *propagator) backtrack(length int) {
	values, now := p.assignment, p.now
	for _, l := range p.trail[length:] {
		values[l] = now
	}
	p.trail = p.trail[:length]
	p.implied, p.tiers[hot].visited, p.tiers[cold].visited = length, length, length
}

// attach lets a clause propagate. Its first two literals are not false.
func (p *propagator) attach(c ref) {
	lits := p.arena.lits(c)
	for i, l := range lits[:2] {
		if len(lits) == 2 {
			p.binaries[l] = append(p.binaries[l], lits[1-i].not())
		} else {
			p.addWatch(l, watch{c, lits[1-i].not()})
		}
	}
}

// detach deletes a clause. Its watches go when they are next visited.
func (p *propagator) detach(c ref) {
	p.arena.setUsed(c, deleted)
	if lits := p.arena.lits(c); len(lits) == 2 {
		for i, l := range lits {
			p.binaries[l] = without(p.binaries[l], slices.Index(p.binaries[l], lits[1-i].not()))
		}
	}
}

func (p *propagator) detachAll() {
	for l := range p.binaries {
		p.binaries[l] = p.binaries[l][:0]
		for _, t := range p.tiers {
			t.watches[l] = t.watches[l][:0]
		}
	}
}

// without removes element i, and puts the last in its place.
func without[T any](s []T, i int) []T {
	s[i] = s[len(s)-1]
	return s[:len(s)-1]
}

// propagate reports whether it met a conflict.
func (p *propagator) propagate() (conflict bool) {
	for !conflict {
		switch length := len(p.trail); {
		case p.implied < length:
			conflict = p.followBinaries()
		case p.tiers[hot].visited < length:
			conflict = p.advance(hot)
		case p.tiers[cold].visited < length:
			conflict = p.advance(cold)
		default:
			return false
		}
	}
	return true
}

// followBinaries may leave both signs of a variable false, which is the conflict.
func (p *propagator) followBinaries() (conflict bool) {
	values, trail := p.assignment, p.trail
	for next := p.implied; next < len(trail) && !conflict; next++ {
		l := trail[next]
		conflict = values.isTrue(l)
		if !conflict && len(p.binaries[l]) > 0 {
			trail = values.falsifyAll(p.binaries[l], trail)
		}
	}
	p.trail, p.implied = trail, len(trail)
	return conflict
}

// falsifyAll writes each literal behind the trail, and keeps it there if it is
// new. Like the loops of visit, it needs the registers to itself.
//
//go:noinline
func (a assignment) falsifyAll(lits, trail []lit) []lit {
	length, room := len(trail), trail[:cap(trail)]
	for _, l := range lits {
		room[length] = l
		length += 1 - a.falseBit(l)
		a[l] = falseNow
	}
	return room[:length]
}

// advance visits the watches of a tier until one implies something.
func (p *propagator) advance(heat int) (conflict bool) {
	t, trail := &p.tiers[heat], p.trail
	for i, l := range trail[t.visited:] {
		if len(t.watches[l]) == 0 {
			continue
		}
		conflict = p.visit(heat, l)
		if conflict || len(p.trail) > len(trail) {
			t.visited += i + 1
			return conflict
		}
	}
	t.visited = len(trail)
	return false
}
