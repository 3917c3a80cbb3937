package native

import (
	"fmt"

	"queens.test/queens.git/board"
	"queens.test/queens.git/native/internal/backtrack"
	"queens.test/queens.git/native/internal/backtrack/frame"
)

// CheckSize returns an error that wraps [errors.ErrUnsupported] if p is too large to list or count.
func CheckSize(p board.Problem) error { return backtrack.CheckSize(p) }

// maxNaiveSize keeps the naive recursion, one call a row, within the stack.
const maxNaiveSize = 100_000

func checkNaive(p board.Problem) error {
	if err := backtrack.CheckSize(p); err != nil || p.Size() <= maxNaiveSize {
		return err
	}
	return frame.Unsupported(fmt.Sprintf("the naive search has room for boards of size at most %d, not %d", maxNaiveSize, p.Size()))
}
