//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

//go:noescape
func expandAVX512(rows int, parents, children *level, spared *[MaxSize]sparedRow)

//go:noescape
func expandAVX2(rows int, parents, children *level, spared *[MaxSize]sparedRow)

func vectorImplementations() (usable []implementation) {
	x86 := &cpu.X86
	if x86.HasAVX512F && x86.HasAVX512BW && x86.HasAVX512VBMI2 && x86.HasAVX512BITALG && x86.HasPOPCNT {
		usable = append(usable, implementation{"avx512", vectorBatch, func() machine { return &vector{kernel: expandAVX512} }})
	}
	if x86.HasAVX2 && x86.HasPOPCNT {
		usable = append(usable, implementation{"avx2", vectorBatch, func() machine { return &vector{kernel: expandAVX2} }})
	}
	return usable
}

// vector is the machine of both assembly kernels.
type vector struct {
	kernel  func(rows int, parents, children *level, spared *[MaxSize]sparedRow)
	_       [56]byte // keeps the tables on cache lines
	levels  [MaxSize + 1]level
	attacks attacks
}

func (m *vector) start(b *Block) {
	m.attacks.load(b)
	for rows := range b.Size {
		m.levels[rows].height = 0
		m.levels[b.Size].rows[rows][margin] = b.Open[rows]
	}
	m.levels[b.Size].height = 1
}

func (m *vector) height(rows int) int { return m.levels[rows].height }

func (m *vector) expand(rows int) {
	m.kernel(rows, &m.levels[rows], &m.levels[rows-1], &m.attacks.spared[rows-1])
}

func (m *vector) harvest() (found int) {
	found, m.levels[1].height = m.levels[1].height, 0
	return found
}

// packOrders stands in for the compress instruction that AVX2 lacks. For each
// set of 8 lanes, it holds the byte shuffle that moves them to the front.
var packOrders [256][8]uint16

func init() {
	for lanes := range packOrders {
		order := packOrders[lanes][:0]
		for lane := range uint16(8) {
			if lanes>>lane&1 != 0 {
				order = append(order, 0x0100+0x0202*lane)
			}
		}
	}
}
