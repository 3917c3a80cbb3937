package native

import (
	"context"
	"iter"
	"slices"

	"queens.test/queens.git/board"
)

// Naive is the textbook backtracker. It is slow, and plain enough to trust by
// reading: the check on everything faster.
type Naive struct{}

// Solutions yields the solutions of p as [Engine.Solutions] does.
func (Naive) Solutions(ctx context.Context, p board.Problem) iter.Seq2[board.Solution, error] {
	return func(yield func(board.Solution, error) bool) {
		if err := checkNaive(p); err != nil {
			yield(nil, err)
			return
		}
		given := p.Constraints().Queens
		var queens board.Solution

		// extend tries each square of the next row, and reports whether to go on.
		var extend func() bool
		extend = func() bool {
			if len(queens) == p.Size() {
				if p.Unique() && !slices.Equal(queens, p.Canonical(queens)) {
					return true
				}
				return yield(slices.Clone(queens), nil)
			}
			for col := range p.Size() {
				if err := ctx.Err(); err != nil {
					yield(nil, err)
					return false
				}
				s := board.Square{Row: len(queens), Col: col}
				if attacked(s, queens) || p.Forbids(s) || displaces(s, given) {
					continue
				}
				queens = append(queens, col)
				if !extend() {
					return false
				}
				queens = queens[:s.Row]
			}
			return true
		}
		extend()
	}
}

// attacked reports whether a queen in the rows above s attacks it.
func attacked(s board.Square, above board.Solution) bool {
	for row, col := range above {
		if attacks(board.Square{Row: row, Col: col}, s) {
			return true
		}
	}
	return false
}

// displaces reports whether a queen on s would leave no place for a given one.
func displaces(s board.Square, given []board.Square) bool {
	for _, queen := range given {
		if queen != s && attacks(queen, s) {
			return true
		}
	}
	return false
}

func attacks(a, b board.Square) bool {
	rows, cols := a.Row-b.Row, a.Col-b.Col
	return rows == 0 || cols == 0 || rows == cols || rows == -cols
}
