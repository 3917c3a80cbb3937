package grid

import (
	"math"
	"math/rand/v2"

	"queens.test/queens.git/board"
	"queens.test/queens.git/native/internal/backtrack/frame"
)

// AppendChoices appends the open squares of the row or column that has the
// fewest. Every solution has a queen on exactly one of them. Some queens must
// be left to place.
func (g *Grid) AppendChoices(squares []board.Square) []board.Square {
	i, rowRoom := g.rows.tightest()
	j, colRoom := g.cols.tightest()
	if rowRoom <= colRoom {
		return g.AppendRow(squares, g.rows.place[i])
	}
	for i := range ones(g.rows.empty) {
		if g.bit(i, j) != 0 {
			squares = append(squares, board.Square{Row: g.rows.place[i], Col: g.cols.place[j]})
		}
	}
	return squares
}

// AppendRow appends the open squares of an empty row, from left to right.
func (g *Grid) AppendRow(squares []board.Square, row int) []board.Square {
	i := int(g.rows.rank[row])
	for j := range ones(g.cols.empty) {
		if g.bit(i, j) != 0 {
			squares = append(squares, board.Square{Row: row, Col: g.cols.place[j]})
		}
	}
	return squares
}

func (a *axis) tightest() (rank int, room int32) {
	// The rank rides in the low bits, so that the loop needs no branch.
	least := int32(math.MaxInt32)
	for i := range ones(a.empty) {
		least = min(least, a.room[i]*frame.MaxOpen+int32(i))
	}
	return int(least % frame.MaxOpen), least / frame.MaxOpen
}

// A Step tells [Grid.Walk] where to go from a position.
type Step uint8

// The steps.
const (
	Descend Step = iota // place another queen, if one is left
	Skip                // leave out all that lies below this position
	Stop                // end the walk
)

// Walk calls visit with g in its present position and then, depth first, in
// the positions below it, which reach each solution once. It reports whether
// it ran to the end. Either way it leaves g as it was.
func (g *Grid) Walk(visit func() Step) bool { return g.walk(visit, nil) }

// walk is Walk, with the choices of each position shuffled unless rng is nil.
func (g *Grid) walk(visit func() Step, rng *rand.Rand) bool {
	var stack []board.Square
	var walk func() bool
	walk = func() bool {
		if step := visit(); step != Descend || g.Left() == 0 {
			return step != Stop
		}
		base, going := len(stack), true
		stack = g.AppendChoices(stack)
		if choices := stack[base:]; rng != nil {
			rng.Shuffle(len(choices), func(a, b int) { choices[a], choices[b] = choices[b], choices[a] })
		}
		for k := base; going && k < len(stack); k++ {
			g.Place(stack[k])
			going = walk()
			g.Undo()
		}
		stack = stack[:base]
		return going
	}
	return walk()
}

// PlaceForced fills lines that have a single open square, while there are any.
func (g *Grid) PlaceForced() {
	var choices []board.Square
	for g.Left() > 0 {
		choices = g.AppendChoices(choices[:0])
		if len(choices) != 1 {
			return
		}
		g.Place(choices[0])
	}
}
