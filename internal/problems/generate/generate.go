// Package generate draws random instances of the three families studied by
// Gent, Jefferson and Nightingale in "Complexity of n-Queens Completion"
// (JAIR 59, 2017).
//
// Start at [Family].
package generate

import (
	"fmt"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/problems/boardfile"
)

// maxCount keeps an instance small enough to be read back from its file.
const maxCount = 5_000_000

// New returns count constraints for a board of size n, in the order in which
// they were drawn: queens that do not attack each other, blocked squares, or
// excluded diagonals. Each is drawn uniformly from those still possible. The
// same arguments always give the same result.
func New(kind boardfile.Kind, n, count int, seed uint64) (c board.Constraints, err error) {
	if _, err := board.New(n, c); err != nil {
		return c, err
	}
	most, noun, err := capacity(kind, int64(n))
	switch {
	case err != nil:
		return c, err
	case count < 0 || int64(count) > most:
		return c, fmt.Errorf("the count %d is impossible: a %d×%d board takes from 0 to %d %s", count, n, n, most, noun)
	case count > maxCount:
		return c, fmt.Errorf("the count %d is above the limit of %d", count, maxCount)
	}
	rng := newSource(seed)
	switch all := newUrn(most); kind {
	case boardfile.Completion:
		c.Queens, err = drawQueens(rng, n, count)
	case boardfile.Blocked:
		for range count {
			i := all.draw(rng)
			c.Blocked = append(c.Blocked, board.Square{Row: int(i / int64(n)), Col: int(i % int64(n))})
		}
	case boardfile.Diagonals:
		for range count {
			i := all.draw(rng)
			c.Excluded = append(c.Excluded, board.Diagonal{Direction: board.Direction(i % 2), Index: int(i / 2)})
		}
	}
	return c, err
}

// capacity returns how many constraints of a kind fit a board, and their name.
func capacity(kind boardfile.Kind, n int64) (most int64, noun string, err error) {
	switch kind {
	case boardfile.Completion:
		if n == 2 || n == 3 { // the only sizes without a solution
			n--
		}
		return n, "queens that do not attack each other", nil
	case boardfile.Blocked:
		return n * n, "blocked squares", nil
	case boardfile.Diagonals:
		return 4*n - 2, "excluded diagonals", nil
	}
	return 0, "", fmt.Errorf("unknown kind %q: choose %s, %s or %s", kind, boardfile.Completion, boardfile.Blocked, boardfile.Diagonals)
}
