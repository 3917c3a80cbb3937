package enumerate_test

import (
	"context"
	"iter"
	"math/rand/v2"
	"slices"
	"testing"

	"queens.test/queens.git/backends/gini"
	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat"
	"queens.test/queens.git/internal/sat/enumerate"
)

func randomLits(rng *rand.Rand, count, variables int) []cnf.Lit {
	lits := make([]cnf.Lit, count)
	for i := range lits {
		lits[i] = cnf.Lit((1 + rng.IntN(variables)) * (1 - 2*rng.IntN(2)))
	}
	return lits
}

// newSolver returns gini, whose assumptions are hidden in some rounds.
func newSolver(round int) func() sat.Solver {
	if round%5 < 2 {
		return func() sat.Solver { return struct{ sat.Solver }{gini.New()} }
	}
	return func() sat.Solver { return gini.New() }
}

// Random terms overlap, repeat a literal, contradict themselves, and use
// variables that no clause has.
func TestAnyMapShowsEachPlacementOnce(t *testing.T) {
	const variables = 12
	rng := rand.New(rand.NewPCG(2, 0))
	key := func(queens []board.Square) (bits int) {
		for _, q := range queens {
			bits += 1 << (4*q.Row + q.Col)
		}
		return bits
	}
	split, merged := 0, 0
	for round := range 40 {
		terms := make(map[board.Square][]cnf.Lit)
		for range 30 {
			terms[board.Square{Row: rng.IntN(4), Col: rng.IntN(4)}] = randomLits(rng, (3+rng.IntN(12))/4, variables)
		}
		layout, err := encode.MappedLayout(testkit.Empty(t, 4), terms)
		if err != nil {
			t.Fatal(err)
		}
		var f, declared cnf.Formula
		for range variables {
			declared.NewVar()
		}
		for range 6 {
			clause := randomLits(rng, 3, variables-1)
			f.AddClause(clause...)
			declared.AddClause(clause...)
		}
		var got, want []int
		for _, m := range testkit.Models(&declared) {
			want = append(want, key(layout.Queens(m)))
		}
		job := enumerate.Job{Formula: &f, Layout: layout, NewSolver: newSolver(round), Threads: round % 3, OpenRows: round % 4, Meter: new(run.Meter)}
		for queens, err := range job.Queens(t.Context()) {
			got = append(got, key(queens))
			if err != nil {
				t.Fatal(err)
			}
		}
		merged += len(want) - len(got)
		slices.Sort(got)
		slices.Sort(want)
		want = slices.Compact(want)
		if !slices.Equal(got, want) {
			t.Fatalf("round %d: got %d placements, want %d", round, len(got), len(want))
		}
		split += int(min(1, job.Meter.Stats().Parts-1))
	}
	if split < 10 || merged == 0 {
		t.Errorf("%d formulas were split, and %d models shared a placement", split, merged)
	}
}

// A scripted solver gives its models in turn, whatever the clauses.
type scripted struct {
	cnf.Formula
	models []cnf.Model
}

func (s *scripted) Solve(context.Context) (cnf.Model, bool, error) {
	if len(s.models) == 0 {
		return nil, false, nil
	}
	m := s.models[0]
	s.models = s.models[1:]
	return m, true, nil
}

type scriptedLister struct{ scripted }

func (*scriptedLister) Projects() bool { return true }

func (s *scriptedLister) Models(context.Context, []cnf.Lit) iter.Seq2[cnf.Model, error] {
	return func(yield func(cnf.Model, error) bool) {
		for _, m := range s.models {
			if !yield(m, nil) {
				return
			}
		}
	}
}

func TestOnlyARepeatedModelIsBlamed(t *testing.T) {
	a, b := board.Square{Row: 0, Col: 0}, board.Square{Row: 0, Col: 1}
	c := board.Square{Row: 1, Col: 0}
	for name, test := range map[string]struct {
		terms  map[board.Square][]cnf.Lit
		models []cnf.Model
		boards int
		wrong  bool
	}{
		"a repeat":                   {map[board.Square][]cnf.Lit{a: {1}, c: {2}}, []cnf.Model{{true, true}, {true, true}}, 2, true},
		"a repeat but for auxiliary": {map[board.Square][]cnf.Lit{a: {1}, c: {2}}, []cnf.Model{{true, true}, {true, true, true}}, 2, true},
		"a repeat by terms":          {map[board.Square][]cnf.Lit{a: {1, 2}, c: {1}}, []cnf.Model{{true, true}, {true, true}}, 1, true},
		"two models of one board":    {map[board.Square][]cnf.Lit{a: {1}, b: {2, 3}, c: {1}}, []cnf.Model{{true, false, true}, {true, true, false}}, 1, false},
	} {
		layout, err := encode.MappedLayout(testkit.Empty(t, 2), test.terms)
		if err != nil {
			t.Fatal(err)
		}
		for _, solver := range []sat.Solver{&scripted{models: test.models}, &scriptedLister{scripted{models: test.models}}} {
			boards := 0
			job := enumerate.Job{Formula: testkit.Formula(1, 3, 0), Layout: layout, NewSolver: func() sat.Solver { return solver }}
			err := job.Boards(t.Context(), func(board.Solution) error {
				boards++
				return nil
			})
			if boards != test.boards || (err != nil) != test.wrong || test.wrong && run.Of(err).Verdict != run.Wrong {
				t.Errorf("%s, %T: %d boards and %v", name, solver, boards, err)
			}
		}
	}
}
