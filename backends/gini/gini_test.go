package gini_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/backends/gini"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/dev/testkit"
)

func TestSolvingAgainAfterUnsatDoesNotEndTheProcess(t *testing.T) {
	s := gini.New()
	testkit.Formula(-1, 2, 0, -2, 0, 1, 0).CopyTo(s)
	for range 3 {
		if _, satisfiable, err := s.Solve(t.Context()); satisfiable || err != nil {
			t.Fatal(satisfiable, err)
		}
		s.AddClause(1, 2)
	}
}

func TestVariablesInNoClauseHaveValues(t *testing.T) {
	s := gini.New()
	for range 200 {
		s.NewVar()
	}
	s.AddClause(1)
	if model, _, err := s.Solve(t.Context()); err != nil || len(model) != 200 || !model[0] {
		t.Fatal(model, err)
	}
}

// pigeons returns a solver whose formula has a model only through its last
// variable, escape, which lets the first pigeon stay out.
func pigeons(holes int) (s backends.Solver, escape cnf.Lit) {
	s = gini.New()
	for range holes * (holes + 1) {
		s.NewVar()
	}
	escape = s.NewVar()
	for pigeon := range holes + 1 {
		var somewhere []cnf.Lit
		for hole := 1; hole <= holes; hole++ {
			somewhere = append(somewhere, cnf.Lit(pigeon*holes+hole))
			for other := range pigeon {
				s.AddClause(-cnf.Lit(pigeon*holes+hole), -cnf.Lit(other*holes+hole))
			}
		}
		if pigeon == 0 {
			somewhere = append(somewhere, escape)
		}
		s.AddClause(somewhere...)
	}
	return s, escape
}

// This search outlasts the first Try, whose deadline would end it without an answer.
func TestALongSearchEndsWithAnAnswer(t *testing.T) {
	s, escape := pigeons(8)
	if model, satisfiable, err := s.Solve(t.Context()); err != nil || !satisfiable || !model.Holds(escape) {
		t.Fatal(satisfiable, err)
	}
	s.AddClause(-escape)
	if _, satisfiable, err := s.Solve(t.Context()); satisfiable || err != nil {
		t.Fatal(satisfiable, err)
	}
}

func TestAStoppedSearchIsAnErrorAndNotUnsat(t *testing.T) {
	s, escape := pigeons(15)
	s.AddClause(-escape)
	for range 2 {
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		defer cancel()
		if _, _, err := s.Solve(ctx); !errors.Is(err, context.DeadlineExceeded) {
			t.Fatal(err)
		}
	}
}

func Example() {
	s := gini.New()
	a, b := s.NewVar(), s.NewVar()
	s.AddClause(a, b)
	s.AddClause(-a)
	fmt.Println(s.Solve(context.Background()))
	// Output: [false true] true <nil>
}

func TestARefutationMayFollowUnsatUnderAssumptions(t *testing.T) {
	s := gini.New().(backends.Assumer)
	testkit.Formula(1, 2, 0, 1, -2, 0, -1, 2, 0, -1, -2, 0).CopyTo(s)
	s.Assume(1)
	for range 3 {
		if _, satisfiable, err := s.Solve(t.Context()); satisfiable || err != nil {
			t.Fatal(satisfiable, err)
		}
	}
}

func TestAssumptionsLastThroughALongSearchAndNoLonger(t *testing.T) {
	solver, escape := pigeons(7)
	s := solver.(backends.Assumer)
	s.Assume(s.NewVar(), -escape)
	if _, satisfiable, err := s.Solve(t.Context()); satisfiable || err != nil || !slices.Equal(s.Failed(), []cnf.Lit{-escape}) {
		t.Fatal(satisfiable, err, s.Failed())
	}
	if _, satisfiable, err := s.Solve(t.Context()); !satisfiable {
		t.Fatal(err)
	}
}
