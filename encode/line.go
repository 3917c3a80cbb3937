package encode

import "queens.test/queens.git/board"

// A lineKind is a kind of line that may have an at-most-one of its own.
type lineKind uint8

const (
	rows lineKind = iota
	columns
	diagonals
	lineKinds
)

// A line is a row, a column or a diagonal.
type line struct {
	kind                lineKind
	start               board.Square
	down, right, length int
}

func (l line) square(i int) board.Square {
	return board.Square{Row: l.start.Row + i*l.down, Col: l.start.Col + i*l.right}
}

// allLines lists the lines of a board in the order of their clauses.
func allLines(n int) []line {
	lines := make([]line, 0, 6*n)
	for i := range n {
		lines = append(lines, line{rows, board.Square{Row: i}, 0, 1, n})
	}
	for i := range n {
		lines = append(lines, line{columns, board.Square{Col: i}, 1, 0, n})
	}
	for i := 1 - n; i < n; i++ {
		lines = append(lines, line{diagonals, board.Square{Row: max(0, i), Col: n - 1 + min(0, i)}, 1, -1, n - max(i, -i)})
	}
	for i := 1 - n; i < n; i++ {
		lines = append(lines, line{diagonals, board.Square{Row: max(0, i), Col: max(0, -i)}, 1, 1, n - max(i, -i)})
	}
	return lines
}
