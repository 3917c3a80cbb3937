package proof

import "context"

// implies reports whether a lemma is RUP: its negation propagates to a conflict.
func (f *formula) implies(lemma []lit) bool {
	defer f.backtrack(len(f.trail))
	return f.refuted || f.conflictsWithout(lemma, 0)
}

// isRAT reports whether every resolvent of a lemma on its first literal is RUP.
func (f *formula) isRAT(ctx context.Context, lemma []lit) bool {
	defer f.backtrack(len(f.trail))
	if f.conflictsWithout(lemma, 0) {
		return true
	}
	assumed, opposite := len(f.trail), lemma[0].not()
	for _, c := range f.containing(opposite) {
		if ctx.Err() != nil || !f.conflictsWithout(c.lits, opposite) {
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
		case f.isTrue[l]:
			return true
		case !f.isTrue[l.not()]:
			f.assign(l.not())
		}
	}
	return f.propagate(false)
}
