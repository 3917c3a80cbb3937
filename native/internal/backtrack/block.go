package backtrack

import (
	"math/bits"

	"queens.test/queens.git/native/internal/backtrack/grid"
	"queens.test/queens.git/native/internal/backtrack/kernel"
	"queens.test/queens.git/native/internal/backtrack/sparse"
)

// The numbers of open squares from which a kernel pays. With fewer, the search
// at hand ends before the kernel has built its tables.
const (
	minRoomOfGrid   = 40
	minRoomOfSparse = 60
)

// takesGrid reports whether a kernel should finish g, and if so loads the block.
func (s *searcher) takesGrid(g *grid.Grid) bool {
	if g.Left() > kernel.MaxSize || g.Room() < minRoomOfGrid {
		return false
	}
	s.block = kernel.Block{Size: g.Left(), Open: g.Masks()}
	g.AppendEmptyRows(s.block.Rows[:0])
	g.AppendEmptyCols(s.block.Cols[:0])
	orderRows(&s.block)
	return true
}

// takesSparse is takesGrid for a position of a sparse board.
func (s *searcher) takesSparse(w *sparse.Walker, p sparse.Position) bool {
	if p.Left() > kernel.MaxSize || w.Room(p) < minRoomOfSparse {
		return false
	}
	s.block = w.Block(p)
	orderRows(&s.block)
	return true
}

// orderRows sorts rows that run from top to bottom. Those with few open squares
// are filled first, since they branch least, and so are central rows, since
// their queens attack the most squares.
func orderRows(b *kernel.Block) {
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

// isHard reports whether g has too many rows for a kernel, and so few squares
// that choosing well where to branch pays.
func isHard(g *grid.Grid) bool {
	const mostPerRow = 12
	return g.Left() > kernel.MaxSize && g.Room() <= mostPerRow*g.Left()
}

// hardBoard returns the sparse board of g if g is hard and fits one, and otherwise nil.
func hardBoard(g *grid.Grid) *sparse.Board {
	if !isHard(g) {
		return nil
	}
	return sparse.New(g)
}
