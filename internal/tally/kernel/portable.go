package kernel

import "math/bits"

const portableBatch = 128

// portable is the kernel in plain Go.
type portable struct {
	moves   packedMoves
	heights [MaxSize + 1]int
	stacks  [MaxSize + 1][2 * portableBatch]pending
}

// pending is a position with the candidates that are still to try.
type pending struct {
	position   packed
	candidates uint16
}

func (m *portable) start(b *Block) {
	clear(m.heights[:])
	m.stacks[b.Size][0] = pending{m.moves.load(b), b.Open[b.Size-1]}
	m.heights[b.Size] = 1
}

func (m *portable) height(rows int) int { return m.heights[rows] }

func (m *portable) harvest() (found int) {
	found, m.heights[1] = m.heights[1], 0
	return found
}

// expand tries one candidate of each parent in the top batch. No branch could
// be predicted, so it always stores, and then advances by 0 or 1.
func (m *portable) expand(rows int) {
	parents, children, spared := &m.stacks[rows], &m.stacks[rows-1], &m.moves.spared[rows-1]
	end := m.heights[rows]
	bottom := max(0, end-portableBatch)
	// Bytes index the stacks without a bounds check.
	busy, alive := uint8(bottom), uint8(m.heights[rows-1])
	for _, parent := range parents[bottom:end] {
		child := parent.position.and(spared[bits.TrailingZeros16(parent.candidates)%MaxSize])
		parent.candidates &= parent.candidates - 1
		parents[busy] = parent
		busy += oneIf(parent.candidates != 0)
		children[alive].position = child
		alive += oneIf(child.flaws() == 0)
	}
	for i := m.heights[rows-1]; i < int(alive); i++ {
		children[i].candidates = children[i].position.row(rows - 2)
	}
	m.heights[rows], m.heights[rows-1] = int(busy), int(alive)
}

func oneIf(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}
