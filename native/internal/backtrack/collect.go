package backtrack

import (
	"context"
	"math/bits"
	"slices"
	"sync"

	"queens.test/queens.git/board"
	"queens.test/queens.git/native/internal/backtrack/grid"
	"queens.test/queens.git/native/internal/backtrack/kernel"
	"queens.test/queens.git/native/internal/backtrack/sparse"
)

// A collection is all solutions below a position, in order, or else nothing.
type collection struct {
	solutions []board.Solution
	complete  bool
}

// collect gathers the solutions below g, unless there are more than few.
func collect(ctx context.Context, g *grid.Grid, team []*searcher, few int) collection {
	for _, s := range team {
		s.fruitful = false
	}
	var found []board.Solution
	keep := func(s board.Solution) bool {
		found = append(found, s)
		return len(found) <= few
	}
	var complete bool
	if b := hardBoard(g); b != nil {
		complete = listSparse(ctx, b, team, keep)
	} else {
		complete = team[0].listGrid(ctx, g, keep)
	}
	if !complete {
		return collection{}
	}
	return collection{slices.CompactFunc(sorted(found, g.AppendEmptyRows(nil), g.Size()), slices.Equal), true}
}

// listSparse gives keep the solutions of b, one at a time, in any order and
// perhaps more than once. It reports whether it ran to the end.
func listSparse(ctx context.Context, b *sparse.Board, team []*searcher, keep keeper) bool {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var mu sync.Mutex
	share := func(s board.Solution) bool {
		mu.Lock()
		defer mu.Unlock()
		more := keep(s)
		if !more {
			cancel()
		}
		return more
	}
	return inRounds(ctx, b, team, roundBytes, func(s *searcher, w *sparse.Walker, _ int, p sparse.Position) grid.Step {
		switch {
		case p.Left() == 0:
			return skipIf(share(w.Queens(p)))
		case !s.takesSparse(w, p):
			return grid.Descend
		case p.Left() > kernel.MaxListSize:
			return s.skipIfBarren(ctx)
		}
		return skipIf(s.listBlock(ctx, w.Queens(p), share))
	})
}

// sorted returns solutions of that size in order. They differ only in the given rows.
func sorted(solutions []board.Solution, rows []int, size int) []board.Solution {
	// Numbers sort far quicker than slices. Each holds as many rows as fit, and
	// below them the index of its solution.
	colBits, indexBits := bits.Len(uint(size)), bits.Len(uint(len(solutions)))
	fitting := rows[:min(len(rows), (64-indexBits)/colBits)]
	keys := make([]uint64, len(solutions))
	for i, s := range solutions {
		var key uint64
		for _, row := range fitting {
			key = key<<colBits | uint64(s[row])
		}
		keys[i] = key<<indexBits | uint64(i)
	}
	slices.Sort(keys)
	inOrder := make([]board.Solution, len(keys))
	for i, key := range keys {
		inOrder[i] = solutions[key&(1<<indexBits-1)]
	}
	for from, to := 0, 1; from < len(keys); to++ {
		if to < len(keys) && keys[to]>>indexBits == keys[from]>>indexBits {
			continue
		}
		if to > from+1 { // These solutions are equal in the rows that the key holds.
			slices.SortFunc(inOrder[from:to], slices.Compare)
		}
		from = to
	}
	return inOrder
}
