package tally

import (
	"cmp"
	"context"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/tally/grid"
	"queens.test/queens.git/internal/tally/kernel"
)

// List calls yield with each solution of p, canonical or not, in lexicographic
// order, until yield returns false. The slices belong to yield.
func List(ctx context.Context, p board.Problem, opts Options, yield func(board.Solution) bool) error {
	if err := cmp.Or(opts.Check(), CheckSize(p), ctx.Err()); err != nil {
		return err
	}
	g, err := grid.New(p)
	if g == nil {
		return err
	}
	stopped := false
	l := lister{grid: g, yield: func(s board.Solution) bool {
		if ctx.Err() != nil {
			return false
		}
		stopped = !yield(s)
		return !stopped
	}}
	if l.list(ctx) || stopped {
		return nil
	}
	return ctx.Err()
}

// A lister's methods report whether they ran to the end.
type lister struct {
	grid   *grid.Grid
	kernel kernel.Lister
	yield  func(board.Solution) bool
}

// few is the most solutions that are collected and sorted at once.
const few = 1024

// list yields the solutions below the present position.
//
// Going row by row gives the order for free, but is lost on a hard board.
// Taking the tightest line first is quick, but gives any order. So where that
// finds few solutions they are sorted, and only where there are many is the
// top row filled.
func (l *lister) list(ctx context.Context) bool {
	g := l.grid
	if suitsKernel(g) {
		return l.listBlock(ctx, func(s board.Solution) bool { return l.yield(slices.Clone(s)) })
	}
	rows := g.AppendEmptyRows(nil)
	if found, all := l.collect(ctx, rows); all {
		slices.SortFunc(found, slices.Compare)
		for _, cols := range found {
			s := slices.Clone(g.Queens())
			for i, row := range rows {
				s[row] = cols[i]
			}
			if !l.yield(s) {
				return false
			}
		}
		return true
	}
	if ctx.Err() != nil {
		return false
	}
	for _, s := range g.AppendRow(nil, rows[0]) {
		g.Place(s)
		if !l.list(ctx) {
			return false
		}
		g.Undo()
	}
	return true
}

// collect returns the columns that each solution has in the given rows, unless
// there are more than a few.
func (l *lister) collect(ctx context.Context, rows []int) (found [][]int, all bool) {
	keep := func(s board.Solution) bool {
		cols := make([]int, len(rows))
		for i, row := range rows {
			cols[i] = s[row]
		}
		found = append(found, cols)
		return len(found) <= few
	}
	all = l.grid.Walk(func() grid.Step {
		if ctx.Err() != nil || l.grid.Left() == 0 && !keep(l.grid.Queens()) {
			return grid.Stop
		}
		return grid.Descend
	})
	return found, all
}

// listBlock lends yield each solution below a position that suits the kernel.
func (l *lister) listBlock(ctx context.Context, yield func(board.Solution) bool) bool {
	b, s := topDownBlock(l.grid), slices.Clone(l.grid.Queens())
	return l.kernel.List(ctx, &b, func(ranks []uint8) bool {
		for i, rank := range ranks {
			s[b.Rows[i]] = b.Cols[rank]
		}
		return yield(s)
	})
}
