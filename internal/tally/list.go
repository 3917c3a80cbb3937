package tally

import (
	"context"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/tally/grid"
)

// List calls yield with each solution of p, canonical or not, in lexicographic
// order, until yield returns false.
func List(ctx context.Context, p board.Problem, opts Options, yield func(board.Solution) bool) error {
	if err := opts.Check(); err != nil {
		return err
	}
	if err := CheckSize(p); err != nil {
		return err
	}
	g, err := grid.New(p)
	if g == nil {
		return err
	}
	var list func() bool
	list = func() bool {
		var found []board.Solution
		few := g.Walk(func() grid.Step {
			if g.Left() == 0 {
				found = append(found, slices.Clone(g.Queens()))
			}
			if err = ctx.Err(); err != nil || len(found) > 1000 {
				return grid.Stop
			}
			return grid.Descend
		})
		if err != nil {
			return false
		}
		if few {
			slices.SortFunc(found, slices.Compare)
			return !slices.ContainsFunc(found, func(s board.Solution) bool { return !yield(s) })
		}
		for _, s := range g.AppendRow(nil, g.EmptyRows()[0]) {
			g.Place(s)
			if !list() {
				return false
			}
			g.Undo()
		}
		return true
	}
	list()
	return err
}
