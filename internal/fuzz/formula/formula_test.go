package formula

import (
	"math/rand/v2"
	"strings"
	"testing"

	"queens.test/queens.git/encode/cnf"
)

// everyAssignment counts as plainly as can be.
func everyAssignment(f Formula) int64 {
	shown := 1<<f.Variables - 1
	if len(f.Onto) > 0 {
		shown = 0
	}
	for _, v := range f.Onto {
		shown |= 1 << (v - 1)
	}
	seen := map[int]bool{}
	for values := range 1 << f.Variables {
		model := make(cnf.Model, f.Variables)
		for i := range model {
			model[i] = values>>i&1 == 1
		}
		if f.SatisfiedBy(model) {
			seen[values&shown] = true
		}
	}
	return int64(len(seen))
}

func TestCountAgreesWithEveryAssignment(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		f := Formula{Variables: 1 + rng.IntN(9)}
		for range rng.IntN(14) {
			var clause Clause
			for range 1 + rng.IntN(4) {
				clause = append(clause, cnf.Lit((1+rng.IntN(f.Variables))*(1-2*rng.IntN(2))))
			}
			f.AddClause(clause...)
		}
		for _, v := range f.All() {
			if len(f.Clauses)%2 == 0 && rng.IntN(2) == 0 {
				f.Onto = append(f.Onto, v)
			}
		}
		want := everyAssignment(f)
		for _, same := range []Formula{f, f.Shuffled(rng), f.Tidy()} {
			if got, err := same.Count(t.Context()); err != nil || got.Int64() != want {
				t.Fatalf("got %v, %v; want %d for\n%s", got, err, want, same.DIMACS())
			}
		}
	}
}

func TestReadKeepsOnlyAFaultlessSpelling(t *testing.T) {
	for text, kept := range map[string]bool{
		"p cnf 3 1\n1 -2 0\n":  false, // it is plain
		"p cnf 3 1\n1\n-2 0\n": true,
		"p cnf 3 7\n1\n-2 0\n": false,
	} {
		f, _, err := Read(t.Context(), "f", strings.NewReader(text))
		if err != nil || f.Size() != (Size{1, 2, 3, len(f.Text)}) || (f.Text != nil) != kept {
			t.Errorf("%q: got %+v, %v", text, f, err)
		}
	}
}
