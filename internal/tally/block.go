package tally

import (
	"slices"

	"queens.test/queens.git/internal/tally/grid"
	"queens.test/queens.git/internal/tally/kernel"
)

// minKernelRoom is the number of open squares from which a kernel pays. With
// fewer, the grid's own search ends before the kernel has built its tables.
var minKernelRoom = 40

func suitsKernel(g *grid.Grid) bool { return g.Left() <= kernel.MaxSize && g.Room() >= minKernelRoom }

// topDownBlock returns what is left of g, to be filled from the top row down.
func topDownBlock(g *grid.Grid) kernel.Block {
	b := kernel.Block{Size: g.Left()}
	g.AppendEmptyCols(b.Cols[:0])
	slices.Reverse(g.AppendEmptyRows(b.Rows[:0]))
	for i, row := range b.Rows[:b.Size] {
		b.Open[i] = uint16(g.Mask(row))
	}
	return b
}
