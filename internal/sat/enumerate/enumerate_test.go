package enumerate_test

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/backends/gini"
	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat"
	"queens.test/queens.git/internal/sat/enumerate"
)

// Random clauses allow no queen and several in a row, and boards inside other boards.
func TestPartsCoverAnyFormulaWithoutOverlap(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	layout, err := encode.NewLayout(testkit.Empty(t, 4), nil)
	if err != nil {
		t.Fatal(err)
	}
	key := func(queens []board.Square) (bits int) {
		for _, q := range queens {
			bits += 1 << (4*q.Row + q.Col)
		}
		return bits
	}
	split := 0
	for round := range 30 {
		var f cnf.Formula
		for range 18 { // two are auxiliary
			f.NewVar()
		}
		for range 26 {
			clause := make([]cnf.Lit, 2+rng.IntN(3))
			for i := range clause {
				clause[i] = cnf.Lit((1 + rng.IntN(18)) * (1 - 2*rng.IntN(2)))
			}
			f.AddClause(clause...)
		}
		if round%2 == 1 { // rows are guarded, but may be empty
			f.Reset()
			for a := cnf.Lit(1); a <= 16; a++ {
				for b := a + 1; b <= (a+3)/4*4; b++ {
					f.AddClause(-a, -b)
				}
			}
			f.AddClause(cnf.Lit(1+rng.IntN(16)), -cnf.Lit(1+rng.IntN(16)))
		}
		var got, want []int
		for _, m := range testkit.Models(&f) {
			want = append(want, key(layout.Queens(m)))
		}
		job := enumerate.Job{Formula: &f, Layout: layout, NewSolver: newSolver(round), Threads: round % 3, OpenRows: round % 4}
		job.Meter = new(run.Meter)
		for queens, err := range job.Queens(t.Context()) {
			got = append(got, key(queens))
			if err != nil {
				t.Fatal(err)
			}
		}
		slices.Sort(got)
		slices.Sort(want)
		want = slices.Compact(want)
		if !slices.Equal(got, want) {
			t.Fatalf("round %d: got %d assignments, want %d", round, len(got), len(want))
		}
		split += int(min(1, job.Meter.Stats().Parts-1))
	}
	if split < 10 {
		t.Errorf("only %d formulas were split", split)
	}
}

// A counted solver has pairwise's parts, whose positive clauses are their open rows.
type counted struct {
	backends.Assumer
	rows     int
	assuming bool
	started  func(openRows int, assuming bool)
}

func (c *counted) AddClause(lits ...cnf.Lit) {
	if c.started != nil && slices.Min(lits) > 0 {
		c.rows++
	}
	c.Assumer.AddClause(lits...)
}

func (c *counted) Assume(lits ...cnf.Lit) {
	c.assuming = true
	c.Assumer.Assume(lits...)
}

func (c *counted) Solve(ctx context.Context) (cnf.Model, bool, error) {
	if c.started != nil {
		c.started(c.rows, c.assuming)
		c.started = nil
	}
	return c.Assumer.Solve(ctx)
}

func TestTheSolverIsLeftEightRows(t *testing.T) {
	var f cnf.Formula
	layout, err := encode.Encoding{}.Encode(&f, testkit.Empty(t, 11))
	if err != nil {
		t.Fatal(err)
	}
	fewest, assumed := 11, 0
	started := func(openRows int, assuming bool) {
		if assuming {
			openRows, assumed = openRows-1, assumed+1
		}
		fewest = min(fewest, openRows)
	}
	job := enumerate.Job{Formula: &f, Layout: layout, NewSolver: func() sat.Solver {
		return &counted{Assumer: gini.New().(backends.Assumer), started: started}
	}}
	boards := testkit.Collect(t, run.Sequence(func(each func(board.Solution) error) error { return job.Boards(t.Context(), each) }))
	if want, _ := testkit.Published(t, 11); int64(len(boards)) != want || fewest != 8 || assumed == 0 {
		t.Errorf("%d boards, with as few as %d open rows, and assumptions in %d parts", len(boards), fewest, assumed)
	}
}
