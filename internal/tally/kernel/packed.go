package kernel

// packed is a position in plain words, four rows to a word. A filled row keeps
// the bit of its queen, and so does each row beyond the block's size, in a
// column beyond it.
type packed struct{ a, b, c, d uint64 }

func pack(rows *[MaxSize]uint16) packed {
	word := func(r []uint16) uint64 {
		return uint64(r[0]) | uint64(r[1])<<16 | uint64(r[2])<<32 | uint64(r[3])<<48
	}
	return packed{word(rows[0:]), word(rows[4:]), word(rows[8:]), word(rows[12:])}
}

func (p packed) and(q packed) packed { return packed{p.a & q.a, p.b & q.b, p.c & q.c, p.d & q.d} }

// word returns the word that holds row.
func (p *packed) word(row int) *uint64 { return [...]*uint64{&p.a, &p.b, &p.c, &p.d}[row/4%4] }

func (p *packed) row(row int) uint16 { return uint16(*p.word(row) >> (row % 4 * 16)) }

// flaws is zero if each row and each column has a square.
func (p packed) flaws() uint64 {
	const low, high = 0x0001_0001_0001_0001, 0x8000_8000_8000_8000
	// Only a row of zeros sets its top bit by borrowing.
	emptyRows := ((p.a-low)&^p.a | (p.b-low)&^p.b | (p.c-low)&^p.c | (p.d-low)&^p.d) & high
	union := p.a | p.b | p.c | p.d
	union |= union >> 32
	return emptyRows | uint64(^uint16(union|union>>16))
}

// packedMoves tabulates the moves of a block for packed positions.
type packedMoves struct {
	attacks attacks
	spared  [MaxSize][MaxSize]packed // by the queen's row and column
}

// load fills the table, and returns the position to start from.
func (m *packedMoves) load(b *Block) packed {
	m.attacks.load(b)
	for row := range b.Size {
		for col := range b.Size {
			spared := packed{1<<64 - 1, 1<<64 - 1, 1<<64 - 1, 1<<64 - 1}
			for earlier := range row {
				*spared.word(earlier) ^= uint64(^m.attacks.spared[row][earlier][col]) << (earlier % 4 * 16)
			}
			*spared.word(row) ^= uint64(otherColumns[col]) << (row % 4 * 16)
			m.spared[row][col] = spared
		}
	}
	open := b.Open
	for row := b.Size; row < MaxSize; row++ {
		open[row] = 1 << row
	}
	return pack(&open)
}
