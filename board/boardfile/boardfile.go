// Package boardfile reads a problem from a file, as the queens command does.
package boardfile

import (
	"io"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/problems/boardfile"
)

// Read reads one board size, board or CSPLib .param file, told apart by its
// content. A board is a grid, FEN, or its queens as columns, pairs or chess
// squares. The file may be packed with gzip, bzip2 or xz.
//
// What could be read in two ways is an error. Errors begin with name, and with
// the line if one is at fault.
func Read(name string, r io.Reader) (board.Problem, error) { return boardfile.Read(name, r) }
