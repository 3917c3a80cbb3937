package proof

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// A textbook checks DRAT by its definition, with no regard for speed.
type textbook struct{ clauses [][]int32 }

// propagate returns the literals that the clauses imply with those of start,
// and whether there is a conflict.
func (b *textbook) propagate(start []int32) (holds map[int32]bool, conflict bool) {
	holds = make(map[int32]bool)
	for _, l := range start {
		holds[l], conflict = true, conflict || holds[-l]
	}
	for known := -1; known < len(holds) && !conflict; {
		known = len(holds)
		for _, clause := range b.clauses {
			open := notFalse(clause, holds)
			conflict = conflict || len(open) == 0
			if len(open) == 1 {
				holds[open[0]] = true
			}
		}
	}
	return holds, conflict
}

// notFalse returns the first two such literals.
func notFalse(clause []int32, holds map[int32]bool) []int32 {
	open := make([]int32, 0, 2)
	for _, l := range clause {
		if len(open) < 2 && !holds[-l] && !slices.Contains(open, l) {
			open = append(open, l)
		}
	}
	return open
}

func negated(clause []int32) (lits []int32) {
	for _, l := range clause {
		lits = append(lits, -l)
	}
	return lits
}

func resolvent(clause, other []int32, pivot int32) []int32 {
	return slices.Concat(clause, slices.DeleteFunc(slices.Clone(other), func(l int32) bool { return l == -pivot }))
}

func asSet(clause []int32) []int32 { return slices.Compact(slices.Sorted(slices.Values(clause))) }

func (b *textbook) isRUP(lemma []int32) bool {
	_, conflict := b.propagate(negated(lemma))
	return conflict
}

func (b *textbook) isRAT(lemma []int32) bool {
	for _, other := range b.clauses {
		if slices.Contains(other, -lemma[0]) && !b.isRUP(resolvent(lemma, other, lemma[0])) {
			return false
		}
	}
	return true
}

// add leaves out a tautology, and keeps what the clauses imply as unit clauses.
func (b *textbook) add(clause []int32) {
	if slices.ContainsFunc(clause, func(l int32) bool { return slices.Contains(clause, -l) }) {
		return
	}
	b.clauses = append(b.clauses, asSet(clause))
	holds, _ := b.propagate(nil)
	for l := range holds {
		if b.find([]int32{l}) < 0 {
			b.clauses = append(b.clauses, []int32{l})
		}
	}
}

func (b *textbook) find(set []int32) int {
	return slices.IndexFunc(b.clauses, func(c []int32) bool { return slices.Equal(c, set) })
}

// take applies a step if it is right.
func (b *textbook) take(s step) (right, isRAT bool) {
	if s.deletes {
		if i := b.find(asSet(s.lits)); i >= 0 && len(b.clauses[i]) > 1 {
			b.clauses = slices.Delete(b.clauses, i, i+1)
		}
		return true, false
	}
	isRAT = !b.isRUP(s.lits)
	if isRAT && (len(s.lits) == 0 || !b.isRAT(s.lits)) {
		return false, false
	}
	b.add(s.lits)
	return true, isRAT
}

// propose returns a step that is right, or nearly so, given the clauses that have been seen.
func propose(rng *rand.Rand, seen [][]int32, variables int) step {
	pick := func() []int32 { return slices.Clone(seen[len(seen)-1-rng.IntN(min(len(seen), 150))]) }
	clause := pick()
	rng.Shuffle(len(clause), func(i, j int) { clause[i], clause[j] = clause[j], clause[i] })
	switch kind := rng.IntN(10); {
	case kind < 3:
		return step{deletes: true, lits: clause}
	case kind < 4:
		return step{lits: randomClause(rng, 1+rng.IntN(4), variables+4)}
	case kind < 5 && len(clause) > 1:
		return step{lits: clause[1:]}
	}
	for range 20 {
		if other := pick(); slices.Contains(other, -clause[0]) && len(clause) > 1 {
			clause = resolvent(slices.DeleteFunc(slices.Clone(clause), func(l int32) bool { return l == clause[0] }), other, clause[0])
			break
		}
	}
	return step{lits: append(asSet(clause), clause[0])}
}

// A rejected step changes nothing, so the two go on side by side after it, for
// long enough that clauses grow cold and the arena is compacted.
func TestEveryStepIsJudgedAsByTheTextbook(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	outcomes := map[[2]bool]int{}
	for round := range 16 {
		variables := 10 + 3*round
		var book textbook
		var seen [][]int32
		fast := &dratChecker{formula: newFormula()}
		for range 2*variables + rng.IntN(variables) {
			clause := randomClause(rng, []int{2, 3, 3, 3, 4}[rng.IntN(5)], variables)
			if rng.IntN(20) == 0 { // longer than the choices for a watch
				for _, v := range rng.Perm(variables)[:variables*2/3] {
					clause = append(clause, int32(v+1))
				}
				clause = clause[len(clause)-variables*2/3:]
			}
			seen = append(seen, clause)
			book.add(clause)
			fast.assume(clause)
		}
		for n := 0; n < 400 && !book.isRUP(nil); n++ {
			s := propose(rng, seen, variables)
			right, isRAT := book.take(s)
			var stats Stats
			fast.in = newScanner(strings.NewReader(asBinary([]step{s})), true)
			if _, err := fast.next(t.Context(), &stats); (err == nil) != right || (stats.RAT == 1) != isRAT {
				t.Fatalf("round %d, step %d, %v: got %v and %+v, but right is %t and RAT %t", round, n, s, err, stats, right, isRAT)
			}
			if !s.deletes {
				outcomes[[2]bool{right, isRAT}]++
			}
			if right && !s.deletes {
				seen = append(seen, s.lits)
			}
		}
		if fast.isRefuted() != book.isRUP(nil) {
			t.Fatalf("round %d: refuted is %t", round, fast.isRefuted())
		}
	}
	if min(outcomes[[2]bool{true, true}], outcomes[[2]bool{true, false}], outcomes[[2]bool{}]) < 100 {
		t.Errorf("the steps are one-sided: %v", outcomes)
	}
}
