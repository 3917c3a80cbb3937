package locate

import (
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/geometry"
)

// A state is what a problem or a formula says of a square. States combine with
// "|" into sets. An open square has the state 0.
type state uint8

const (
	given     state = 1 << iota // it holds a queen
	forbidden                   // it is blocked, or on an excluded diagonal
	attacked                    // a given queen attacks it
)

// A shape is the squares that get a variable. Some encoders leave out those
// whose value the problem fixes.
type shape struct {
	size    int
	omitted state
	squares []board.Square // row by row
}

// omissions are the sets of squares that encoders leave out, with a phrase for what remains.
var omissions = []struct {
	omitted state
	rest    string
}{
	{0, "the squares"},
	{given | forbidden | attacked, "the squares that are open and unattacked"},
	{forbidden, "the squares that are not blocked"},
	{forbidden | attacked, "the squares that are neither blocked nor attacked"},
	{given | forbidden, "the squares that are neither blocked nor given"},
	{given | attacked, "the squares that are neither given nor attacked"},
}

// statesOf returns a function that tells the state of each square of p.
func statesOf(p board.Problem) func(board.Square) state {
	n := p.Size()
	isGiven := make(map[board.Square]bool)
	taken := make([]bool, geometry.Lines(n))
	for _, queen := range p.Constraints().Queens {
		isGiven[queen] = true
		for d := range geometry.Directions {
			taken[geometry.Line(n, d, queen)] = true
		}
	}
	return func(s board.Square) state {
		if isGiven[s] {
			return given
		}
		if p.Forbids(s) {
			return forbidden
		}
		for d := range geometry.Directions {
			if taken[geometry.Line(n, d, s)] {
				return attacked
			}
		}
		return 0
	}
}

// shapesOf returns the different shapes of p that have at most so many squares, the largest first.
func shapesOf(p board.Problem, most int) []shape {
	n, stateOf := p.Size(), statesOf(p)
	var all []shape
	for _, omission := range omissions {
		next := shape{size: n, omitted: omission.omitted}
		for i := 0; i < n*n && len(next.squares) <= most; i++ {
			if s := (board.Square{Row: i / n, Col: i % n}); stateOf(s)&next.omitted == 0 {
				next.squares = append(next.squares, s)
			}
		}
		repeated := slices.ContainsFunc(all, func(other shape) bool { return slices.Equal(next.squares, other.squares) })
		if len(next.squares) <= most && !repeated {
			all = append(all, next)
		}
		if !p.Constrained() {
			break
		}
	}
	slices.SortStableFunc(all, func(a, b shape) int { return len(b.squares) - len(a.squares) })
	return all
}

// lineLengths returns how many squares lie on each line.
func (s shape) lineLengths() []int {
	lengths := make([]int, geometry.Lines(s.size))
	for _, square := range s.squares {
		for d := range geometry.Directions {
			lengths[geometry.Line(s.size, d, square)]++
		}
	}
	return lengths
}

// pairs returns how many pairs of the squares attack each other.
func (s shape) pairs() int {
	pairs := 0
	for _, length := range s.lineLengths() {
		pairs += length * (length - 1) / 2
	}
	return pairs
}

// rest names the squares in a phrase.
func (s shape) rest() string {
	for _, omission := range omissions {
		if omission.omitted == s.omitted {
			return omission.rest
		}
	}
	return ""
}
