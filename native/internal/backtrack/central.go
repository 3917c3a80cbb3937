package backtrack

import (
	"slices"

	"queens.test/queens.git/board"
)

// centralTasks returns tasks that stand for all solutions of the empty board
// of size n, from 2 up, and visit about an eighth of them.
//
// The symmetries map two central rows and the same two columns onto each
// other. So every way to fill those four lines has up to eight images, each
// with as many solutions, and the smallest can stand for all. Central queens
// attack the most squares, which leaves the least to search.
func centralTasks(n int) []task {
	low, high := n/2-1, n-n/2
	var tasks []task
	var fill func(line int, queens []board.Square)
	fill = func(line int, queens []board.Square) {
		if line == 4 {
			if weight := classSize(n, queens); weight > 0 {
				tasks = append(tasks, task{slices.Clone(queens), weight})
			}
			return
		}
		place, isColumn := [...]int{low, high}[line%2], line >= 2
		if isColumn && (queens[0].Col == place || queens[1].Col == place) {
			fill(line+1, queens)
			return
		}
		for i := range n {
			s := board.Square{Row: place, Col: i}
			if isColumn {
				s = board.Square{Row: i, Col: place}
			}
			if !attacked(s, queens) {
				fill(line+1, append(queens, s))
			}
		}
	}
	fill(0, make([]board.Square, 0, 4))
	// Tasks with fewer queens are far larger, and must be split first.
	slices.SortStableFunc(tasks, func(a, b task) int { return len(a.queens) - len(b.queens) })
	return tasks
}

func attacked(s board.Square, queens []board.Square) bool {
	for _, q := range queens {
		if q.Row == s.Row || q.Col == s.Col || q.Row+q.Col == s.Row+s.Col || q.Row-q.Col == s.Row-s.Col {
			return true
		}
	}
	return false
}

var symmetries = board.Symmetries()

// classSize returns the number of different images of the queens on the
// central lines, or 0 unless they are the smallest of those.
func classSize(n int, queens []board.Square) int {
	own, unchanged := centralKey(n, queens, board.Identity), 1
	for _, symmetry := range symmetries[1:] {
		switch image := centralKey(n, queens, symmetry); {
		case image < own:
			return 0
		case image == own:
			unchanged++
		}
	}
	return len(symmetries) / unchanged
}

// centralKey identifies an image of the queens by their place on each central
// line, one byte a line.
func centralKey(n int, queens []board.Square, symmetry board.Symmetry) (key uint32) {
	low, high := n/2-1, n-n/2
	for _, q := range queens {
		s := symmetry.Square(n, q)
		switch s.Row {
		case low:
			key |= uint32(s.Col) << 24
		case high:
			key |= uint32(s.Col) << 16
		}
		switch s.Col {
		case low:
			key |= uint32(s.Row) << 8
		case high:
			key |= uint32(s.Row)
		}
	}
	return key
}
