package tally

import (
	"math/bits"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/tally/grid"
	"queens.test/queens.git/internal/tally/kernel"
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

// A block is what is left of a grid, arranged to make its search cheap.
type block struct {
	kernel.Block
	transposed bool
}

func (b *block) load(g *grid.Grid) {
	*b = block{Block: kernel.Block{Size: g.Left(), Open: g.Masks()}}
	g.AppendEmptyRows(b.Rows[:0])
	g.AppendEmptyCols(b.Cols[:0])
	other := block{kernel.Block{Size: b.Size, Rows: b.Cols, Cols: b.Rows}, true}
	for i, open := range b.Open[:b.Size] {
		for j := range b.Size {
			other.Open[j] |= open >> j & 1 << i
		}
	}
	b.sortRows()
	other.sortRows()
	if other.breadth() < b.breadth() {
		*b = other
	}
}

// sortRows has rows with few open squares filled first, since they branch
// least, and central rows, since their queens attack the most squares.
func (b *block) sortRows() {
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
}

// breadth estimates the width of the search, which is greatest with about six
// rows to go.
func (b *block) breadth() uint64 {
	product := uint64(1)
	for i := 6; i < b.Size; i++ {
		product *= uint64(bits.OnesCount16(b.Open[i]))
	}
	return product
}

// fill writes a solution of the block into s.
func (b *block) fill(s board.Solution, cols []uint8) {
	for i, j := range cols {
		if b.transposed {
			s[b.Cols[j]] = b.Rows[i]
		} else {
			s[b.Rows[i]] = b.Cols[j]
		}
	}
}
