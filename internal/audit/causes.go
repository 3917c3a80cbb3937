package audit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/geometry"
)

// A Cause is a constraint that the formula lacks, with the number of extra
// assignments that break it first.
type Cause struct {
	Cause string `json:"cause"`
	Count int64  `json:"count,string"`
}

// lacking names the constraint whose lack lets a violation through, on a board of size n.
func lacking(n int, violation error) string {
	v, _ := errors.AsType[*board.Violation](violation)
	switch v.Rule {
	case board.EmptyRow:
		return fmt.Sprintf("row %d lacks at-least-one", v.Squares[0].Row)
	case board.SameRow, board.SameColumn, board.SameDiagonal:
		d, _ := geometry.Shared(v.Squares[0], v.Squares[1])
		return geometry.Name(n, geometry.Line(n, d, v.Squares[0])) + " lacks at-most-one"
	case board.GivenMissing:
		return fmt.Sprintf("nothing demands the given queen at %v", v.Squares[0])
	case board.NotCanonical:
		return "symmetry is not fully broken"
	}
	return fmt.Sprintf("nothing keeps %v empty", v.Squares[0])
}

// rank returns the causes, the commonest first.
func rank(counts map[string]int64) []Cause {
	causes := make([]Cause, 0, len(counts))
	for cause, count := range counts {
		causes = append(causes, Cause{cause, count})
	}
	slices.SortFunc(causes, func(a, b Cause) int { return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Cause, b.Cause)) })
	return causes
}
