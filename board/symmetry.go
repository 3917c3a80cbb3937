package board

import "slices"

// A Symmetry is one of the eight ways to turn or mirror a board.
type Symmetry uint8

// Each symmetry is a choice of three steps, taken in this order.
const (
	swapAxes Symmetry = 1 << iota
	reverseRows
	reverseCols
)

// The symmetries. Turns are clockwise.
const (
	Identity         Symmetry = 0
	QuarterTurn      Symmetry = swapAxes | reverseCols
	HalfTurn         Symmetry = reverseRows | reverseCols
	ThreeQuarterTurn Symmetry = swapAxes | reverseRows
	MirrorLeftRight  Symmetry = reverseCols
	MirrorTopBottom  Symmetry = reverseRows
	MirrorFalling    Symmetry = swapAxes                             // in the long ╲ diagonal
	MirrorRising     Symmetry = swapAxes | reverseRows | reverseCols // in the long ╱ diagonal
)

// Symmetries returns all eight, with [Identity] first.
func Symmetries() []Symmetry { return slices.Clone(allSymmetries) }

var allSymmetries = []Symmetry{
	Identity, QuarterTurn, HalfTurn, ThreeQuarterTurn,
	MirrorLeftRight, MirrorTopBottom, MirrorFalling, MirrorRising,
}

// Square returns where s takes a square of a board of size n.
func (s Symmetry) Square(n int, from Square) Square {
	if s&swapAxes != 0 {
		from.Row, from.Col = from.Col, from.Row
	}
	if s&reverseRows != 0 {
		from.Row = n - 1 - from.Row
	}
	if s&reverseCols != 0 {
		from.Col = n - 1 - from.Col
	}
	return from
}

// Solution returns the image of a board, which should have one queen in each
// column. Queens that are off the board are dropped.
func (s Symmetry) Solution(from Solution) Solution {
	image := make(Solution, len(from))
	s.fill(image, from)
	return image
}

func (s Symmetry) fill(image, from Solution) {
	for row, col := range from {
		if to := s.Square(len(from), Square{row, col}); to.on(len(from)) {
			image[to.Row] = to.Col
		}
	}
}

// Symmetries returns the symmetries that leave p unchanged, with [Identity]
// first. It makes no difference whether a square is blocked or excluded.
func (p Problem) Symmetries() []Symmetry { return slices.Clone(p.group()) }

func (p Problem) group() []Symmetry {
	if p.symmetries == nil {
		return allSymmetries
	}
	return p.symmetries
}

// Canonical returns the lexicographically smallest image of s under the
// symmetries of p.
func (p Problem) Canonical(s Solution) Solution {
	smallest, image := slices.Clone(s), make(Solution, len(s))
	for _, symmetry := range p.group()[1:] {
		symmetry.fill(image, s)
		if slices.Compare(image, smallest) < 0 {
			smallest, image = image, smallest
		}
	}
	return smallest
}

func (p Problem) unchangedBy(s Symmetry) bool {
	n := p.Size()
	for _, queen := range p.c.Queens {
		if !p.gives(s.Square(n, queen)) {
			return false
		}
	}
	for _, blocked := range p.c.Blocked {
		if !p.Forbids(s.Square(n, blocked)) {
			return false
		}
	}
	for _, excluded := range p.c.Excluded {
		image := s.diagonal(n, excluded)
		if p.hasExcluded(image) {
			continue
		}
		for square := range image.squares(n) {
			if !p.Forbids(square) {
				return false
			}
		}
	}
	return true
}

func (s Symmetry) diagonal(n int, from Diagonal) Diagonal {
	direction := from.Direction
	if (s&reverseRows != 0) != (s&reverseCols != 0) {
		direction = Rising - direction
	}
	for square := range from.squares(n) {
		return s.Square(n, square).diagonal(direction, n)
	}
	return from
}
