package locate

import (
	"fmt"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/geometry"
)

// A numbering gives each square of a shape its literal.
type numbering struct {
	shape
	lits   []cnf.Lit // in the order of the squares
	origin origin
}

// An origin says in a phrase where the literals of a numbering were found.
type origin string

const (
	fromFirst      origin = "the first variables"
	fromLast       origin = "the last variables"
	fromProjection origin = "the variables of the projection comment"
	fromClauses    origin = "the clauses that ask for a queen"
	fromGraph      origin = "the way in which its variables exclude each other"
)

// consecutive returns the variables from 1 to count.
func consecutive(count int) []cnf.Lit {
	lits := make([]cnf.Lit, count)
	for i := range lits {
		lits[i] = cnf.Lit(i + 1)
	}
	return lits
}

// standard returns the numbering N*row+col+1.
func standard(n int) numbering {
	whole := shape{size: n}
	for i := range n * n {
		whole.squares = append(whole.squares, board.Square{Row: i / n, Col: i % n})
	}
	return numbering{whole, consecutive(n * n), fromFirst}
}

func (c numbering) isStandard() bool {
	return c.omitted == 0 && slices.Equal(c.lits, consecutive(len(c.lits)))
}

// isPlain reports whether the literals are variables that rise row by row.
func (c numbering) isPlain() bool {
	return slices.IsSorted(c.lits) && (len(c.lits) == 0 || c.lits[0] > 0)
}

// image returns the numbering in which each literal has moved with its square.
func (c numbering) image(symmetry board.Symmetry) numbering {
	type entry struct {
		square board.Square
		lit    cnf.Lit
	}
	entries := make([]entry, len(c.lits))
	for i, s := range c.squares {
		entries[i] = entry{symmetry.Square(c.size, s), c.lits[i]}
	}
	slices.SortFunc(entries, func(a, b entry) int { return geometry.RowByRow(a.square, b.square) })
	c.squares, c.lits = make([]board.Square, len(entries)), make([]cnf.Lit, len(entries))
	for i, e := range entries {
		c.squares[i], c.lits[i] = e.square, e.lit
	}
	return c
}

var symmetryPhrases = map[board.Symmetry]string{
	board.QuarterTurn:      "turned by a quarter",
	board.HalfTurn:         "turned by a half",
	board.ThreeQuarterTurn: "turned by a quarter",
	board.MirrorLeftRight:  "with left and right swapped",
	board.MirrorTopBottom:  "with top and bottom swapped",
	board.MirrorFalling:    "with rows and columns swapped",
	board.MirrorRising:     "mirrored in the rising diagonal",
}

// plainImage returns the symmetry that makes the numbering plain, and whether there is one.
func (c numbering) plainImage() (board.Symmetry, bool) {
	if c.isPlain() {
		return board.Identity, true
	}
	for _, symmetry := range board.Symmetries()[1:] {
		if c.image(symmetry).isPlain() {
			return symmetry, true
		}
	}
	return board.Identity, false
}

// describePlain says where the board is, for a plain numbering whose variables
// run first along the minor axis and then along the major one.
func (c numbering) describePlain(major, minor, direction string) string {
	if len(c.lits) == 0 {
		return "no variable, as no square is open"
	}
	if c.origin == fromProjection {
		direction += ", as in the projection comment"
	}
	first, last := c.lits[0], c.lits[len(c.lits)-1]
	if step, stride, regular := c.strides(); regular {
		if step > 1 {
			minor = fmt.Sprintf("%d*%s", step, minor)
		}
		return fmt.Sprintf("variable %d*%s+%s+%d, %s", stride, major, minor, first, direction)
	}
	if int(last-first) < len(c.lits) {
		return fmt.Sprintf("variables %d to %d for %s, %s", first, last, c.rest(), direction)
	}
	return fmt.Sprintf("some of the variables from %d to %d for %s, %s", first, last, c.rest(), direction)
}

// strides returns by how much the variables rise from one column to the next
// and from one row to the next, and whether they do so everywhere.
func (c numbering) strides() (step, stride cnf.Lit, regular bool) {
	if c.omitted != 0 || c.size < 2 {
		return 0, 0, false
	}
	step, stride = c.lits[1]-c.lits[0], c.lits[c.size]-c.lits[0]
	for i, s := range c.squares {
		if c.lits[i] != c.lits[0]+stride*cnf.Lit(s.Row)+step*cnf.Lit(s.Col) {
			return 0, 0, false
		}
	}
	return step, stride, true
}

func (c numbering) layout(p board.Problem) (encode.Layout, error) {
	if c.isStandard() {
		return encode.NewLayout(p, nil)
	}
	lits := make(map[board.Square]cnf.Lit, len(c.squares))
	for i, s := range c.squares {
		lits[s] = c.lits[i]
	}
	return encode.NewLayout(p, lits)
}

func (c numbering) board(p board.Problem) (Board, error) {
	layout, err := c.layout(p)
	b := Board{Layout: layout, Problem: p, Standard: c.isStandard()}
	symmetry, plain := c.plainImage()
	switch {
	case !plain:
		b.How = fmt.Sprintf("%s, with literal %d on %v", c.origin, c.lits[0], c.squares[0])
	case symmetry == board.Identity:
		b.How = c.describePlain("row", "col", "row by row")
	case symmetry == board.MirrorFalling:
		b.How = c.image(symmetry).describePlain("col", "row", "column by column")
	default:
		b.How = c.image(symmetry).describePlain("row", "col", "row by row") + ", " + symmetryPhrases[symmetry]
	}
	if p.Unique() || !slices.Contains(p.Symmetries(), symmetry) {
		b.Mirrored = symmetryPhrases[symmetry]
	}
	return b, err
}
