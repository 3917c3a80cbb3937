package extend_test

import (
	"go/build"
	"math/rand/v2"
	"strings"
	"testing"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/sat/extend"
)

func TestAModelIsFoundExactlyIfThereIsOne(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	extended := 0
	for range 300 {
		var f cnf.Formula
		for range 8 {
			f.NewVar()
		}
		lit := func(v int) cnf.Lit { return cnf.Lit(v * (1 - 2*rng.IntN(2))) }
		for range 25 {
			f.AddClause(lit(1+rng.IntN(8)), lit(1+rng.IntN(8)), lit(1+rng.IntN(8)))
		}
		fixed := []cnf.Lit{lit(1), lit(2)}
		model, err := extend.New(&f).Model(t.Context(), fixed)
		if want := testkit.Models(&f, fixed[0] > 0, fixed[1] > 0); err != nil || (model != nil) != (want != nil) {
			t.Fatalf("got %v, %v; the models are %v", model, err, want)
		}
		if model == nil {
			continue
		}
		if extended++; f.Falsified(model) >= 0 || !model.Holds(fixed[0]) || !model.Holds(fixed[1]) {
			t.Fatalf("%v is no model with %v", model, fixed)
		}
	}
	if extended < 50 || extended > 250 {
		t.Errorf("%d of 300 were extended", extended)
	}
}

// "No model" is grounds for blame, so it must not be the unchecked word of a solver.
func TestNoSolverOnTrialIsAsked(t *testing.T) {
	pkg, err := build.ImportDir(".", 0)
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range pkg.Imports {
		if strings.Contains(path, "/backends") {
			t.Errorf("extend imports %s", path)
		}
	}
}
