package proof

import "context"

// implies reports whether a lemma is RUP: its negation propagates to a conflict.
func (f *formula) implies(lemma []lit) bool {
	if f.refuted {
		return true
	}
	defer f.backtrack(len(f.trail))
	f.now = (f.now + 1) & lastMoment
	return f.conflictsWithout(lemma, 0)
}

// isRAT reports whether every resolvent of a lemma on its first literal is
// RUP. The lemma itself is not.
func (f *formula) isRAT(ctx context.Context, lemma []lit) bool {
	if f.isFalse(lemma[0]) {
		return false // the resolvent with that unit clause is the lemma again
	}
	defer f.backtrack(len(f.trail))
	f.conflictsWithout(lemma, 0)
	assumed, opposite := len(f.trail), lemma[0].not()
	for _, c := range f.containing(opposite) {
		if ctx.Err() != nil || !f.conflictsWithout(f.arena.lits(c), opposite) {
			return false
		}
		f.backtrack(assumed)
	}
	return true
}

// conflictsWithout makes all lits but except false, and reports whether that
// ends in a conflict. The caller backtracks.
func (f *formula) conflictsWithout(lits []lit, except lit) bool {
	for _, l := range lits {
		switch {
		case l == except:
		case f.isTrue(l):
			return true
		case !f.isFalse(l):
			f.falsify(l)
		}
	}
	return f.propagate()
}
