//go:build !purego

package kernel

import (
	"math/bits"

	"golang.org/x/sys/cpu"
)

// An expander is machine.expand in assembly.
type expander func(rows int, parents, children *level, spared *[MaxSize]sparedRow)

//go:noescape
func countAVX512(rows int, parents, children *level, spared *[MaxSize]sparedRow)

//go:noescape
func listAVX512(rows int, parents, children *level, spared *[MaxSize]sparedRow)

//go:noescape
func countAVX2(rows int, parents, children *level, spared *[MaxSize]sparedRow)

//go:noescape
func listAVX2(rows int, parents, children *level, spared *[MaxSize]sparedRow)

func vectorImplementations() (usable []implementation) {
	add := func(name string, count, list expander) {
		usable = append(usable, implementation{name, vectorBatch, func() machine { return newVector(count, list) }})
	}
	x86 := &cpu.X86
	if x86.HasAVX512F && x86.HasAVX512BW && x86.HasAVX512VBMI2 && x86.HasAVX512BITALG && x86.HasPOPCNT {
		add("avx512", countAVX512, listAVX512)
	}
	if x86.HasAVX2 && x86.HasPOPCNT {
		add("avx2", countAVX2, listAVX2)
	}
	return usable
}

// vector is the machine of the assembly kernels.
type vector struct {
	count, list, chosen expander
	_                   [40]byte // keeps the tables on cache lines
	levels              [MaxSize + 1]level
	attacks             attacks
}

func newVector(count, list expander) *vector {
	m := &vector{count: count, list: list}
	// No block overwrites these entries, which lie beyond each row's own.
	for row := 1; row < MaxListSize; row++ {
		own, shift := record(row)
		for col := range uint16(MaxSize) {
			for recordRow := MaxListSize; recordRow < MaxSize; recordRow++ {
				m.attacks.spared[row][recordRow][col] = 0xffff
			}
			m.attacks.spared[row][own][col] ^= (0xf ^ col) << shift
		}
	}
	return m
}

func (m *vector) start(b *Block, listing bool) {
	m.attacks.load(b)
	top := &m.levels[b.Size]
	for row := range b.Size {
		m.levels[row].height = 0
		top.rows[row][margin] = b.Open[row]
	}
	top.height, m.chosen = 1, m.count
	if listing {
		m.chosen = m.list
		for recordRow := MaxListSize; recordRow < MaxSize; recordRow++ {
			top.rows[recordRow][margin] = 0xffff
		}
	}
}

// record says where a listed position keeps the column of the queen in a row
// from 1 up: in four bits of a row beyond MaxListSize. Those rows start full,
// and a move masks them like any other.
func record(row int) (recordRow, shift int) { return MaxListSize + (row-1)/4, (row - 1) % 4 * 4 }

func (m *vector) height(rows int) int { return m.levels[rows].height }

func (m *vector) expand(rows int) {
	m.chosen(rows, &m.levels[rows], &m.levels[rows-1], &m.attacks.spared[rows-1])
}

func (m *vector) solution(index int, cols []uint8) {
	rows := &m.levels[1].rows
	cols[0] = uint8(bits.TrailingZeros16(rows[0][margin+index]))
	var records uint64
	for recordRow := MaxSize - 1; recordRow >= MaxListSize; recordRow-- {
		records = records<<16 | uint64(rows[recordRow][margin+index])
	}
	for row := 1; row < len(cols); row++ {
		cols[row], records = uint8(records&0xf), records>>4
	}
}

func (m *vector) dropSolutions() { m.levels[1].height = 0 }

// These stand in for the compress and expand instructions that AVX2 lacks. They
// hold a byte shuffle for each set of 8 lanes.
var (
	packOrders   [256][8]uint16 // moves the other lanes to the front
	refillOrders [256][8]uint16 // moves the front into them, and marks the others by their top bits
)

func init() {
	word := func(lane int) uint16 { return 0x0100 + 0x0202*uint16(lane) }
	for lanes := range 256 {
		in, out := 0, 0
		for lane := range 8 {
			if lanes>>lane&1 != 0 {
				refillOrders[lanes][lane] = word(in)
				in++
			} else {
				packOrders[lanes][out], refillOrders[lanes][lane] = word(lane), 0x8080
				out++
			}
		}
	}
}
