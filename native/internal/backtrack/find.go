package backtrack

import (
	"context"
	"math/rand/v2"
	"sync"

	"queens.test/queens.git/board"
	"queens.test/queens.git/native/internal/backtrack/frame"
	"queens.test/queens.git/native/internal/backtrack/grid"
	"queens.test/queens.git/native/internal/backtrack/sparse"
)

// minRepairSize is the number of queens from which a local search is quicker
// than the first steps of a complete one.
const minRepairSize = 33

// Find returns a solution of p, canonical or not, or nil if there is none. It
// is always the same one. The cheap ways come first, and "none" comes only from
// a matching or from a search that ran to its end.
func Find(ctx context.Context, p board.Problem, opts Options) (board.Solution, error) {
	f, err := frame.New(p)
	if f == nil || f.Unmatchable() {
		return nil, err
	}
	rng, steps := rand.New(rand.NewPCG(0, 0)), 4*int64(len(f.Rows))+1000
	repair := func(patience int64) board.Solution {
		if len(f.Rows) < minRepairSize {
			return nil
		}
		return f.Repair(ctx, rng, patience)
	}
	if s := repair(2 * steps); s != nil {
		return s, nil
	}
	// One bad early choice can trap a search for ages on a board full of
	// solutions. So it restarts in a new order, with a budget that doubles.
	for g := grid.New(f); ctx.Err() == nil; steps *= 2 {
		if s, ended := g.Probe(ctx, rng, steps); s != nil || ended {
			return s, nil
		}
		if s := repair(16 * steps); s != nil { // A step of the local search is far cheaper than one of the complete search.
			return s, nil
		}
		if b := sparse.New(g); b != nil {
			return findSparse(ctx, b, opts)
		}
	}
	return nil, ctx.Err()
}

// findSparse returns the solution from the earliest start of the first round that has any.
func findSparse(ctx context.Context, b *sparse.Board, opts Options) (board.Solution, error) {
	var mu sync.Mutex
	var found board.Solution
	var foundAt int
	ended := inRounds(ctx, b, newTeam(opts), roundBytes, func(s *searcher, w *sparse.Walker, start int, p sparse.Position) grid.Step {
		if p.Left() > 0 {
			return s.descendUnlessRefuted(ctx, w, p)
		}
		mu.Lock()
		defer mu.Unlock()
		if found == nil || start < foundAt {
			found, foundAt = w.Queens(p), start
		}
		return grid.Stop
	})
	if err := ctx.Err(); !ended && err != nil {
		return nil, err // an earlier start may have been cut short
	}
	return found, nil
}

// descendUnlessRefuted asks a kernel only whether p has a solution: which one
// it would find first depends on the kernel.
func (s *searcher) descendUnlessRefuted(ctx context.Context, w *sparse.Walker, p sparse.Position) grid.Step {
	if s.takesSparse(w, p) && s.kernel().Refutes(ctx, &s.block) {
		return grid.Skip
	}
	return grid.Descend
}
