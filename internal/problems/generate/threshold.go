package generate

import (
	"math"

	"queens.test/queens.git/internal/problems/boardfile"
)

// smallThresholds are the measured counts for sizes 0 to 8, whose few
// solutions follow no curve. Sizes 2 and 3 have none to lose.
var smallThresholds = map[boardfile.Kind][9]int{
	boardfile.Completion: {0, 1, 1, 1, 1, 4, 1, 3, 3},
	boardfile.Blocked:    {0, 0, 1, 1, 4, 10, 10, 20, 27},
	boardfile.Diagonals:  {0, 0, 1, 1, 1, 2, 1, 3, 4},
}

// Threshold returns the count at which about half of the instances of [New]
// are satisfiable. It is fitted on 150 instances a count, decided by
// backtracking: completions up to n=60, blocked boards up to n=30 and excluded
// diagonals up to n=16. Beyond those it extrapolates. It is 0 for an unknown
// kind.
func Threshold(kind boardfile.Kind, n int) int {
	small, known := smallThresholds[kind]
	if !known || n < len(small) {
		return small[min(max(n, 0), len(small)-1)]
	}
	switch kind {
	case boardfile.Completion:
		return n - int(math.Round(1.9*math.Pow(float64(n), 0.55)))
	case boardfile.Blocked:
		// About 7.45 squares of each row stay open. Above n=600 it takes more
		// to leave no row or column wholly blocked.
		size := float64(n)
		open := max(7.45*size-21.99, size*math.Log(2*size/math.Ln2))
		return int(min(math.Round(size*size-open), math.MaxInt32))
	}
	return (108*n - 395) / 100
}
