package board

import (
	"strconv"
	"strings"
)

// A Solution holds the column of the queen in each row. It is only a claim
// until [Problem.Check] accepts it. Use [slices.Compare] for the lexicographic order.
type Solution []int

// String returns the columns separated by spaces, such as "1 3 0 2".
func (s Solution) String() string {
	var text []byte
	for row, col := range s {
		if row > 0 {
			text = append(text, ' ')
		}
		text = strconv.AppendInt(text, int64(col), 10)
	}
	return string(text)
}

// Queens returns the squares that hold a queen, from top to bottom.
func (s Solution) Queens() []Square {
	queens := make([]Square, len(s))
	for row, col := range s {
		queens[row] = Square{row, col}
	}
	return queens
}

// Rows draws the board as one string a row, with 'Q' for a queen and '.' for
// an empty square.
func (s Solution) Rows() []string {
	rows := make([]string, len(s))
	for row, col := range s {
		rows[row] = strings.Repeat(".", len(s))
		if col >= 0 && col < len(s) {
			rows[row] = rows[row][:col] + "Q" + rows[row][col+1:]
		}
	}
	return rows
}
