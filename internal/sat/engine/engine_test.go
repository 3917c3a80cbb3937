package engine_test

import (
	"errors"
	"runtime"
	"testing"

	"queens.test/queens.git/backends/gini"
	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat"
	"queens.test/queens.git/internal/sat/engine"
	"queens.test/queens.git/internal/sat/enumerate"
	"queens.test/queens.git/native"
)

func build(t *testing.T, spec string, p board.Problem) (engine.Built, error) {
	t.Helper()
	e, err := encode.Parse(spec)
	if err != nil {
		t.Fatal(err)
	}
	return engine.Encoded{Encoding: e}.Build(t.Context(), p)
}

func boards(t *testing.T, b engine.Built) []board.Solution {
	job := enumerate.Job{Formula: b.Formula, Layout: b.Layout, NewSolver: func() sat.Solver { return gini.New() }}
	return testkit.Collect(t, run.Sequence(func(each func(board.Solution) error) error { return job.Boards(t.Context(), each) }))
}

func TestAFormulaOfTheEmptyBoardServesAnyProblem(t *testing.T) {
	for i, p := range testkit.RandomProblems(t, 3, 60, 7) {
		p = p.WithUnique(false)
		empty, err := build(t, []string{"sequential", "log", "order"}[i%3], testkit.Empty(t, p.Size()))
		if err != nil {
			t.Fatal(err)
		}
		clauses := empty.Formula.Len()
		b, err := empty.Shuffled(1).Constrained(p)
		if err != nil || b.Stats.Clauses != int64(b.Formula.Len()) {
			t.Fatalf("%+v: %+v, %v", p, b.Stats, err)
		}
		testkit.SameBoards(t, p, boards(t, b.Shuffled(2)), testkit.Collect(t, native.Naive{}.Solutions(t.Context(), p)))
		if empty.Formula.Len() != clauses {
			t.Fatal("the original has changed")
		}
	}
}

func TestConstraintsThatTheMapCannotMeet(t *testing.T) {
	only := []board.Square{{}}
	for name, c := range map[string]struct {
		terms       map[board.Square][]cnf.Lit
		constraints board.Constraints
	}{
		"a given queen without a term": {nil, board.Constraints{Queens: only}},
		"a blocked square always full": {map[board.Square][]cnf.Lit{{}: {}}, board.Constraints{Blocked: only}},
	} {
		layout, err := encode.MappedLayout(testkit.Empty(t, 1), c.terms)
		if err != nil {
			t.Fatal(err)
		}
		b, err := engine.Built{Formula: new(cnf.Formula), Layout: layout}.Constrained(testkit.Problem(t, 1, c.constraints))
		if err != nil || len(testkit.Models(b.Formula)) > 0 {
			t.Errorf("%s: the formula has a model, or %v", name, err)
		}
	}
}

func TestSymmetryBreakingIsNotMixedWithConstraints(t *testing.T) {
	blocked := testkit.Problem(t, 5, board.Constraints{Blocked: []board.Square{{}}})
	for spec, p := range map[string]board.Problem{"pairwise+unique": blocked, "pairwise": blocked.WithUnique(true)} {
		b, _ := build(t, spec, testkit.Empty(t, 5))
		if _, err := b.Constrained(p); !errors.Is(err, errors.ErrUnsupported) {
			t.Errorf("%s: got %v", spec, err)
		}
	}
}

func TestAHopelessFormulaIsRefusedInLittleMemory(t *testing.T) {
	p := testkit.Problem(t, encode.MaxSize, board.Constraints{Queens: []board.Square{{}}})
	for _, spec := range []string{"compact+prune+unique", "log+cols"} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := build(t, spec, p)
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; err == nil || run.Of(err).Verdict != run.OutOfMemory || allocated > 100<<20 {
			t.Errorf("%s: %v, after %d MiB", spec, err, allocated>>20)
		}
	}
}
