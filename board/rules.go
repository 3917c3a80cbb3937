package board

import (
	"fmt"
	"slices"
)

// A Rule is a way in which a board can fail to solve a problem.
type Rule uint8

// The rules, with the squares that a [Violation] of each names.
const (
	WrongSize    Rule = iota + 1 // none
	OffBoard                     // the queen
	EmptyRow                     // the first square of the row
	SameRow                      // both queens
	SameColumn                   // both queens
	SameDiagonal                 // both queens
	OnBlocked                    // the queen
	OnExcluded                   // the queen
	GivenMissing                 // the square that should hold a queen
	NotCanonical                 // none; only where the problem is [Problem.Unique]
)

// A Violation is the error that says which rule a board breaks, and where.
type Violation struct {
	Rule    Rule
	Squares []Square
}

// Error describes the violation in a phrase.
func (v *Violation) Error() string {
	var at [2]Square
	copy(at[:], v.Squares)
	switch v.Rule {
	case WrongSize:
		return "the board has the wrong number of rows"
	case OffBoard:
		return fmt.Sprintf("the queen at %v is off the board", at[0])
	case EmptyRow:
		return fmt.Sprintf("row %d has no queen", at[0].Row)
	case SameRow:
		return fmt.Sprintf("the queens at %v and %v share a row", at[0], at[1])
	case SameColumn:
		return fmt.Sprintf("the queens at %v and %v share a column", at[0], at[1])
	case SameDiagonal:
		return fmt.Sprintf("the queens at %v and %v share a diagonal", at[0], at[1])
	case OnBlocked:
		return fmt.Sprintf("the queen at %v is on a blocked square", at[0])
	case OnExcluded:
		return fmt.Sprintf("the queen at %v is on an excluded diagonal", at[0])
	case GivenMissing:
		return fmt.Sprintf("the given queen at %v is missing", at[0])
	case NotCanonical:
		return "the board is not the smallest of its symmetry class"
	}
	return fmt.Sprintf("the board breaks rule %d", v.Rule)
}

func broken(rule Rule, squares ...Square) error { return &Violation{rule, squares} }

// Check returns nil if s solves p, and otherwise a [*Violation].
func (p Problem) Check(s Solution) error {
	n := p.Size()
	if len(s) != n {
		return broken(WrongSize)
	}
	// One bit for each column, rising diagonal and falling diagonal.
	var small [8]uint64
	taken := small[:]
	if words := 5*n/64 + 1; words > len(small) {
		taken = make([]uint64, words)
	}
	for row, col := range s {
		queen := Square{row, col}
		if !queen.on(n) {
			return broken(OffBoard, queen)
		}
		for _, line := range [...]uint{uint(col), uint(n + row + col), uint(4*n + row - col)} {
			if taken[line/64]&(1<<(line%64)) != 0 {
				return clashWith(s[:row], queen)
			}
			taken[line/64] |= 1 << (line % 64)
		}
	}
	if err := p.checkConstraints(s); err != nil {
		return err
	}
	if p.c.Unique && !slices.Equal(s, p.Canonical(s)) {
		return broken(NotCanonical)
	}
	return nil
}

func (p Problem) checkConstraints(s Solution) error {
	for _, given := range p.c.Queens {
		if s[given.Row] != given.Col {
			return broken(GivenMissing, given)
		}
	}
	if len(p.c.Blocked)+len(p.c.Excluded) == 0 {
		return nil
	}
	for row, col := range s {
		if err := p.checkSquare(Square{row, col}); err != nil {
			return err
		}
	}
	return nil
}

func (p Problem) checkSquare(queen Square) error {
	switch {
	case p.blocks(queen):
		return broken(OnBlocked, queen)
	case p.excludes(queen):
		return broken(OnExcluded, queen)
	}
	return nil
}

// clashWith names the queen of the rows above that attacks queen. There is one.
func clashWith(above Solution, queen Square) error {
	for row, col := range above {
		if col == queen.Col {
			return broken(SameColumn, Square{row, col}, queen)
		}
	}
	row := 0
	for max(above[row]-queen.Col, queen.Col-above[row]) != queen.Row-row {
		row++
	}
	return broken(SameDiagonal, Square{row, above[row]}, queen)
}

// Arrange turns a set of queens into a Solution. It returns a [*Violation]
// unless each row has exactly one. The other rules are left to [Problem.Check].
func (p Problem) Arrange(queens []Square) (Solution, error) {
	s := slices.Repeat(Solution{-1}, p.Size())
	for _, queen := range queens {
		if !queen.on(len(s)) {
			return nil, broken(OffBoard, queen)
		}
		if col := s[queen.Row]; col >= 0 {
			return nil, broken(SameRow, Square{queen.Row, col}, queen)
		}
		s[queen.Row] = queen.Col
	}
	if row := slices.Index(s, -1); row >= 0 {
		return nil, broken(EmptyRow, Square{Row: row})
	}
	return s, nil
}

// Conflict returns a [*Violation] if the given queens alone break a rule, so
// that p has no solution, and otherwise nil.
func (p Problem) Conflict() error {
	type line struct {
		rule  Rule
		index int
	}
	holder := make(map[line]Square)
	for _, q := range p.c.Queens {
		if err := p.checkSquare(q); err != nil {
			return err
		}
		// Falling diagonals get negative indices, to keep them apart from rising ones.
		for _, l := range [...]line{{SameRow, q.Row}, {SameColumn, q.Col}, {SameDiagonal, q.Row + q.Col}, {SameDiagonal, q.Row - q.Col - p.Size()}} {
			if other, taken := holder[l]; taken {
				return broken(l.rule, other, q)
			}
			holder[l] = q
		}
	}
	return nil
}
