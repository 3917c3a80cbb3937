package oracle_test

import (
	"math/rand/v2"
	"testing"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/oracle"
	"queens.test/queens.git/internal/sat/formula"
)

// everyAssignment counts as plainly as can be.
func everyAssignment(f formula.Formula) int64 {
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

func TestSolveAndCountAgreeWithEveryAssignment(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		f := formula.Formula{Variables: 1 + rng.IntN(9)}
		for range rng.IntN(14) {
			var clause formula.Clause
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
		for _, same := range []formula.Formula{f, f.Shuffled(rng), f.Tidy()} {
			if got, err := oracle.Count(t.Context(), same); err != nil || got.Count.Int64() != want {
				t.Fatalf("counted %v, %v; want %d for\n%s", got.Count, err, want, same.DIMACS())
			}
			got, err := oracle.Solve(t.Context(), same)
			if err != nil || got.Satisfiable != (want > 0) || got.Satisfiable && !same.SatisfiedBy(got.Model) {
				t.Fatalf("got %+v, %v; want %d models for\n%s", got, err, want, same.DIMACS())
			}
		}
	}
}

func TestTheEmptyFormulaHasAModel(t *testing.T) {
	if got, err := oracle.Solve(t.Context(), formula.Formula{}); err != nil || !got.Satisfiable {
		t.Errorf("got %+v, %v", got, err)
	}
}
