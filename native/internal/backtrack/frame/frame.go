// Package frame holds what the constraints leave of a board, in memory that
// grows with its side and not with its area. It has the two quick ways to an
// answer, neither of which is complete: a matching can prove that there is no
// solution, and a local search can find one.
//
// Start at [New].
package frame

import (
	"errors"
	"fmt"
	"slices"

	"queens.test/queens.git/board"
)

// MaxOpen is the most rows that a problem may leave without a queen. The
// memory of a search grows with its square.
const MaxOpen = 4096

// Unsupported is the reason why a problem is refused. It matches
// [errors.ErrUnsupported], without that error's words in its message.
type Unsupported string

// Error returns the reason.
func (u Unsupported) Error() string { return string(u) }

// Unwrap returns [errors.ErrUnsupported].
func (Unsupported) Unwrap() error { return errors.ErrUnsupported }

// A Frame is a problem whose given queens break no rule. It is immutable.
type Frame struct {
	Size       int
	Rows, Cols []int // those without a given queen, ascending
	board.Constraints

	falling, rising []bool // the diagonals that are attacked or excluded
	firstBlocked    []int  // for each row of the board and one more, an index into Blocked
}

// New returns the frame of p, or nil if the given queens break a rule. With
// more than [MaxOpen] queens to place it returns no frame, and an error unless
// p is [Frame.Unmatchable].
func New(p board.Problem) (*Frame, error) {
	if p.Conflict() != nil {
		return nil, nil
	}
	n, c := p.Size(), p.Constraints()
	left := n - len(c.Queens)
	if left <= MaxOpen {
		return build(n, c), nil
	}
	if !tooFewToUnmatch(left, c) && build(n, c).Unmatchable() {
		return nil, nil
	}
	return nil, Unsupported(fmt.Sprintf("the board has %d rows without a queen, and a search has room for at most %d", left, MaxOpen))
}

func build(n int, c board.Constraints) *Frame {
	f := &Frame{Size: n, Constraints: c, falling: make([]bool, 2*n-1), rising: make([]bool, 2*n-1), firstBlocked: make([]int, n+1)}
	rowTaken, colTaken := make([]bool, n), make([]bool, n)
	for _, q := range c.Queens {
		rowTaken[q.Row], colTaken[q.Col] = true, true
		f.falling[q.Row-q.Col+n-1], f.rising[q.Row+q.Col] = true, true
	}
	taken := [...][]bool{board.Falling: f.falling, board.Rising: f.rising}
	for _, d := range c.Excluded {
		taken[d.Direction][d.Index] = true
	}
	for _, s := range c.Blocked {
		f.firstBlocked[s.Row+1]++
	}
	f.Rows, f.Cols = make([]int, 0, n-len(c.Queens)), make([]int, 0, n-len(c.Queens))
	for i := range n {
		f.firstBlocked[i+1] += f.firstBlocked[i]
		if !rowTaken[i] {
			f.Rows = append(f.Rows, i)
		}
		if !colTaken[i] {
			f.Cols = append(f.Cols, i)
		}
	}
	return f
}

// Given returns the column of the given queen in each row, or -1.
func (f *Frame) Given() board.Solution {
	s := slices.Repeat(board.Solution{-1}, f.Size)
	for _, q := range f.Queens {
		s[q.Row] = q.Col
	}
	return s
}

// Crossed reports whether a square lies on a diagonal that is excluded or has a given queen.
func (f *Frame) Crossed(row, col int) bool {
	return f.falling[row-col+f.Size-1] || f.rising[row+col]
}

// closed reports whether a square of the open rows and columns must stay empty.
func (f *Frame) closed(row, col int) bool {
	if f.Crossed(row, col) {
		return true
	}
	inRow := f.Blocked[f.firstBlocked[row]:f.firstBlocked[row+1]]
	_, blocked := slices.BinarySearchFunc(inRow, col, func(s board.Square, col int) int { return s.Col - col })
	return blocked
}
