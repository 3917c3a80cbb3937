// Package board states the N-Queens puzzle: what a problem is, what a solution
// is, and whether the one solves the other. It searches nothing.
//
// Rows and columns count from 0, from the top left.
//
// Start at [New] and [Problem.Check].
package board

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
)

// MaxSize is the largest board that [New] accepts.
const MaxSize = 100_000_000

// Constraints are what sets a problem apart from the empty board.
type Constraints struct {
	Queens   []Square   `json:"queens,omitempty"`   // must hold a queen
	Blocked  []Square   `json:"blocked,omitempty"`  // must stay empty
	Excluded []Diagonal `json:"excluded,omitempty"` // must stay empty

	// Unique admits only the lexicographically smallest board of each class,
	// under the symmetries that leave the other constraints unchanged.
	Unique bool `json:"unique,omitempty"`
}

// A Problem is a board size with its constraints. It is immutable, and safe
// to share between goroutines. The zero Problem is the empty 1×1 board.
type Problem struct {
	n          int
	c          Constraints // sorted, without repeats
	symmetries []Symmetry  // nil where nothing is constrained
}

// New returns the problem of placing n queens under c. Constraints that
// contradict each other are no error: they make a problem with no solution,
// and [Problem.Conflict] says why.
func New(n int, c Constraints) (Problem, error) {
	if n < 1 || n > MaxSize {
		return Problem{}, fmt.Errorf("board size %d is not between 1 and %d", n, MaxSize)
	}
	for _, s := range slices.Concat(c.Queens, c.Blocked) {
		if !s.on(n) {
			return Problem{}, fmt.Errorf("square %v is off the %d×%d board, whose rows and columns count from 0", s, n, n)
		}
	}
	for _, d := range c.Excluded {
		if d.Direction > Rising || d.Index < 0 || d.Index > 2*n-2 {
			return Problem{}, fmt.Errorf("%v is off the %d×%d board, whose diagonals count from 0 to %d", d, n, n, 2*n-2)
		}
	}
	c.Queens = sortedSet(c.Queens, compareSquares)
	c.Blocked = sortedSet(c.Blocked, compareSquares)
	c.Excluded = sortedSet(c.Excluded, compareDiagonals)
	p := Problem{n: n, c: c}
	if p.Constrained() {
		p.symmetries = slices.DeleteFunc(Symmetries(), func(s Symmetry) bool { return !p.unchangedBy(s) })
	}
	return p, nil
}

func sortedSet[T comparable](items []T, compare func(a, b T) int) []T {
	return slices.Compact(slices.SortedFunc(slices.Values(items), compare))
}

// Size returns the number of rows, of columns and of queens.
func (p Problem) Size() int { return cmp.Or(p.n, 1) }

// Constraints returns a copy of the constraints, sorted and without repeats.
func (p Problem) Constraints() Constraints {
	return Constraints{slices.Clone(p.c.Queens), slices.Clone(p.c.Blocked), slices.Clone(p.c.Excluded), p.c.Unique}
}

// Constrained reports whether p has a given queen, a blocked square or an
// excluded diagonal.
func (p Problem) Constrained() bool {
	return len(p.c.Queens)+len(p.c.Blocked)+len(p.c.Excluded) > 0
}

// Classic reports whether p is the empty board under the usual rules: the one
// that has all eight symmetries, published counts and a solution by construction.
func (p Problem) Classic() bool { return !p.Constrained() }

// Unique reports whether p asks for one board of each symmetry class.
func (p Problem) Unique() bool { return p.c.Unique }

// WithUnique returns p with [Constraints.Unique] set to unique.
func (p Problem) WithUnique(unique bool) Problem {
	p.c.Unique = unique
	return p
}

// Forbids reports whether s is blocked or lies on an excluded diagonal.
func (p Problem) Forbids(s Square) bool { return p.blocks(s) || p.excludes(s) }

func (p Problem) gives(s Square) bool {
	_, found := slices.BinarySearchFunc(p.c.Queens, s, compareSquares)
	return found
}

func (p Problem) blocks(s Square) bool {
	_, found := slices.BinarySearchFunc(p.c.Blocked, s, compareSquares)
	return found
}

func (p Problem) excludes(s Square) bool {
	return p.hasExcluded(s.diagonal(Falling, p.Size())) || p.hasExcluded(s.diagonal(Rising, p.Size()))
}

func (p Problem) hasExcluded(d Diagonal) bool {
	_, found := slices.BinarySearchFunc(p.c.Excluded, d, compareDiagonals)
	return found
}

type problemJSON struct {
	Size int `json:"size"`
	Constraints
}

// MarshalJSON writes the size and the constraints as one object.
func (p Problem) MarshalJSON() ([]byte, error) { return json.Marshal(problemJSON{p.Size(), p.c}) }

// UnmarshalJSON reads what MarshalJSON writes, and validates it as [New] does.
func (p *Problem) UnmarshalJSON(data []byte) error {
	var read problemJSON
	err := json.Unmarshal(data, &read)
	if err == nil {
		*p, err = New(read.Size, read.Constraints)
	}
	return err
}
