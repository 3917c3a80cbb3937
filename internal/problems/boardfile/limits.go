package boardfile

import "fmt"

// The limits on input. Together they keep a load within about 2 GB of memory.
const (
	maxFileSize    = 128 << 20  // bytes of one board file, after decompression
	maxGridSize    = 8000       // rows and columns of a grid, which then fits maxFileSize
	maxGridLine    = 1 << 20    // bytes of one line of a grid file
	maxConstraints = 10_000_000 // queens, blocked squares and diagonals of all problems together
	maxRange       = 100_000    // numbers in a range
	maxProblems    = 1_000_000
	maxListSize    = 1 << 30   // bytes of a list of solutions
	maxListed      = 1_000_000 // boards in it
	maxListNesting = 4         // its brackets: boards of rows of squares, and one to spare
	maxNesting     = 2         // brackets in a .param file: a list of pairs
)

var errTooManyConstraints = fmt.Errorf("more than the limit of %d queens, blocked squares and diagonals", maxConstraints)
