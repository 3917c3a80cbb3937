package proof

// A clause of three or more literals is watched at its first two.
type watch struct {
	clause  ref
	blocker lit // the negation of another literal: while it is false, the clause holds
}

// A tier holds some of the watches. Each watch is in one tier, and changes it
// only when it is visited anyway.
type tier struct {
	watches [][]watch // by literal, visited when it becomes false
	visited int       // how much of the trail
}

// The tiers.
const (
	hot = iota
	cold
)

const (
	// hotSpan is for how many lemmas a clause is hot after it was added or used.
	hotSpan = 100
	// choices is how many literals compete for a watch.
	choices = 16
)

func (p *propagator) addWatch(l lit, w watch) {
	heat := cold
	if (p.now-p.arena.used(w.clause))&lastMoment < hotSpan {
		heat = hot
	}
	list := &p.tiers[heat].watches[l]
	*list = append(*list, w)
}

// visit looks at the clauses of a tier that watch a literal which has become false.
func (p *propagator) visit(heat int, falsified lit) (conflict bool) {
	list := &p.tiers[heat].watches[falsified]
	if len(p.places) < len(*list) {
		p.places = make([]int32, cap(*list))
	}
	places := p.unsatisfied(*list, p.unblocked(*list), falsified)
	// Backwards, since a watch that leaves is replaced by the last.
	for n := len(places) - 1; n >= 0 && !conflict; n-- {
		i := int(places[n])
		w := (*list)[i]
		if p.arena.isDeleted(w.clause) {
			*list = without(*list, i)
			continue
		}
		lits, other := p.arena.lits(w.clause), w.blocker.not()
		if k := p.replacement(lits); k > 0 {
			lits[0], lits[1], lits[k] = other, lits[k], falsified
			*list = without(*list, i)
			p.addWatch(lits[1], w)
			continue
		}
		if p.isTrue(other) { // an earlier clause of this list has implied it
			continue
		}
		p.arena.setUsed(w.clause, p.now)
		if heat == cold {
			*list = without(*list, i)
			p.addWatch(falsified, w)
		}
		conflict = p.isFalse(other)
		if !conflict {
			p.falsify(other.not())
		}
	}
	return conflict
}

// unblocked returns the places of the watches whose blocker is not false.
//
//go:noinline
func (p *propagator) unblocked(watches []watch) []int32 {
	values, places, n := p.assignment, p.places, 0
	for i, w := range watches {
		places[n] = int32(i)
		n += 1 - values.falseBit(w.blocker)
	}
	return places[:n]
}

// unsatisfied blocks the watches at places by their clause's other watched
// literal, and keeps the places where that is not true. With no branch in the
// loop, the processor fetches all those clauses at once.
func (p *propagator) unsatisfied(watches []watch, places []int32, falsified lit) []int32 {
	values, arena, n := p.assignment, p.arena, 0
	for _, i := range places {
		w := &watches[i]
		w.blocker = arena.otherWatched(w.clause, falsified).not()
		places[n] = i
		n += 1 - values.falseBit(w.blocker)
	}
	return places[:n]
}

// replacement returns the index of an unwatched literal that is not false, or
// 0. It prefers the one that was false longest ago, whose watch is likeliest to rest.
//
//go:noinline
func (a assignment) replacement(lits []lit) int {
	for start := 2; start < len(lits); start += choices {
		best := uint64(falseNow) << 32 // a moment, and below it an index
		for k, l := range lits[start:min(start+choices, len(lits))] {
			best = min(best, uint64(a[l])<<32|uint64(k))
		}
		if moment(best>>32) < falseNow {
			return start + int(uint32(best))
		}
	}
	return 0
}
