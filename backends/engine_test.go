package backends_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/backends/gini"
	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/run"
)

// A spy is gini with a copy of its clauses, and a hook on its answers.
type spy struct {
	backends.Solver
	given  cnf.Formula
	answer func(*spy, cnf.Model) cnf.Model
}

func spying(answer func(*spy, cnf.Model) cnf.Model) func() backends.Solver {
	return func() backends.Solver { return &spy{Solver: gini.New(), answer: answer} }
}

func (s *spy) AddClause(lits ...cnf.Lit) {
	s.given.AddClause(lits...)
	s.Solver.AddClause(lits...)
}

func (s *spy) Solve(ctx context.Context) (cnf.Model, bool, error) {
	m, satisfiable, err := s.Solver.Solve(ctx)
	return s.answer(s, m), satisfiable, err
}

func TestFewSolutionsAreFoundOnTheWholeFormula(t *testing.T) {
	for _, p := range []board.Problem{
		testkit.Empty(t, 8),
		testkit.Problem(t, 11, board.Constraints{Queens: []board.Square{{Row: 0, Col: 0}}}), // 96 solutions, in 10 open rows
	} {
		size, _ := encode.Encoding{}.Size(p)
		engine := backends.Engine{NewSolver: spying(func(s *spy, m cnf.Model) cnf.Model {
			if int64(s.given.Len()) < size.Clauses {
				t.Errorf("the solver got %d of %d clauses", s.given.Len(), size.Clauses)
			}
			return m
		})}
		meter := new(run.Meter)
		ctx := meter.Lend(t.Context())
		if boards := testkit.Collect(t, engine.Solutions(ctx, p)); len(boards) < 92 || meter.Stats().Parts != 1 {
			t.Errorf("%d boards came from %d parts", len(boards), meter.Stats().Parts)
		}
	}
}

func TestPartsKeepEightOpenRows(t *testing.T) {
	var parts atomic.Int64
	engine := backends.Engine{Threads: 2, NewSolver: spying(func(s *spy, m cnf.Model) cnf.Model {
		// Without +cols, the clauses that hold no negation are the open rows.
		rows := 0
		for clause := range s.given.Clauses() {
			if len(clause) > 1 && slices.Min(clause) > 0 {
				rows++
			}
		}
		if rows < 8 {
			t.Errorf("a part has %d open rows", rows)
		}
		if m == nil {
			parts.Add(1)
		}
		return m
	})}
	meter := new(run.Meter)
	ctx := meter.Lend(t.Context())
	boards := testkit.Collect(t, engine.Solutions(ctx, testkit.Empty(t, 11)))
	if stats := meter.Stats(); len(boards) != 2680 || parts.Load() < 50 || stats.Parts < parts.Load() || stats.SplitTime == 0 {
		t.Errorf("%d boards, %d parts, %+v", len(boards), parts.Load(), stats)
	}
}

func TestOrderDoesNotDependOnThreads(t *testing.T) {
	list := func(threads int) []board.Solution {
		engine := backends.Engine{NewSolver: gini.New, Encoding: encode.Encoding{}.With(encode.Cols).Shuffled(1), Threads: threads}
		return testkit.Collect(t, engine.Solutions(t.Context(), testkit.Empty(t, 11)))
	}
	if one, five := list(1), list(5); len(one) != 2680 || !slices.EqualFunc(one, five, slices.Equal) {
		t.Errorf("one thread lists %d boards, and five list %d or another order", len(one), len(five))
	}
}

func TestFaultsEndTheListingWithAnError(t *testing.T) {
	var first cnf.Model
	huge, _ := encode.Parse("bitwise")
	for want, engine := range map[string]backends.Engine{
		"falsifies": {NewSolver: spying(func(_ *spy, m cnf.Model) cnf.Model { m[0] = !m[0]; return m })},
		"falsifies its clause \"-": {NewSolver: spying(func(_ *spy, m cnf.Model) cnf.Model { // for ever the same model
			if first == nil {
				first = m
			}
			return first
		})},
		"panic: planted": {NewSolver: spying(func(*spy, cnf.Model) cnf.Model { panic("planted") })},
		"share a row":    {NewSolver: gini.New, Encoding: encode.New("none", func(cnf.Sink, []cnf.Lit) {})},
		"compact has":    {NewSolver: gini.New, Encoding: huge, Memory: 1000},
		"no NewSolver":   {},
	} {
		var last error
		for _, last = range engine.Solutions(t.Context(), testkit.Empty(t, 4)) {
		}
		if last == nil || !strings.Contains(last.Error(), want) {
			t.Errorf("got %v, want %q", last, want)
		}
	}
}

func TestShufflingIsTimedApartFromEncoding(t *testing.T) {
	for _, encoding := range []encode.Encoding{{}, encode.Encoding{}.Shuffled(1)} {
		meter := new(run.Meter)
		ctx := meter.Lend(t.Context())
		for range (backends.Engine{NewSolver: gini.New, Encoding: encoding.With(encode.Cols)}).Solutions(ctx, testkit.Empty(t, 40)) {
			break
		}
		if _, shuffled := encoding.Seed(); (meter.Stats().ShuffleTime > 0) != shuffled || meter.Stats().EncodeTime <= 0 {
			t.Errorf("shuffled %v: %+v", shuffled, meter.Stats())
		}
	}
}

func Example() {
	p, _ := board.New(6, board.Constraints{Unique: true})
	engine := backends.Engine{NewSolver: gini.New}
	for s, err := range engine.Solutions(context.Background(), p) {
		fmt.Println(s, err)
	}
	// Output: 1 3 5 0 2 4 <nil>
}
