package gophersat_test

import (
	"context"
	"fmt"
	"sync"
	"testing"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/backends/gophersat"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/oracle"
)

func TestSolversInOneProcessDoNotCorruptEachOther(t *testing.T) {
	var all sync.WaitGroup
	for range 4 {
		all.Go(func() {
			for range 5 {
				count, err := oracle.Answer{Engine: backends.Engine{NewSolver: gophersat.New}, Problem: testkit.Empty(t, 8)}.Count(t.Context())
				if err != nil || count.Int64() != 92 {
					t.Error(count, err)
				}
			}
		})
	}
	all.Wait()
}

func TestClausesThatGophersatMishandles(t *testing.T) {
	for name, c := range map[string]struct {
		first, then []cnf.Lit
		satisfiable bool
	}{
		"repeated literals":     {[]cnf.Lit{1, 2, 0}, []cnf.Lit{1, 1, 1, 0, -1, 2, -1, 0}, true},
		"a tautology":           {[]cnf.Lit{1, 2, 0}, []cnf.Lit{1, -1, 0, -2, 0}, true},
		"undeclared variables":  {[]cnf.Lit{1, 2, 0}, []cnf.Lit{7, 9, 0, -7, 0}, true},
		"the model after UNSAT": {[]cnf.Lit{1, 2, 0}, []cnf.Lit{-1, 0, -2, 0, 1, 2, 0}, false},
		"clauses after UNSAT":   {[]cnf.Lit{1, 0, -1, 0}, []cnf.Lit{1, 2, 0}, false},
		"an empty clause":       {[]cnf.Lit{1, 2, 0}, []cnf.Lit{0}, false},
	} {
		s := gophersat.New()
		testkit.Formula(c.first...).CopyTo(s)
		if _, _, err := s.Solve(t.Context()); err != nil {
			t.Fatal(name, err)
		}
		for clause := range testkit.Formula(c.then...).Clauses() {
			s.AddClause(clause...)
		}
		model, satisfiable, err := s.Solve(t.Context())
		holds := model != nil && testkit.Formula(append(c.first, c.then...)...).Falsified(model) < 0
		if err != nil || satisfiable != c.satisfiable || holds != c.satisfiable || !satisfiable && model != nil {
			t.Errorf("%s: got %v, %v, %v", name, model, satisfiable, err)
		}
	}
}

func Example() {
	s := gophersat.New()
	a, b := s.NewVar(), s.NewVar()
	s.AddClause(a, b)
	s.AddClause(-a)
	fmt.Println(s.Solve(context.Background()))
	// Output: [false true] true <nil>
}
