package boardfile

import (
	"slices"

	"queens.test/queens.git/board"
)

// A sketch is one board in the numbers of its file.
type sketch struct {
	line            int
	size            int  // 0 if the notation does not show it
	hasMarks        bool // it is a grid with more than empty cells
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
	rows, cols := make([]int, n), make([]int, n)
	for i, q := range s.queens {
		rows[i], cols[i] = q.Row, q.Col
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
	if !has(0) && has(n) {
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

// smallestWhole keeps "4 8" or "a1" from passing for a tiny whole board.
const smallestWhole = 4

// problem takes the sketch for given queens. Its file states the size n, or 0.
// checkPartial is asked if the queens do not fill the board.
func (s sketch) problem(n int, checkPartial func() error) (instance, error) {
	if n == 0 && len(s.queens) >= smallestWhole {
		n = len(s.queens)
		if _, whole := s.wholeOrigin(n); !whole {
			n = 0
		}
	}
	origin, whole := s.wholeOrigin(max(n, 1))
	switch {
	case s.size != 0 && (n == 0 || !whole):
		return instance{}, errorAt(s.line, "these numbers are no board size, and not the columns of a whole board: give some queens as a grid, or as pairs such as (0,3) (4,1)")
	case n == 0:
		return instance{}, errorAt(s.line, "these squares do not show the size of the board: write it on a line above them")
	case !whole:
		if err := checkPartial(); err != nil {
			return instance{}, err
		}
		var shown bool
		if origin, shown = s.edgeOrigin(n); !shown && s.numbering == zeroOrOne {
			return instance{}, errorAt(s.line, "these pairs may count from 0 or from 1: write a grid, chess squares or a .param file")
		}
	}
	in := instance{n: n, Constraints: board.Constraints{Queens: s.place(n, origin)}}
	if _, err := board.New(n, in.Constraints); err != nil {
		return in, lineError{s.line, err}
	}
	return in, nil
}
