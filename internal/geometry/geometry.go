// Package geometry numbers the lines of a board: its rows, its columns and its
// diagonals. Start at [Line].
//
// Three packages work the lines out for themselves, because each is a check on
// the others: board, whose rules judge every answer; the native route; and
// encode, whose formulas the audit judges with this package.
package geometry

import (
	"cmp"
	"fmt"

	"queens.test/queens.git/board"
)

// A Direction is one of the four ways in which a line runs.
type Direction int

// The directions. Range over Directions to visit all four.
const (
	Rows    Direction = iota
	Columns           // │
	Rising            // ╱, on which row+col is constant
	Falling           // ╲, on which row-col is constant
	Directions
)

// Lines returns the number of lines on a board of size n.
func Lines(n int) int { return 6*n - 2 }

// Line returns the number of the line through s in a direction. The rows are
// the lines 0 to n-1. The columns follow, and then the diagonals.
func Line(n int, d Direction, s board.Square) int {
	return [...]int{s.Row, n + s.Col, 2*n + s.Row + s.Col, 5*n - 2 + s.Row - s.Col}[d]
}

// Span returns the first line of a direction, and the one after its last.
func Span(n int, d Direction) (first, end int) {
	starts := [...]int{0, n, 2 * n, 4*n - 1, 6*n - 2}
	return starts[d], starts[d+1]
}

// DirectionOf returns the direction of a line.
func DirectionOf(n, line int) Direction {
	switch {
	case line < 2*n:
		return Direction(line / n)
	case line < 4*n-1:
		return Rising
	}
	return Falling
}

// Name returns a line's name in messages, such as "row 0" or "the rising diagonal row+col=3".
func Name(n, line int) string {
	switch DirectionOf(n, line) {
	case Rows:
		return fmt.Sprintf("row %d", line)
	case Columns:
		return fmt.Sprintf("column %d", line-n)
	case Rising:
		return fmt.Sprintf("the rising diagonal row+col=%d", line-2*n)
	}
	return fmt.Sprintf("the falling diagonal row-col=%d", line-(5*n-2))
}

// Shared returns the direction of the line that two different squares share,
// and whether they share one.
func Shared(a, b board.Square) (Direction, bool) {
	switch {
	case a.Row == b.Row:
		return Rows, true
	case a.Col == b.Col:
		return Columns, true
	case a.Row+a.Col == b.Row+b.Col:
		return Rising, true
	}
	return Falling, a.Row-a.Col == b.Row-b.Col
}

// Attack reports whether queens on a and b attack each other. No square attacks itself.
func Attack(a, b board.Square) bool {
	_, shared := Shared(a, b)
	return shared && a != b
}

// Attacked reports whether one of the queens attacks s.
func Attacked(s board.Square, queens []board.Square) bool {
	for _, queen := range queens {
		if Attack(s, queen) {
			return true
		}
	}
	return false
}

// RowByRow orders squares as text is read.
func RowByRow(a, b board.Square) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) }
