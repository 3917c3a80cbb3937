package prove

import (
	"cmp"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
)

// A family is one of the four directions of lines.
type family int

const (
	rows family = iota
	cols
	rising
	falling
	families
)

// A cell is a square that the formula can put a queen on. No two share a variable.
type cell struct {
	board.Square
	lit cnf.Lit
}

// A grid is the cells, and the lines that they lie on. Cells and lines go by their numbers.
type grid struct {
	size   int
	cells  []cell    // row by row
	lines  [][]int32 // the cells of each line, in order
	cellOf []int32   // by variable; noCell for an auxiliary one

	defining []int // the clauses by which the job's own formula ties a cell's literal to its term
}

const noCell = -1

func newGrid(size int, cells []cell, variables int) *grid {
	g := &grid{size: size, cells: cells, lines: make([][]int32, 6*size-2), cellOf: slices.Repeat([]int32{noCell}, variables+1)}
	for i, c := range cells {
		g.cellOf[c.lit.Var()] = int32(i)
		for f := range families {
			line := g.line(f, c.Square)
			g.lines[line] = append(g.lines[line], int32(i))
		}
	}
	return g
}

// line returns the line of a family through s. The rows come first, then the columns.
func (g *grid) line(f family, s board.Square) int {
	n := g.size
	return [...]int{s.Row, n + s.Col, 2*n + s.Row + s.Col, 5*n - 2 + s.Row - s.Col}[f]
}

// span returns the first line of a family, and the one after its last.
func (g *grid) span(f family) (first, end int) {
	n := g.size
	starts := [...]int{0, n, 2 * n, 4*n - 1, 6*n - 2}
	return starts[f], starts[f+1]
}

// at returns the cell on s, or noCell.
func (g *grid) at(s board.Square) int32 {
	row := g.lines[s.Row]
	if i, found := slices.BinarySearchFunc(row, s.Col, func(c int32, col int) int { return cmp.Compare(g.cells[c].Col, col) }); found {
		return row[i]
	}
	return noCell
}

// emptying returns the literals that leave the cells empty.
func (g *grid) emptying(cells []int32) []cnf.Lit {
	lits := make([]cnf.Lit, len(cells))
	for i, c := range cells {
		lits[i] = -g.cells[c].lit
	}
	return lits
}

// placing returns the literals that put queens on those of the squares that are cells.
func (g *grid) placing(squares []board.Square) (lits []cnf.Lit) {
	for _, s := range squares {
		if c := g.at(s); c != noCell {
			lits = append(lits, g.cells[c].lit)
		}
	}
	return lits
}

// spelling returns a literal for each cell, which together say that the board
// has just these queens. It reports whether each queen's square is a cell.
func (g *grid) spelling(queens []board.Square) (lits []cnf.Lit, possible bool) {
	lits = make([]cnf.Lit, len(g.cells))
	for i, c := range g.cells {
		lits[i] = -c.lit
	}
	for _, queen := range queens {
		c := g.at(queen)
		if c == noCell {
			return nil, false
		}
		lits[c] = g.cells[c].lit
	}
	return lits, true
}

// shared returns the families in which two squares have the same line, as bits.
func shared(a, b board.Square) (set uint8) {
	for f, same := range [...]bool{a.Row == b.Row, a.Col == b.Col, a.Row+a.Col == b.Row+b.Col, a.Row-a.Col == b.Row-b.Col} {
		if same {
			set |= 1 << f
		}
	}
	return set
}

func rowByRow(a, b board.Square) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) }

func attack(a, b board.Square) bool { return a != b && shared(a, b) != 0 }
