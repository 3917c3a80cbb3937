package reduce

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/oracle"
	"queens.test/queens.git/internal/sat/formula"
)

// reduced runs a search, in which no formula may be larger than the one before.
func reduced(t *testing.T, f formula.Formula, holds func(formula.Formula) bool) formula.Formula {
	last := f.Size()
	s := Search{
		Rand:  rand.New(rand.NewPCG(1, 1)),
		Guide: func(formula.Formula) cnf.Model { return cnf.Model{} },
		Holds: func(g formula.Formula) bool {
			if last.Less(g.Size()) || len(g.Clauses) == 0 || g.HasEmptyClause() {
				t.Fatalf("after %v came\n%s", last, g.DIMACS())
			}
			if !holds(g) {
				return false
			}
			last = g.Size()
			return true
		},
	}
	return s.Run(t.Context(), f)
}

func TestReductionEndsAtTheSmallest(t *testing.T) {
	var chain formula.Formula
	for v := cnf.Lit(1); v < 60; v++ {
		chain.AddClause(-v, v+1)
		chain.AddClause(v, v+1, v+100)
	}
	chain.AddClause(1)
	chain.AddClause(-60)
	unsatisfiable := func(f formula.Formula) bool {
		truth, _ := oracle.Solve(t.Context(), f)
		return !truth.Satisfiable
	}
	hasWideClause := func(f formula.Formula) bool {
		return slices.ContainsFunc(f.Clauses, func(c formula.Clause) bool { return len(c) == 3 })
	}
	for want, holds := range map[formula.Size]func(formula.Formula) bool{
		{Clauses: 2, Literals: 2, Variables: 1}:  unsatisfiable,
		{Clauses: 1, Literals: 3, Variables: 3}:  hasWideClause,
		{Clauses: 1, Literals: 1, Variables: 71}: func(f formula.Formula) bool { return f.Variables > 70 },
	} {
		if got := reduced(t, chain, holds); got.Size() != want {
			t.Errorf("want %+v, got\n%s", want, got.DIMACS())
		}
	}
}

func TestASpellingThatMattersIsKept(t *testing.T) {
	f, _, err := formula.Read(t.Context(), "f", strings.NewReader("c x\np cnf 3 4\n1 2 0\n1 0 2 0\n-3\n1 0\n"))
	if err != nil {
		t.Fatal(err)
	}
	got := reduced(t, f, func(f formula.Formula) bool { return strings.Contains(string(f.DIMACS()), " 0 2") })
	if string(got.Text) != "p cnf 3 2\n1 0 2 0\n" {
		t.Errorf("got\n%s", got.Text)
	}
}

func TestALongChainIsShortenedInFewCalls(t *testing.T) {
	chain := formula.New(formula.Clause{1}, formula.Clause{-10_000})
	for v := cnf.Lit(1); v < 10_000; v++ {
		chain.AddClause(-v, v+1)
	}
	calls := 0
	s := Search{
		Rand:  rand.New(rand.NewPCG(1, 1)),
		Guide: func(formula.Formula) cnf.Model { return nil },
		Holds: func(f formula.Formula) bool {
			calls++
			truth, _ := oracle.Solve(t.Context(), f)
			return calls < 500 && !truth.Satisfiable && len(f.Clauses) > 12
		},
	}
	if got := s.Run(t.Context(), chain); len(got.Clauses) > 20 {
		t.Errorf("%d clauses are left", len(got.Clauses))
	}
}
