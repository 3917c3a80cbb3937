package kernel

import (
	"math"
	"math/bits"
)

// packed is a position in plain words. Its rows are dealt round the four
// words, 16 bits each, in the order in which they will be filled. So the next
// row is always the low end of a, and moving on is one rotation.
//
// A filled row goes to the back with the bit of its queen. Rows beyond the
// size of the block count as filled, in the columns beyond it.
type packed struct{ a, b, c, d uint64 }

// candidates returns the open squares of the next row.
func (p packed) candidates() uint16 { return uint16(p.a) }

// hashOfLowest gives each of the 16 lowest bits a different number below 16,
// by de Bruijn's multiplication. It is quicker than counting zeros.
func hashOfLowest(word uint64) uint64 { return word & -word * (0x09af << 48) >> 60 }

// child returns the position after a move that spares those squares.
func (p packed) child(spared *packed) packed {
	return packed{p.b & spared.b, p.c & spared.c, p.d & spared.d, bits.RotateLeft64(p.a&spared.a, -16)}
}

// alive reports whether each row and each column has a square.
func (p packed) alive() bool {
	const low, high = 0x0001_0001_0001_0001, 0x8000_8000_8000_8000
	// x|-x has its top bit set unless x is zero. A word negates its four rows at
	// once as low-1-word, for nothing borrows unless a row is zero.
	tops := func(word uint64) uint64 { return word | (low - 1 - word) }
	rows := tops(p.a) & tops(p.b) & tops(p.c) & tops(p.d)
	cols := p.a | p.b | p.c | p.d
	cols |= bits.RotateLeft64(cols, 32)
	cols |= bits.RotateLeft64(cols, 16)
	return (rows|^uint64(high))&cols == math.MaxUint64
}

func pack(inOrder *[MaxSize]uint16) packed {
	word := func(r []uint16) uint64 {
		return uint64(r[0]) | uint64(r[4])<<16 | uint64(r[8])<<32 | uint64(r[12])<<48
	}
	return packed{word(inOrder[0:]), word(inOrder[1:]), word(inOrder[2:]), word(inOrder[3:])}
}

// packedMoves tabulates the moves of a block for packed positions.
type packedMoves struct {
	attacks attacks
	spared  [MaxSize][MaxSize]packed // by the queen's row, and the hash of its column
}

// load fills the table, and returns the position to start from.
func (m *packedMoves) load(b *Block) packed {
	m.attacks.load(b)
	var inOrder [MaxSize]uint16
	for i := range inOrder {
		inOrder[i] = 1<<MaxSize - 1
	}
	for row := range b.Size {
		for col := range b.Size {
			inOrder[0] = 1 << col
			for later := range row {
				inOrder[row-later] = m.attacks.spared[row][later][col]
			}
			m.spared[row][hashOfLowest(1<<col)] = pack(&inOrder)
		}
	}
	for i := range inOrder {
		inOrder[i] = 1 << i
		if i < b.Size {
			inOrder[i] = b.Open[b.Size-1-i]
		}
	}
	return pack(&inOrder)
}
