package generate

import (
	"fmt"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/problems/boardfile"
)

// A Family is a kind of CSPLib file with random constraints, or [Pigeonhole].
type Family string

// Pigeonhole blocks whole columns, which leaves fewer of them than queens. No
// size has a solution, and resolution needs exponentially many steps to show it.
const Pigeonhole Family = "pigeonhole"

// Families returns every family.
func Families() []Family {
	return []Family{Family(boardfile.Completion), Family(boardfile.Blocked), Family(boardfile.Diagonals), Pigeonhole}
}

// Kind returns the kind of file that holds an instance.
func (f Family) Kind() boardfile.Kind {
	if f == Pigeonhole {
		return boardfile.Blocked
	}
	return boardfile.Kind(f)
}

// Count returns the count that makes instances of size n hardest.
func (f Family) Count(n int) int {
	if f == Pigeonhole {
		return 1
	}
	return Threshold(f.Kind(), n)
}

// New is the function [New], except that a Pigeonhole's count is of columns.
func (f Family) New(n, count int, seed uint64) (c board.Constraints, err error) {
	if f != Pigeonhole {
		return New(f.Kind(), n, count, seed)
	}
	switch _, err := board.New(n, c); {
	case err != nil:
		return c, err
	case count < 1 || count > n:
		return c, fmt.Errorf("the count %d is impossible: a %d×%d board takes from 1 to %d blocked columns", count, n, n, n)
	case count > maxCount/n:
		return c, fmt.Errorf("the blocked columns have more than the limit of %d squares", maxCount)
	}
	rng, columns := newSource(seed), newUrn(int64(n))
	for range count {
		col := int(columns.draw(rng))
		for row := range n {
			c.Blocked = append(c.Blocked, board.Square{Row: row, Col: col})
		}
	}
	return c, nil
}
