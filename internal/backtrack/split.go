package backtrack

import (
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/backtrack/grid"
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
