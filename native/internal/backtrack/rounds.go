package backtrack

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"queens.test/queens.git/native/internal/backtrack/grid"
	"queens.test/queens.git/native/internal/backtrack/sparse"
)

// A visitor says where the walk from the start with that index goes from p.
// Several threads call it, each with its own searcher and walker.
type visitor func(s *searcher, w *sparse.Walker, start int, p sparse.Position) grid.Step

const (
	firstBudget = 128      // steps, taken before any thread is started
	roundBytes  = 32 << 20 // bounds the memory of the starts of a round
)

// inRounds visits the positions of b on a thread for each searcher, and
// reports whether it ran to the end.
//
// A round walks from each of its starts for a budget of steps. The branches
// that are left over are the starts of the next, which has a larger budget. So
// no early choice can trap the search, as with restarts. Only where the
// branches would not fit in memory is their start walked from again, and then
// visit sees positions twice.
//
// The rounds depend on the board alone. If a visit stops a walk, its round is
// the last, and of that round the walks from earlier starts still use their budget.
func inRounds(ctx context.Context, b *sparse.Board, team []*searcher, memory int, visit visitor) bool {
	root, alive := b.Place(nil)
	if !alive {
		return true
	}
	for starts, budget := []sparse.Position{root}, firstBudget; len(starts) > 0; budget = 2*budget + len(starts) {
		r := round{
			starts: starts, leftOver: make([][]sparse.Position, len(starts)), visit: visit,
			budget: budget, mostLeftOver: memory / root.Bytes() / len(starts),
		}
		r.stoppedAt.Store(int64(len(starts)))
		var group sync.WaitGroup
		for i := 1; i < min(len(team), len(starts)); i++ {
			group.Go(func() { r.work(ctx, team[i], b.NewWalker()) })
		}
		r.work(ctx, team[0], b.NewWalker())
		group.Wait()
		if r.stoppedAt.Load() < int64(len(starts)) {
			return false
		}
		starts = slices.Concat(r.leftOver...)
	}
	return true
}

type round struct {
	starts   []sparse.Position
	leftOver [][]sparse.Position // by start
	visit    visitor

	budget, mostLeftOver int // for each start

	stoppedAt atomic.Int64 // the first start whose walk was stopped
	_         [64]byte     // each step reads the one, so keep it off the other's cache line
	next      atomic.Int64
}

func (r *round) work(ctx context.Context, s *searcher, w *sparse.Walker) {
	for i := r.next.Add(1) - 1; i < r.stoppedAt.Load(); i = r.next.Add(1) - 1 {
		steps := r.budget
		var leftOver []sparse.Position
		ended := w.Walk(r.starts[i], func(p sparse.Position) grid.Step {
			if ctx.Err() != nil || r.stoppedAt.Load() < i {
				return grid.Stop
			}
			steps--
			if steps < 0 {
				leftOver = append(leftOver, p.Clone())
				return grid.Skip
			}
			return r.visit(s, w, int(i), p)
		})
		if !ended {
			r.stopAt(i)
		}
		// The branches nearest to the start differ most from what has just failed.
		slices.Reverse(leftOver)
		if len(leftOver) > r.mostLeftOver {
			leftOver = r.starts[i : i+1]
		}
		r.leftOver[i] = leftOver
	}
}

func (r *round) stopAt(start int64) {
	for first := r.stoppedAt.Load(); start < first; first = r.stoppedAt.Load() {
		r.stoppedAt.CompareAndSwap(first, start)
	}
}

// newTeam returns a searcher for each thread.
func newTeam(opts Options) []*searcher {
	team := make([]*searcher, opts.threads())
	for i := range team {
		team[i] = &searcher{kernelName: opts.Kernel}
	}
	return team
}
