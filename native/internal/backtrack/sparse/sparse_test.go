package sparse_test

import (
	"math/rand/v2"
	"testing"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/native"
	"queens.test/queens.git/native/internal/backtrack/frame"
	"queens.test/queens.git/native/internal/backtrack/grid"
	"queens.test/queens.git/native/internal/backtrack/sparse"
)

func layOut(p board.Problem) *sparse.Board {
	f, _ := frame.New(p)
	return sparse.New(grid.New(f))
}

func solutions(b *sparse.Board) (found []board.Solution) {
	if root, alive := b.Place(nil); alive {
		b.NewWalker().Walk(root, func(p sparse.Position) grid.Step {
			if p.Left() == 0 {
				found = append(found, b.Queens(p))
			}
			return grid.Descend
		})
	}
	return found
}

func TestWalkAgreesWithNaive(t *testing.T) {
	for _, p := range testkit.RandomProblems(t, 9, 300, 9) {
		if p.Conflict() == nil {
			testkit.SameBoards(t, p, solutions(layOut(p)), testkit.Collect(t, native.Naive{}.Solutions(t.Context(), p)))
		}
	}
}

// One row of each width moves the fields after it over every bit of a word,
// and at 63 fills a word by itself.
func TestLinesOfEveryWidth(t *testing.T) {
	const n = 66
	rng := rand.New(rand.NewPCG(1, 0))
	planted, _ := native.Engine{}.First(t.Context(), testkit.Empty(t, n))
	for width := 1; width <= 64; width++ {
		var c board.Constraints
		for row := range n {
			extra := 1
			if row == 1 {
				extra = width - 1
			}
			for _, offset := range rng.Perm(n - 1)[extra:] {
				c.Blocked = append(c.Blocked, board.Square{Row: row, Col: (planted[row] + 1 + offset) % n})
			}
		}
		p := testkit.Problem(t, n, c)
		f, _ := frame.New(p)
		g := grid.New(f)
		b := sparse.New(g)
		if (b == nil) != (width == 64) {
			t.Fatalf("width %d: got the board %v", width, b != nil)
		}
		if b == nil {
			continue
		}
		var want []board.Solution
		g.Walk(func() grid.Step {
			if g.Left() == 0 {
				want = append(want, append(board.Solution(nil), g.Queens()...))
			}
			return grid.Descend
		})
		testkit.SameBoards(t, p, solutions(b), want)
	}
}
