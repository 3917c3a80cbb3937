package enumerate_test

import (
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
		job := enumerate.Job{Formula: &f, Layout: layout, NewSolver: func() sat.Solver { return gini.New() }, Threads: round % 3, OpenRows: round % 4}
		job.Meter = new(run.Meter)
		for queens, err := range job.Queens(t.Context()) {
			if got = append(got, key(queens)); err != nil {
				t.Fatal(err)
			}
		}
		slices.Sort(got)
		slices.Sort(want)
		if want = slices.Compact(want); !slices.Equal(got, want) {
			t.Fatalf("round %d: got %d assignments, want %d", round, len(got), len(want))
		}
		split += int(min(1, job.Meter.Stats().Parts-1))
	}
	if split < 10 {
		t.Errorf("only %d formulas were split", split)
	}
}
