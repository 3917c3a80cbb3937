package kernel

import "math/bits"

const portableBatch = 128

// portable is the kernel in plain Go.
type portable struct {
	moves   packedMoves
	heights [MaxSize + 1]int
	stacks  [MaxSize + 1][2 * portableBatch]packed
}

func (m *portable) start(b *Block, _ bool) {
	clear(m.heights[:])
	m.stacks[b.Size][0], m.heights[b.Size] = m.moves.load(b), 1
}

func (m *portable) height(rows int) int { return m.heights[rows] }

func (m *portable) dropSolutions() { m.heights[1] = 0 }

func (m *portable) solution(index int, cols []uint8) {
	p := m.stacks[1][index]
	words := [...]uint64{p.a, p.b, p.c, p.d}
	for row := range cols {
		turn := (MaxSize - row) % MaxSize // filled rows have gone to the back
		cols[row] = uint8(bits.TrailingZeros64(words[turn%4] >> (turn / 4 * 16)))
	}
}

// expand tries one candidate of each parent in the top batch. No branch could
// be predicted, so it always stores, and then advances by 0 or 1.
func (m *portable) expand(rows int) {
	parents, children, spared := &m.stacks[rows], &m.stacks[rows-1], &m.moves.spared[rows-1]
	end := uint8(m.heights[rows]) // bytes index the stacks without a bounds check
	busy, alive := end-min(end, portableBatch), uint8(m.heights[rows-1])
	for i := busy; i < end; i++ {
		parent := parents[i]
		child := parent.child(&spared[hashOfLowest(parent.a)])
		parent.a &= parent.a - 1
		parents[busy] = parent
		busy += oneIf(parent.candidates() != 0)
		children[alive] = child
		alive += oneIf(child.alive())
	}
	m.heights[rows], m.heights[rows-1] = int(busy), int(alive)
}

func oneIf(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}
