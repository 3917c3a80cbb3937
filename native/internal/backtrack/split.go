package backtrack

import (
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/native/internal/backtrack/grid"
	"queens.test/queens.git/native/internal/backtrack/kernel"
	"queens.test/queens.git/native/internal/backtrack/sparse"
)

// smallestSplit is the number of queens left at which a task is too quick to split.
const smallestSplit = 10

// split replaces tasks by their children, oldest first, until there are enough.
// It gives up where they die as fast as they branch. It leaves g as it was.
func split(g *grid.Grid, tasks []task, enough int) []task {
	left := g.Left()
	defer g.Rewind(left)
	var small []task
	var placed, choices []board.Square
	for budget := 2 * enough; budget > 0 && len(tasks) > 0 && len(small)+len(tasks) < enough; budget-- {
		parent := tasks[0]
		tasks = tasks[1:]
		if left-len(parent.queens) <= smallestSplit {
			small = append(small, parent)
			continue
		}
		// Neighbours in the queue share most of their queens.
		shared := 0
		for shared < min(len(placed), len(parent.queens)) && placed[shared] == parent.queens[shared] {
			shared++
		}
		g.Rewind(left - shared)
		for _, s := range parent.queens[shared:] {
			g.Place(s)
		}
		placed, choices = parent.queens, g.AppendChoices(choices[:0])
		for _, s := range choices {
			tasks = append(tasks, task{slices.Concat(parent.queens, []board.Square{s}), parent.weight})
		}
	}
	return append(tasks, small...)
}

// splitHard returns tasks that a search of b would go through anyway: its
// positions with at most so many queens left, for a number that makes enough.
func splitHard(b *sparse.Board) (tasks []task) {
	const enough = 512
	root, alive := b.Place(nil)
	if !alive {
		return nil
	}
	w, starts := b.NewWalker(), []sparse.Position{root}
	for left := root.Left() - 1; left >= kernel.MaxSize && len(starts) < enough; left-- {
		var next []sparse.Position
		for _, start := range starts {
			w.Walk(start, func(p sparse.Position) grid.Step {
				if p.Left() > left {
					return grid.Descend
				}
				next = append(next, p.Clone())
				return grid.Skip
			})
		}
		starts = next
	}
	for _, start := range starts {
		tasks = append(tasks, task{b.Placed(start), 1})
	}
	return tasks
}
