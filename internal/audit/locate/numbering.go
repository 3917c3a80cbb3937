package locate

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
)

// An order is a list of the squares that get a variable.
type order struct {
	size      int
	omitted   state
	byColumns bool
	squares   []board.Square
	sample    []int // places in squares, spread over the board
}

// omissions are the squares that encoders leave without a variable, and what then remains.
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

// orders returns the different orders of a problem's squares that need no more than so many variables.
func orders(t states, variables int) (all []order) {
	p := t.problem
	for _, omission := range omissions {
		for _, byColumns := range []bool{false, true} {
			if (byColumns && !p.Unique() || omission.omitted != 0) && p.Classic() {
				continue // it would make no difference
			}
			o := order{size: p.Size(), omitted: omission.omitted, byColumns: byColumns}
			for s := range t.squares(o.omitted, byColumns) {
				if o.squares = append(o.squares, s); len(o.squares) > variables {
					break
				}
			}
			if len(o.squares) <= variables && !slices.ContainsFunc(all, func(other order) bool { return slices.Equal(o.squares, other.squares) }) {
				o.sample = sample(o.squares)
				all = append(all, o)
			}
		}
	}
	return all
}

// sample picks squares by a hash of their place on the board, so that all
// orders are weighed on much the same, and a transposed one on just the same.
func sample(squares []board.Square) []int {
	hash := func(i int) uint64 {
		s := squares[i]
		return rand.NewPCG(uint64(min(s.Row, s.Col)), uint64(max(s.Row, s.Col))).Uint64()
	}
	limit := ^uint64(0) / uint64(max(1, len(squares)/sampledSquares))
	var places []int
	for i := range squares {
		if hash(i) <= limit {
			places = append(places, i)
		}
	}
	slices.SortFunc(places, func(a, b int) int { return cmp.Compare(hash(a), hash(b)) })
	return places
}

// lengths returns how many squares each row has in turn, or each column, but for those that have none.
func (o order) lengths() (lengths []int) {
	for i, s := range o.squares {
		if i == 0 || !o.byColumns && s.Row != o.squares[i-1].Row || o.byColumns && s.Col != o.squares[i-1].Col {
			lengths = append(lengths, 0)
		}
		lengths[len(lengths)-1]++
	}
	return lengths
}

// A numbering gives the squares of an order their variables.
type numbering struct {
	order
	variables []cnf.Lit
	source    string // where the variables come from, if no formula describes them
}

// strided numbers the squares from base, in steps within a row and in strides
// between rows. A stride of 0 goes on from row to row without a gap.
func (o order) strided(base, step, stride cnf.Lit) numbering {
	c := numbering{order: o, variables: make([]cnf.Lit, len(o.squares))}
	for i := range c.variables {
		if stride == 0 {
			c.variables[i] = base + cnf.Lit(i)*step
		} else {
			c.variables[i] = base + cnf.Lit(i/o.size)*stride + cnf.Lit(i%o.size)*step
		}
	}
	return c
}

func (c numbering) standard() bool {
	return c.omitted == 0 && !c.byColumns && slices.Equal(c.variables, c.strided(1, 1, 0).variables)
}

// String says where the board is.
func (c numbering) String() string {
	major, minor, direction := "row", "col", "row by row"
	if c.byColumns {
		major, minor, direction = "col", "row", "column by column (transposed)"
	}
	var which string
	for _, omission := range omissions {
		if omission.omitted == c.omitted {
			which = omission.rest
		}
	}
	if len(c.variables) == 0 {
		return "no variable, as no square is open"
	}
	first, last := c.variables[0], c.variables[len(c.variables)-1]
	if c.omitted == 0 && c.size > 1 {
		step, stride := c.variables[1]-first, c.variables[c.size]-first
		if step > 1 {
			minor = fmt.Sprintf("%d*%s", step, minor)
		}
		if slices.Equal(c.variables, c.strided(first, step, stride).variables) {
			return fmt.Sprintf("variable %d*%s+%s+%d, %s%s", stride, major, minor, first, direction, c.origin())
		}
	}
	if int(last-first) < len(c.variables) {
		return fmt.Sprintf("variables %d to %d for %s, %s%s", first, last, which, direction, c.origin())
	}
	return fmt.Sprintf("%s, from %d to %d, for %s, %s", c.source, first, last, which, direction)
}

func (c numbering) origin() string {
	if c.source == fromProjection {
		return ", as in the projection comment"
	}
	return ""
}

func (c numbering) board(p board.Problem) (Board, error) {
	b := Board{Problem: p, How: c.String(), Standard: c.standard()}
	var lits map[board.Square]cnf.Lit
	if !b.Standard {
		lits = make(map[board.Square]cnf.Lit, len(c.squares))
		for i, s := range c.squares {
			lits[s] = c.variables[i]
		}
	}
	var err error
	b.Layout, err = encode.NewLayout(p, lits)
	return b, err
}
