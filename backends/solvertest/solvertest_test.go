package solvertest_test

import (
	"context"
	"errors"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/backends/gini"
	"queens.test/queens.git/backends/solvertest"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/dev/testkit"
)

// A faulty solver is gini without assumptions, and with one of its methods replaced.
type faulty struct {
	backends.Solver
	newVar func(backends.Solver) cnf.Lit
	add    func(backends.Solver, []cnf.Lit)
	answer func(cnf.Model, bool) (cnf.Model, bool, error)
}

func (f faulty) make() backends.Solver {
	f.Solver = gini.New()
	return f
}

func (f faulty) NewVar() cnf.Lit {
	if f.newVar != nil {
		return f.newVar(f.Solver)
	}
	return f.Solver.NewVar()
}

func (f faulty) AddClause(lits ...cnf.Lit) {
	if f.add != nil {
		f.add(f.Solver, lits)
		return
	}
	f.Solver.AddClause(lits...)
}

func (f faulty) Solve(ctx context.Context) (cnf.Model, bool, error) {
	m, satisfiable, err := f.Solver.Solve(ctx)
	if f.answer != nil && err == nil {
		return f.answer(m, satisfiable)
	}
	return m, satisfiable, err
}

func TestFaultsAreNamed(t *testing.T) {
	for want, solver := range map[string]faulty{
		"NewVar returned 0, not 1":   {newVar: func(s backends.Solver) cnf.Lit { return s.NewVar() - 1 }},
		"changed the caller's slice": {add: func(s backends.Solver, c []cnf.Lit) { slices.Sort(c); s.AddClause(c...) }},
		"falsifies the clause":       {answer: func(cnf.Model, bool) (cnf.Model, bool, error) { return nil, true, nil }},
		"no model was found":         {add: func(s backends.Solver, c []cnf.Lit) { s.AddClause(c[0]) }},
		"panic: planted":             {add: func(backends.Solver, []cnf.Lit) { panic("planted") }},
		"planted, in call 1":         {answer: func(cnf.Model, bool) (cnf.Model, bool, error) { return nil, false, errors.New("planted") }},
		"but there are 10":           {answer: func(m cnf.Model, ok bool) (cnf.Model, bool, error) { return m, ok && len(m) < 25, nil }},
	} {
		if err := solvertest.Check(t.Context(), solver.make); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestASolverNeedNotOfferAssumptions(t *testing.T) {
	if err := solvertest.Check(t.Context(), faulty{}.make); err != nil {
		t.Error(err)
	}
}

func TestAnEndedContextIsNoPass(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := solvertest.Check(ctx, gini.New); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestImportersGetNoneOfTheCommand(t *testing.T) {
	list, err := exec.Command(testkit.Program(t, "go"), "list", "-deps", ".").Output()
	if err != nil || !strings.Contains(string(list), "internal/fuzz/incremental") {
		t.Fatal(err, string(list))
	}
	for _, heavy := range []string{"cobra", "gonum", "tablewriter", "mpb", "gophersat", "internal/harness", "internal/report", "internal/dev"} {
		if strings.Contains(string(list), heavy) {
			t.Errorf("solvertest depends on %s", heavy)
		}
	}
}
