package board

import (
	"cmp"
	"fmt"
	"iter"
)

// A Square is a place on the board.
type Square struct {
	Row int `json:"row"`
	Col int `json:"col"`
}

// String returns the square as "(row,col)".
func (s Square) String() string { return fmt.Sprintf("(%d,%d)", s.Row, s.Col) }

func (s Square) on(n int) bool { return s.Row >= 0 && s.Row < n && s.Col >= 0 && s.Col < n }

func (s Square) diagonal(d Direction, n int) Diagonal {
	if d == Rising {
		return Diagonal{Rising, s.Row + s.Col}
	}
	return Diagonal{Falling, s.Row - s.Col + n - 1}
}

func compareSquares(a, b Square) int {
	return cmp.Or(cmp.Compare(a.Row, b.Row), cmp.Compare(a.Col, b.Col))
}

// A Direction is the way a diagonal runs, read from left to right.
type Direction uint8

// The directions, numbered as in CSPLib's problem 79.
const (
	Falling Direction = iota // ╲, the squares with row-col+n-1 == Index
	Rising                   // ╱, the squares with row+col == Index
)

// A Diagonal is a whole diagonal. On a board of size n, Index runs from 0 to 2n-2.
type Diagonal struct {
	Direction Direction `json:"direction"`
	Index     int       `json:"index"`
}

// String returns the diagonal as, for example, "rising diagonal 3".
func (d Diagonal) String() string {
	switch d.Direction {
	case Falling:
		return fmt.Sprintf("falling diagonal %d", d.Index)
	case Rising:
		return fmt.Sprintf("rising diagonal %d", d.Index)
	}
	return fmt.Sprintf("diagonal %d of direction %d", d.Index, d.Direction)
}

func (d Diagonal) squares(n int) iter.Seq[Square] {
	return func(yield func(Square) bool) {
		for row := max(0, d.Index-n+1); row <= min(n-1, d.Index); row++ {
			col := d.Index - row
			if d.Direction == Falling {
				col = n - 1 - col
			}
			if !yield(Square{row, col}) {
				return
			}
		}
	}
}

func compareDiagonals(a, b Diagonal) int {
	return cmp.Or(cmp.Compare(a.Direction, b.Direction), cmp.Compare(a.Index, b.Index))
}
