package proof

import (
	"iter"
	"math"
)

// A ref is the place of a clause in an arena. 0 is none.
type ref uint32

// The words that stand before a clause's literals.
const (
	sameHashWord = iota // the next clause in formula.byHash
	usedWord            // the moment when the clause was added or last propagated
	sizeWord
	headerWords
)

// deleted is in the usedWord of a clause that is gone.
const deleted = lastMoment + 1

// An arena holds clauses end to end, so that a visit to one costs a single
// cache miss, and the collector has no pointers to follow.
type arena []lit

func newArena(capacity int) arena { return make(arena, 1, 1+capacity) }

// fits reports whether a ref can reach the end of one more clause.
func (a arena) fits(length int) bool {
	return int64(len(a))+headerWords+int64(length) <= math.MaxUint32
}

func (a *arena) add(lits []lit, sameHash ref, used moment) ref {
	c := ref(len(*a))
	*a = append(*a, lit(sameHash), lit(used), lit(len(lits)))
	*a = append(*a, lits...)
	return c
}

func (a arena) lits(c ref) []lit {
	start := int(c) + headerWords
	return a[start : start+int(a[c+sizeWord])]
}

// otherWatched returns that of the first two literals which is not l.
func (a arena) otherWatched(c ref, l lit) lit { return a[c+headerWords] ^ a[c+headerWords+1] ^ l }

func (a arena) sameHash(c ref) ref         { return ref(a[c+sameHashWord]) }
func (a arena) setSameHash(c, next ref)    { a[c+sameHashWord] = lit(next) }
func (a arena) used(c ref) moment          { return moment(a[c+usedWord]) }
func (a arena) setUsed(c ref, used moment) { a[c+usedWord] = lit(used) }
func (a arena) isDeleted(c ref) bool       { return a.used(c) == deleted }

// clauses returns those that are not deleted.
func (a arena) clauses() iter.Seq[ref] {
	return func(yield func(ref) bool) {
		for c := ref(1); int(c) < len(a); c += headerWords + ref(a[c+sizeWord]) {
			if !a.isDeleted(c) && !yield(c) {
				return
			}
		}
	}
}
