package native

import (
	"context"
	"fmt"
	"strings"

	"queens.test/queens.git/board"
	"queens.test/queens.git/native/internal/backtrack/frame"
)

// maxBoardsSize is the last size whose boards fit in memory: they take 0.6 GB
// at 15, and 4 GB at 16.
const maxBoardsSize = 15

// Boards returns every solution of the empty board of size n, in
// lexicographic order, each drawn as by [board.Solution.Rows]. It is the call
// that LeetCode's problem 51 asks for. Without solutions the result is empty,
// but not nil. Above size 15 the result would take gigabytes, and the error
// wraps [errors.ErrUnsupported].
func Boards(n int) ([][]string, error) {
	p, err := board.New(n, board.Constraints{})
	if err != nil {
		return nil, err
	}
	if n > maxBoardsSize {
		return nil, frame.Unsupported(fmt.Sprintf("the boards of size %d do not fit in memory: above size %d, take them one at a time from Engine.Solutions", n, maxBoardsSize))
	}
	// There are only n different rows, which all boards share.
	drawn := make([]string, n)
	for col := range drawn {
		drawn[col] = strings.Repeat(".", col) + "Q" + strings.Repeat(".", n-1-col)
	}
	boards := [][]string{}
	for s, err := range (Engine{}).Solutions(context.Background(), p) {
		if err != nil {
			return nil, err
		}
		rows := make([]string, n)
		for row, col := range s {
			rows[row] = drawn[col]
		}
		boards = append(boards, rows)
	}
	return boards, nil
}
