package boardfile

import (
	"slices"

	"queens.test/queens.git/board"
)

// A sketch is one board in the numbers of its file.
type sketch struct {
	line            int
	size            int // 0 if the notation does not show it
	numbering       numbering
	queens, blocked []board.Square
}

// A numbering says what the rows and columns of a sketch mean.
type numbering uint8

const (
	drawn      numbering = iota // from 0, as in package board
	zeroOrOne                   // from 0 or from 1: the file has to show which
	filesRanks                  // columns from 0, and rows from 1 at the bottom
)

// wholeOrigin returns the numbers of the first row and column, if the sketch
// has one queen in each of n rows and columns.
func (s sketch) wholeOrigin(n int) (origin board.Square, ok bool) {
	if len(s.queens) != n {
		return origin, false
	}
	rows, cols := make([]int, n), s.columns()
	for i, q := range s.queens {
		rows[i] = q.Row
	}
	return board.Square{Row: slices.Min(rows), Col: slices.Min(cols)}, isPermutation(rows) && isPermutation(cols)
}

// isPermutation reports whether numbers are 0 to n-1 or 1 to n, in any order.
func isPermutation(numbers []int) bool {
	first, seen := slices.Min(numbers), make([]bool, len(numbers))
	if first != 0 && first != 1 {
		return false
	}
	for _, number := range numbers {
		if number-first >= len(seen) || seen[number-first] {
			return false
		}
		seen[number-first] = true
	}
	return true
}

// edgeOrigin is wholeOrigin for some queens, of which one lies on the edge
// that only one way of counting has.
func (s sketch) edgeOrigin(n int) (origin board.Square, ok bool) {
	has := func(number int) bool {
		return slices.ContainsFunc(s.queens, func(q board.Square) bool { return q.Row == number || q.Col == number })
	}
	switch {
	case s.size != 0 && slices.Min(s.columns()) > 0 && has(n): // The rows of columns are not written.
		return board.Square{Col: 1}, true
	case !has(0) && has(n):
		return board.Square{Row: 1, Col: 1}, true
	}
	return origin, has(0)
}

// place returns the queens as they lie on a board of size n.
func (s sketch) place(n int, origin board.Square) []board.Square {
	queens := slices.Clone(s.queens)
	for i, q := range queens {
		switch s.numbering {
		case zeroOrOne:
			queens[i] = board.Square{Row: q.Row - origin.Row, Col: q.Col - origin.Col}
		case filesRanks:
			queens[i].Row = n - q.Row
		}
	}
	return queens
}

// drawing returns a drawn sketch as a problem.
func (s sketch) drawing() instance {
	return instance{n: s.size, isDrawn: true, Constraints: board.Constraints{Queens: s.queens, Blocked: s.blocked}}
}

// columns returns the column of each queen.
func (s sketch) columns() []int {
	cols := make([]int, len(s.queens))
	for i, q := range s.queens {
		cols[i] = q.Col
	}
	return cols
}
