// Package conformance is the one suite that every engine and every solver has to pass.
package conformance

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/board"
	"queens.test/queens.git/compare"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/run"
)

// bruteForce lists the solutions by the rules alone, with no engine.
func bruteForce(p board.Problem, start board.Solution) (all []board.Solution) {
	if len(start) == p.Size() && p.Check(start) == nil {
		return []board.Solution{slices.Clone(start)}
	}
	for col := range p.Size() {
		if !slices.Contains(start, col) {
			all = append(all, bruteForce(p, append(start, col))...)
		}
	}
	return all
}

// Engine tests e on empty boards up to maxSize, and on that many random problems.
func Engine(t *testing.T, e compare.Engine, maxSize, random int) {
	problems := testkit.RandomProblems(t, 1, random, min(maxSize, 7))
	for n := 1; n <= maxSize; n++ {
		problems = append(problems, testkit.Empty(t, n))
	}
	for i, p := range problems {
		p = p.WithUnique(i < random && i%4 == 0)
		want := bruteForce(p, nil)
		testkit.SameBoards(t, p, testkit.Collect(t, e.Solutions(t.Context(), p)), want)
		if got := testkit.Collect(t, (run.Task{Problem: p, Goal: run.First}).Boards(t.Context(), e)); len(got) != min(1, len(want)) {
			t.Fatalf("%+v: the first solution is %v, of %d", p, got, len(want))
		}
		if counter, ok := e.(compare.Counter); ok {
			if got, err := counter.Count(t.Context(), p); err != nil || got.Int64() != int64(len(want)) {
				t.Fatalf("%+v: counted %v, %v; want %d", p, got, err, len(want))
			}
		}
	}

	// Stopping early must not look like the end of the list.
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var last error
	for _, last = range e.Solutions(ctx, testkit.Empty(t, 16)) {
		cancel()
	}
	if !errors.Is(last, context.Canceled) {
		t.Errorf("a cancelled listing ended with %v", last)
	}
}

// Solver tests solvers on random formulas that grow between calls. The clauses
// have repeated literals and tautologies, some variables are in none, and
// solving goes on after UNSAT.
func Solver(t *testing.T, newSolver func() backends.Solver, formulas int) {
	rng := rand.New(rand.NewPCG(1, 0))
	for range formulas {
		var f cnf.Formula
		solver := newSolver()
		for range 6 {
			for range 1 + rng.IntN(2) {
				if got, want := solver.NewVar(), f.NewVar(); got != want {
					t.Fatalf("the new variable is %d, want %d", got, want)
				}
			}
			for range 2 {
				for range rng.IntN(4) {
					clause := make([]cnf.Lit, 1+rng.IntN(4))
					for i := range clause {
						clause[i] = cnf.Lit((1 + rng.IntN(f.Variables())) * (1 - 2*rng.IntN(2)))
					}
					f.AddClause(clause...)
					if solver.AddClause(clause...); !slices.Equal(clause, f.Clause(f.Len()-1)) {
						t.Fatal("the solver changed the caller's clause")
					}
				}
				model, satisfiable, err := solver.Solve(t.Context())
				if err != nil || satisfiable != (testkit.Models(&f) != nil) || satisfiable && f.Falsified(model) >= 0 {
					t.Fatalf("%v: got %v, %v, %v", slices.Collect(f.Clauses()), model, satisfiable, err)
				}
			}
		}
	}
}
