package kernel

import (
	"context"
	"math/bits"
)

// A Lister lists the solutions of blocks. The zero Lister is ready to use.
// It is not safe for concurrent use.
type Lister struct {
	moves packedMoves
	ranks [MaxSize]uint8
}

// List calls yield with the index into b.Cols of the queen in each row of b,
// for each solution. They come in lexicographic order, read from the last row
// of b to its first. List reports whether it ran to the end, which it does not
// if yield returns false or ctx is cancelled.
func (l *Lister) List(ctx context.Context, b *Block, yield func(ranks []uint8) bool) bool {
	ranks := l.ranks[:b.Size]
	var fill func(row int, position packed) bool
	fill = func(row int, position packed) bool {
		if row < 0 {
			return yield(ranks)
		}
		if row >= 8 && ctx.Err() != nil {
			return false
		}
		spared := &l.moves.spared[row]
		for open := position.row(row); open != 0; open &= open - 1 {
			col := bits.TrailingZeros16(open) % MaxSize
			ranks[row] = uint8(col)
			if child := position.and(spared[col]); child.flaws() == 0 && !fill(row-1, child) {
				return false
			}
		}
		return true
	}
	return fill(b.Size-1, l.moves.load(b))
}
