package testkit

import (
	"iter"
	"math/rand/v2"
	"slices"
	"testing"

	"queens.test/queens.git/board"
)

// RandomProblems returns count problems of sizes 1 to maxSize, the same for
// the same seed. They mix all kinds of constraint; some contradict themselves,
// and a third keep a symmetry.
func RandomProblems(t testing.TB, seed uint64, count, maxSize int) []board.Problem {
	t.Helper()
	rng := rand.New(rand.NewPCG(seed, 0))
	problems := make([]board.Problem, count)
	for i := range problems {
		n := 1 + max(rng.IntN(maxSize), rng.IntN(maxSize))
		symmetry := board.Identity
		if rng.IntN(3) == 0 {
			symmetry = board.Symmetries()[1+rng.IntN(7)]
		}
		squares := func(count int) (all []board.Square) {
			for range count {
				s := board.Square{Row: rng.IntN(n), Col: rng.IntN(n)}
				for range 4 {
					all = append(all, s)
					s = symmetry.Square(n, s)
				}
			}
			return all
		}
		c := board.Constraints{Queens: squares(max(0, rng.IntN(5)-2)), Blocked: squares(rng.IntN(n + 1))}
		if symmetry == board.Identity {
			for range rng.IntN(3) {
				c.Excluded = append(c.Excluded, board.Diagonal{Direction: board.Direction(rng.IntN(2)), Index: rng.IntN(2*n - 1)})
			}
		}
		problems[i] = Problem(t, n, c)
	}
	return problems
}

// Collect returns the boards of a sequence that must end without an error.
func Collect(t testing.TB, solutions iter.Seq2[board.Solution, error]) []board.Solution {
	t.Helper()
	var all []board.Solution
	for s, err := range solutions {
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, s)
	}
	return all
}

// SameBoards fails the test unless got and want hold the same boards equally often.
func SameBoards(t testing.TB, p board.Problem, got, want []board.Solution) {
	t.Helper()
	got = slices.SortedFunc(slices.Values(got), slices.Compare)
	want = slices.SortedFunc(slices.Values(want), slices.Compare)
	if !slices.EqualFunc(got, want, slices.Equal) {
		t.Fatalf("size %d, %+v: got %d boards %.300q, want %d boards %.300q",
			p.Size(), p.Constraints(), len(got), got[:min(9, len(got))], len(want), want[:min(9, len(want))])
	}
}
