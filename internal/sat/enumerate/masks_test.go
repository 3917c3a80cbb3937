package enumerate

import (
	"math/rand/v2"
	"testing"

	"queens.test/queens.git/encode/cnf"
)

func TestMasksFindTheClauseThatTheFormulaDoes(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	for _, variables := range []int{1, 5, maskVariables, maskVariables + 1} {
		for range 50 {
			var f cnf.Formula
			var ms masks
			for range 20 {
				clause := make([]cnf.Lit, rng.IntN(9))
				for i := range clause {
					clause[i] = cnf.Lit((variables - rng.IntN(1+rng.IntN(variables))) * (1 - 2*rng.IntN(2)))
				}
				f.AddClause(clause...)
				m := make(cnf.Model, variables-1+rng.IntN(3)) // a solver's may be short or long
				for i := range m {
					m[i] = rng.IntN(2) == 0
				}
				if got, want := ms.falsified(&f, m), f.Falsified(m); got != want {
					t.Fatalf("%v falsifies clause %d, want %d", m, got, want)
				}
			}
		}
	}
}
