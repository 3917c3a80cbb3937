package backtrack

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/bits"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/native/internal/backtrack/grid"
)

// By Burnside's lemma, the number of classes is the mean number of solutions
// that a symmetry leaves unchanged. From size 2 up no mirror leaves any: a
// queen and its image would attack each other. That leaves the identity, which
// is the plain count, and the turns, which are small searches.

// Total returns the number of solutions of p, from the sum of the values of
// all pieces of its plan. It does not search.
func Total(p board.Problem, sum *big.Int) (*big.Int, error) {
	if sum == nil || sum.Sign() < 0 {
		return nil, errors.New("the sum of the pieces is missing or negative")
	}
	total, rest := new(big.Int).QuoRem(sum, big.NewInt(int64(divisor(p))), new(big.Int))
	if rest.Sign() != 0 {
		return nil, fmt.Errorf("a piece is wrong or missing: their sum, %v, is no multiple of the %d symmetries", sum, divisor(p))
	}
	return total, nil
}

// divisor returns the number of symmetries that the count of p is a mean over.
func divisor(p board.Problem) int {
	if !p.Unique() || p.Size() == 1 {
		return 1
	}
	return len(p.Symmetries())
}

// burnsideTerms returns the sum, over the turns among the symmetries of p, of
// the number of solutions that each leaves unchanged. g is a position that all
// solutions go through.
func burnsideTerms(ctx context.Context, p board.Problem, g *grid.Grid) (*big.Int, error) {
	group, sum := p.Symmetries(), new(big.Int)
	if !slices.Contains(group, board.HalfTurn) {
		return sum, nil
	}
	// What a quarter turn leaves unchanged, the other two turns do as well.
	quarterTurns, one, three := slices.Contains(group, board.QuarterTurn), big.NewInt(1), big.NewInt(3)
	add := func(s board.Solution) {
		if quarterTurns && unchangedByQuarterTurn(s) {
			sum.Add(sum, three)
		} else {
			sum.Add(sum, one)
		}
	}
	if !p.Classic() {
		halfTurnBoards(ctx, g, add)
	} else {
		emptyHalfTurnBoards(ctx, p.Size(), add)
	}
	return sum, ctx.Err()
}

func unchangedByQuarterTurn(s board.Solution) bool {
	for row, col := range s {
		if image := board.QuarterTurn.Square(len(s), board.Square{Row: row, Col: col}); s[image.Row] != image.Col {
			return false
		}
	}
	return true
}

// halfTurnBoards visits the solutions below g that a half turn leaves
// unchanged. The queens of g must be unchanged by it too.
func halfTurnBoards(ctx context.Context, g *grid.Grid, visit func(board.Solution)) {
	left := g.Left()
	if left == 0 {
		visit(g.Queens())
		return
	}
	for _, s := range g.AppendChoices(nil) {
		if ctx.Err() != nil {
			return
		}
		g.Place(s)
		if image := board.HalfTurn.Square(g.Size(), s); image == s {
			halfTurnBoards(ctx, g, visit)
		} else if g.Open(image) {
			g.Place(image)
			halfTurnBoards(ctx, g, visit)
		}
		g.Rewind(left)
	}
}

// emptyHalfTurnBoards is halfTurnBoards for the empty board of size n, where
// the count itself is so quick that this search must use bit masks to keep up.
// It fills the upper half from the middle outward.
func emptyHalfTurnBoards(ctx context.Context, n int, visit func(board.Solution)) {
	s := make(board.Solution, n)
	// Bit row+col marks a rising diagonal, and bit col-row+n-1 a falling one.
	var fill func(row int, cols, rising, falling uint64)
	fill = func(row int, cols, rising, falling uint64) {
		if row < 0 {
			visit(s)
			return
		}
		if row >= 4 && ctx.Err() != nil {
			return
		}
		opposite := n - 1 - row
		for open := (1<<n - 1) &^ (cols | rising>>row | falling>>opposite); open != 0; open &= open - 1 {
			col := bits.TrailingZeros64(open)
			image := n - 1 - col
			s[row], s[opposite] = col, image
			fill(row-1, cols|1<<col|1<<image, rising|1<<(row+col)|1<<(opposite+image), falling|1<<(col+opposite)|1<<(image+row))
		}
	}
	// A queen on a long diagonal attacks its image, unless both are the centre,
	// which an odd board must fill.
	var cols uint64
	if n%2 == 1 {
		s[n/2], cols = n/2, 1<<(n/2)
	}
	fill(n/2-1, cols, 1<<(n-1), 1<<(n-1))
}
