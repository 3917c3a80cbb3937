package prove

import (
	"cmp"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/geometry"
)

var rowsAndColumns = []geometry.Direction{geometry.Rows, geometry.Columns}

// A cell is a square that the formula can put a queen on. No two share a variable.
type cell struct {
	board.Square
	lit cnf.Lit
}

// A grid is the cells, and the lines that they lie on. A cell goes by its
// index, and a line by its number in package geometry.
type grid struct {
	size   int
	cells  []cell    // row by row
	lines  [][]int32 // the cells of each line, in order
	cellOf []int32   // by variable; noCell for an auxiliary one

	defining []int // the clauses by which the job's own formula ties a cell's literal to its term
}

const noCell = -1

// newGrid returns the grid of some cells, which it sorts, in a formula with so many variables.
func newGrid(size int, cells []cell, variables int) *grid {
	slices.SortFunc(cells, func(a, b cell) int { return geometry.RowByRow(a.Square, b.Square) })
	g := &grid{size: size, cells: cells, lines: make([][]int32, geometry.Lines(size)), cellOf: slices.Repeat([]int32{noCell}, variables+1)}
	for i, c := range cells {
		g.cellOf[c.lit.Var()] = int32(i)
		for d := range geometry.Directions {
			line := g.line(d, c.Square)
			g.lines[line] = append(g.lines[line], int32(i))
		}
	}
	return g
}

func (g *grid) variables() int { return len(g.cellOf) - 1 }

func (g *grid) line(d geometry.Direction, s board.Square) int { return geometry.Line(g.size, d, s) }

// queensOn returns the literals that put a queen on each of the cells.
func (g *grid) queensOn(cells []int32) []cnf.Lit {
	lits := make([]cnf.Lit, len(cells))
	for i, c := range cells {
		lits[i] = g.cells[c].lit
	}
	return lits
}

// at returns the cell on s, or noCell.
func (g *grid) at(s board.Square) int32 {
	row := g.lines[s.Row]
	if len(row) == g.size {
		return row[s.Col]
	}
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

// literalsOfBoard returns a literal for each cell, which together say that the board
// has just these queens. It reports whether each queen's square is a cell.
func (g *grid) literalsOfBoard(queens []board.Square) (lits []cnf.Lit, possible bool) {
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
