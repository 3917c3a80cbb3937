package grid

import (
	"context"
	"math/rand/v2"
	"slices"

	"queens.test/queens.git/board"
)

// Find returns a solution below the present position, always the same one, or
// nil if there is none.
//
// One bad early choice can trap a search for ages on a board full of
// solutions. So Find restarts in a new order, with a budget that doubles until
// a walk finds a solution or runs to its end.
func (g *Grid) Find(ctx context.Context) (found board.Solution, err error) {
	rng := rand.New(rand.NewPCG(0, 0))
	for budget := 4*int64(g.Left()) + 1000; ; budget *= 2 {
		steps := budget
		ended := g.walk(func() Step {
			if g.Left() == 0 {
				found = slices.Clone(g.queens)
				return Stop
			}
			steps--
			if err = ctx.Err(); err != nil || steps < 0 {
				return Stop
			}
			return Descend
		}, rng)
		if ended || found != nil || err != nil {
			return found, err
		}
	}
}
