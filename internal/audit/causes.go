package audit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"queens.test/queens.git/board"
)

// A Cause is a constraint that the formula lacks, with the number of extra
// assignments that break it first.
type Cause struct {
	Cause string `json:"cause"`
	Count int64  `json:"count,string"`
}

// unguarded names the constraint whose lack lets a violation through.
func unguarded(violation error) string {
	v, _ := errors.AsType[*board.Violation](violation)
	var a, b board.Square
	if len(v.Squares) > 0 {
		a, b = v.Squares[0], v.Squares[len(v.Squares)-1]
	}
	switch {
	case v.Rule == board.EmptyRow:
		return fmt.Sprintf("nothing demands a queen in row %d", a.Row)
	case v.Rule == board.SameRow:
		return fmt.Sprintf("row %d is unguarded", a.Row)
	case v.Rule == board.SameColumn:
		return fmt.Sprintf("column %d is unguarded", a.Col)
	case v.Rule == board.SameDiagonal && a.Row+a.Col == b.Row+b.Col:
		return fmt.Sprintf("the rising diagonal row+col=%d is unguarded", a.Row+a.Col)
	case v.Rule == board.SameDiagonal:
		return fmt.Sprintf("the falling diagonal row-col=%d is unguarded", a.Row-a.Col)
	case v.Rule == board.GivenMissing:
		return fmt.Sprintf("nothing demands the given queen at %v", a)
	case v.Rule == board.NotCanonical:
		return "symmetry is not fully broken"
	}
	return fmt.Sprintf("nothing keeps %v empty", a)
}

func rank(counts map[string]int64) []Cause {
	causes := make([]Cause, 0, len(counts))
	for cause, count := range counts {
		causes = append(causes, Cause{cause, count})
	}
	slices.SortFunc(causes, func(a, b Cause) int { return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Cause, b.Cause)) })
	return causes
}
