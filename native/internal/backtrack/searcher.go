package backtrack

import (
	"context"
	"math/big"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/native/internal/backtrack/grid"
	"queens.test/queens.git/native/internal/backtrack/kernel"
	"queens.test/queens.git/native/internal/backtrack/sparse"
)

// A searcher is one thread's means to finish a position, of a grid or of a
// sparse board. It hands over to a kernel wherever that pays.
type searcher struct {
	kernelName string
	lazyKernel *kernel.Kernel
	block      kernel.Block
	fruitful   bool // a listing has met a block with solutions
}

// kernel takes its memory when it is first used. Small problems never do.
func (s *searcher) kernel() *kernel.Kernel {
	if s.lazyKernel == nil {
		s.lazyKernel = kernel.New(s.kernelName)
	}
	return s.lazyKernel
}

// A tally is a number of solutions, or the error that ended their count.
type tally struct {
	sum, term big.Int
	err       error
}

// add enters the solutions below a position, and says where the walk goes on.
func (t *tally) add(found uint64, err error) grid.Step {
	t.err = err
	if err != nil {
		return grid.Stop
	}
	t.sum.Add(&t.sum, t.term.SetUint64(found))
	return grid.Skip
}

// countGrid counts the solutions below g.
func (s *searcher) countGrid(ctx context.Context, g *grid.Grid) (*big.Int, error) {
	var t tally
	g.Walk(func() grid.Step {
		switch {
		case g.Left() == 0 || ctx.Err() != nil:
			return t.add(1, ctx.Err())
		case s.takesGrid(g):
			return t.add(s.kernel().Count(ctx, &s.block))
		}
		return grid.Descend
	})
	return &t.sum, t.err
}

// countSparse counts the solutions below start.
func (s *searcher) countSparse(ctx context.Context, w *sparse.Walker, start sparse.Position) (*big.Int, error) {
	var t tally
	w.Walk(start, func(p sparse.Position) grid.Step {
		switch {
		case p.Left() == 0 || ctx.Err() != nil:
			return t.add(1, ctx.Err())
		case s.takesSparse(w, p):
			return t.add(s.kernel().Count(ctx, &s.block))
		}
		return grid.Descend
	})
	return &t.sum, t.err
}

// A keeper takes a solution for its own, and reports whether it wants more.
type keeper func(board.Solution) bool

// listGrid gives keep the solutions below g, in any order, and reports whether it ran to the end.
func (s *searcher) listGrid(ctx context.Context, g *grid.Grid, keep keeper) bool {
	return g.Walk(func() grid.Step {
		switch {
		case ctx.Err() != nil:
			return grid.Stop
		case g.Left() == 0:
			return skipIf(keep(slices.Clone(g.Queens())))
		case !s.takesGrid(g):
			return grid.Descend
		case g.Left() > kernel.MaxListSize:
			return s.skipIfBarren(ctx)
		}
		return skipIf(s.listBlock(ctx, g.Queens(), keep))
	})
}

// skipIfBarren tries to refute a block that is too large to list. Once one has
// had solutions, so will many, and asking would only double the work.
func (s *searcher) skipIfBarren(ctx context.Context) grid.Step {
	if !s.fruitful && s.kernel().Refutes(ctx, &s.block) {
		return grid.Skip
	}
	s.fruitful = true
	return grid.Descend
}

// listBlock gives keep each way to complete the queens by the block, and reports whether it ran to the end.
func (s *searcher) listBlock(ctx context.Context, queens board.Solution, keep keeper) bool {
	return s.kernel().List(ctx, &s.block, func(cols []uint8) bool {
		solution := make(board.Solution, len(queens))
		copy(solution, queens)
		for i, j := range cols {
			solution[s.block.Rows[i]] = s.block.Cols[j]
		}
		return keep(solution)
	})
}

func skipIf(more bool) grid.Step {
	if more {
		return grid.Skip
	}
	return grid.Stop
}
