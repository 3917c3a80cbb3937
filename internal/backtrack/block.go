package backtrack

import (
	"math/bits"

	"queens.test/queens.git/internal/backtrack/grid"
	"queens.test/queens.git/internal/backtrack/kernel"
)

// minKernelRoom is the number of open squares from which a kernel pays. With
// fewer, the grid's own search ends before the kernel has built its tables.
const minKernelRoom = 40

func suitsKernel(g *grid.Grid, maxSize int) bool {
	return g.Left() <= maxSize && g.Room() >= minKernelRoom
}

// A lazyKernel takes its memory when it is first used. Small problems never do.
type lazyKernel struct {
	name   string
	kernel *kernel.Kernel
}

func (l *lazyKernel) get() *kernel.Kernel {
	if l.kernel == nil {
		l.kernel = kernel.New(l.name)
	}
	return l.kernel
}

// newBlock returns what is left of g. Rows with few open squares are filled
// first, since they branch least, and so are central rows, since their queens
// attack the most squares.
func newBlock(g *grid.Grid) kernel.Block {
	b := kernel.Block{Size: g.Left(), Open: g.Masks()}
	g.AppendEmptyRows(b.Rows[:0])
	g.AppendEmptyCols(b.Cols[:0])
	var delay [kernel.MaxSize]int
	for i := range b.Size {
		offCentre := max(2*i-(b.Size-1), b.Size-1-2*i)
		delay[i] = 2*bits.OnesCount16(b.Open[i]) + offCentre
		for j := i; j > 0 && delay[j] > delay[j-1]; j-- {
			delay[j], delay[j-1] = delay[j-1], delay[j]
			b.Rows[j], b.Rows[j-1] = b.Rows[j-1], b.Rows[j]
			b.Open[j], b.Open[j-1] = b.Open[j-1], b.Open[j]
		}
	}
	return b
}
