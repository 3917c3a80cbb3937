// Package planted holds engines and solver programs with known faults, for
// tests to show that each is caught.
//
// [Engines] list wrong boards. [Solver] is the main function of a faulty solver
// program. An [Answerer] is a solver in this process, for a test to give its own fault.
package planted

import (
	"context"
	"iter"
	"slices"
	"time"

	"queens.test/queens.git/board"
	"queens.test/queens.git/native"
)

// An Engine passes the true list of solutions through its fault.
type Engine func([]board.Solution) []board.Solution

// Solutions lists what the fault leaves.
func (fault Engine) Solutions(ctx context.Context, p board.Problem) iter.Seq2[board.Solution, error] {
	return func(yield func(board.Solution, error) bool) {
		var all []board.Solution
		for s, err := range (native.Naive{}).Solutions(ctx, p) {
			if err != nil {
				yield(nil, err)
				return
			}
			all = append(all, s)
		}
		for _, s := range fault(all) {
			if !yield(s, nil) {
				return
			}
		}
	}
}

// Engines returns the faulty engines by name. Each needs two solutions to work on.
func Engines() map[string]Engine {
	return map[string]Engine{
		"drops":   func(all []board.Solution) []board.Solution { return all[1:] },
		"repeats": func(all []board.Solution) []board.Solution { return append(all, all[0]) },
		"swaps":   func(all []board.Solution) []board.Solution { return append(all[1:], all[1]) },
		"denies":  func([]board.Solution) []board.Solution { return nil },
		"invents": func(all []board.Solution) []board.Solution {
			return slices.Insert(all, 0, board.Solution(slices.Sorted(slices.Values(all[0]))))
		},
		"panics": func([]board.Solution) []board.Solution { panic("planted") },
		"hangs": func(all []board.Solution) []board.Solution {
			time.Sleep(time.Hour)
			return all
		},
	}
}
