package cnf

import (
	"iter"
	"math/rand/v2"
	"slices"
)

// A Formula is a [Sink] that keeps its clauses in memory. The zero Formula is
// empty and ready to use.
type Formula struct {
	variables Lit
	lits      []Lit
	ends      []uint32 // where each clause ends in lits
}

// NewVar declares the next variable.
func (f *Formula) NewVar() Lit {
	f.variables++
	return f.variables
}

// AddClause appends a clause, and declares any variable of it that is new.
func (f *Formula) AddClause(lits ...Lit) {
	for _, l := range lits {
		f.variables = max(f.variables, l.Var())
		f.lits = append(f.lits, l)
	}
	f.ends = append(f.ends, uint32(len(f.lits)))
}

// Variables returns the number of variables, used or not.
func (f *Formula) Variables() int { return int(f.variables) }

// Len returns the number of clauses.
func (f *Formula) Len() int { return len(f.ends) }

// Clause returns clause i, counting from 0. The caller must not change it.
func (f *Formula) Clause(i int) []Lit {
	var start uint32
	if i > 0 {
		start = f.ends[i-1]
	}
	return f.lits[start:f.ends[i]:f.ends[i]]
}

// Clauses returns the clauses in order. The caller must not change them.
func (f *Formula) Clauses() iter.Seq[[]Lit] {
	return func(yield func([]Lit) bool) {
		var start uint32
		for _, end := range f.ends {
			if !yield(f.lits[start:end:end]) {
				return
			}
			start = end
		}
	}
}

// Reset empties f, and keeps its memory for the next formula.
func (f *Formula) Reset() { *f = Formula{lits: f.lits[:0], ends: f.ends[:0]} }

// CopyTo sends f to a sink that has no variables yet.
func (f *Formula) CopyTo(s Sink) {
	for range f.variables {
		s.NewVar()
	}
	for clause := range f.Clauses() {
		s.AddClause(clause...)
	}
}

// Falsified returns the index of the first clause that m leaves false, or -1
// if m satisfies f.
func (f *Formula) Falsified(m Model) int {
	// A table for the literals leaves the loop no branch that depends on the model.
	var small [512]uint8
	holds := append(small[:0], make([]uint8, 2*f.variables+1)...)
	for v := Lit(1); v <= f.variables; v++ {
		if m.Holds(v) {
			holds[f.variables+v] = 1
		} else {
			holds[f.variables-v] = 1
		}
	}
	var start uint32
	for i, end := range f.ends {
		var satisfied uint8
		for _, l := range f.lits[start:end] {
			satisfied |= holds[f.variables+l]
		}
		start = end
		if satisfied == 0 {
			return i
		}
	}
	return -1
}

// ShuffleTo is CopyTo with the variables, clauses and literals permuted and
// the signs flipped at random, the same way for the same seed. Element v-1 of
// the result is the literal that variable v has become.
func (f *Formula) ShuffleTo(s Sink, seed uint64) []Lit {
	rng := rand.New(rand.NewPCG(seed, 0))
	renamed := make([]Lit, f.variables)
	for i := range renamed {
		renamed[i] = s.NewVar() * Lit(1-2*rng.IntN(2))
	}
	shuffle(rng, renamed)
	var clause []Lit
	for _, i := range rng.Perm(f.Len()) {
		clause = slices.Grow(clause[:0], len(f.Clause(i)))
		for _, l := range f.Clause(i) {
			clause = append(clause, renamed[l.Var()-1]*(l/l.Var()))
		}
		shuffle(rng, clause)
		s.AddClause(clause...)
	}
	return renamed
}

func shuffle(rng *rand.Rand, lits []Lit) {
	rng.Shuffle(len(lits), func(i, j int) { lits[i], lits[j] = lits[j], lits[i] })
}
