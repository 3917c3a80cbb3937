package grid

import (
	"context"
	"math/rand/v2"
	"slices"

	"queens.test/queens.git/board"
)

// Probe searches below the present position in an order drawn from rng, for at
// most that many steps. Without a solution, it reports whether it ran to the
// end, which proves that there is none.
func (g *Grid) Probe(ctx context.Context, rng *rand.Rand, steps int64) (found board.Solution, ended bool) {
	ended = g.walk(func() Step {
		if g.Left() == 0 {
			found = slices.Clone(g.queens)
			return Stop
		}
		steps--
		if steps < 0 || ctx.Err() != nil {
			return Stop
		}
		return Descend
	}, rng)
	return found, ended
}
