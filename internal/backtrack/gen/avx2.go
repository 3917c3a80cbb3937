package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	ymmLanes  = 16
	halfBytes = 16 // AVX2 shuffles each half of a vector on its own
	ymmRows   = 6  // registers for the rows of children; with more, avo reaches for Y16, which needs AVX-512

	// deBruijn times a power of two has a different top nibble for each power.
	deBruijn = 0x09af
)

// avx2 emits loops that pass once over the top batch of parents, and pack
// those that still have candidates back in place. There are too few registers
// to keep parents in them.
type avx2 struct {
	deBruijn, offsetOfHash, bothBytes, firstHalf, secondHalf Mem
	nibble, bitsInNibble                                     Mem
}

func newAVX2() avx2 {
	var offsetOfHash [16]byte
	for column := range maxRows {
		offsetOfHash[uint16(deBruijn<<column)>>12] = byte(column * laneBytes)
	}
	same := func(name string, value uint16) Mem {
		return words(name, ymmLanes, func(int) uint16 { return value })
	}
	lookup := func(name string, table [16]byte) Mem {
		return words(name, ymmLanes, func(lane int) uint16 { return uint16(table[2*lane%16]) | uint16(table[2*lane%16+1])<<8 })
	}
	return avx2{
		deBruijn:     same("deBruijn", deBruijn),
		offsetOfHash: lookup("offsetOfHash", offsetOfHash),
		bothBytes:    same("bothBytes", 0x0101),
		// Added to a byte offset in both bytes, these address the two bytes of
		// an entry in their half of a table, and set the top bits otherwise.
		firstHalf:    same("firstHalf", 0x7170),
		secondHalf:   same("secondHalf", 0xf1f0),
		nibble:       same("nibble", 0x0f0f),
		bitsInNibble: lookup("bitsInNibble", [16]byte{0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4}),
	}
}

func (a avx2) loop(c call) {
	Comment("Pad the last vector with idle lanes, and go down by a batch.")
	end, next, bottom := GP64(), GP64(), GP64()
	VMOVDQU(zeroYMM(), c.parents.top(c.last()))
	MOVQ(c.parents.height, end)
	XORQ(bottom, bottom)
	SUBQ(U32(batch), c.parents.height)
	CMOVQLT(bottom, c.parents.height)
	MOVQ(c.parents.height, next)
	scalar, columns := GP32(), YMM()
	MOVL(U32(c.last()), scalar)
	VMOVD(scalar, columns.AsX())
	VPBROADCASTW(columns.AsX(), columns)

	Label(c.label("round"))
	Comment("Take the lowest candidate.")
	candidates, queen := YMM(), YMM()
	VMOVDQU(c.parents.at(c.last(), next), candidates)
	VPSUBW(candidates, zeroYMM(), queen)
	VPAND(candidates, queen, queen)
	VPXOR(queen, candidates, candidates)
	busy := newPacker(c.parents, isZero(candidates))
	busy.store(c.last(), candidates)
	spared := a.lookup(queen)

	Comment("Form the children.")
	var child position
	least, union := queen, zeroYMM()
	for i, row := range c.childRows() {
		parent := YMM()
		VMOVDQU(c.parents.at(row, next), parent)
		open := spared(c.sparedIn(row))
		VPAND(parent, open, open)
		if row < c.last() {
			VPMINUW(open, least, least)
			VPOR(open, union, union)
		}
		busy.store(row, parent)
		if i < ymmRows {
			child[row] = open
		} else {
			child[row] = c.spillSlot(row)
			VMOVDQU(open, child[row])
		}
	}
	busy.advance()

	Comment("A child lives if each row and each column has a square.")
	covered := a.popCount(union)
	VPCMPEQW(columns, covered, covered)
	VPAND(covered, least, least)
	alive := newPacker(c.children, isZero(least))
	for _, row := range c.storedRows() {
		open := YMM()
		VMOVDQU(child[row], open)
		alive.store(row, open)
	}
	alive.advance()

	ADDQ(Imm(ymmLanes), next)
	CMPQ(next, end)
	JLT(LabelRef(c.label("round")))
}

// lookup returns an emitter that reads the entry for each lane's queen from a
// table of 16 words. A byte shuffle reaches only 8, so it takes two.
func (a avx2) lookup(queen Op) func(table Mem) Op {
	hash, offset, first, second := YMM(), YMM(), YMM(), YMM()
	VPMULLW(a.deBruijn, queen, hash)
	VPSRLW(Imm(12), hash, hash)
	VMOVDQU(a.offsetOfHash, offset)
	VPSHUFB(hash, offset, offset)
	VPMULLW(a.bothBytes, offset, offset)
	VPADDB(a.firstHalf, offset, first)
	VPADDB(a.secondHalf, offset, second)
	return func(table Mem) Op {
		low, high := YMM(), YMM()
		VBROADCASTI128(table, low)
		VBROADCASTI128(table.Offset(halfBytes), high)
		VPSHUFB(first, low, low)
		VPSHUFB(second, high, high)
		VPOR(high, low, low)
		return low
	}
}

// popCount replaces each lane by the number of its bits.
func (a avx2) popCount(v Op) Op {
	high, table := YMM(), YMM()
	VPSRLW(Imm(4), v, high)
	VPAND(a.nibble, high, high)
	VPAND(a.nibble, v, v)
	VMOVDQU(a.bitsInNibble, table)
	VPSHUFB(high, table, high)
	VPSHUFB(v, table, v)
	VPADDB(high, v, v)
	VPMADDUBSW(a.bothBytes, v, v)
	return v
}

// A packer pushes some lanes of each row onto a stack, half a vector at a time.
type packer struct {
	stack
	order          Op
	middle, height reg.GPVirtual // the stack's height after one half, and after both
}

// newPacker returns a packer that leaves out the lanes that are set in drop.
func newPacker(s stack, drop Op) packer {
	order, low, high, orders := YMM(), GP64(), GP64(), GP64()
	VPACKSSWB(drop, drop, drop)
	VPMOVMSKB(drop, high.As32())
	NOTL(high.As32())
	MOVBLZX(high.As8(), low.As32())
	SHRL(Imm(24), high.As32())
	SHLL(Imm(4), low.As32())
	SHLL(Imm(4), high.As32())
	LEAQ(NewDataAddr(Symbol{Name: "·packOrders"}, 0), orders)
	VMOVDQU(Mem{Base: orders, Index: low, Scale: 1}, order.AsX())
	VINSERTI128(Imm(1), Mem{Base: orders, Index: high, Scale: 1}, order, order)
	POPCNTQ(low, low)
	POPCNTQ(high, high)
	ADDQ(s.height, low)
	ADDQ(low, high)
	return packer{s, order, low, high}
}

// store pushes one row, and spoils its register.
func (p packer) store(row int, v reg.VecVirtual) {
	VPSHUFB(p.order, v, v)
	VMOVDQU(v.AsX(), p.top(row))
	VEXTRACTI128(Imm(1), v, p.at(row, p.middle))
}

// advance raises the stack over the rows that were stored.
func (p packer) advance() { MOVQ(p.height, p.stack.height) }

func isZero(v Op) Op {
	mask := YMM()
	VPCMPEQW(zeroYMM(), v, mask)
	return mask
}

func zeroYMM() reg.VecVirtual {
	v := YMM()
	VPXOR(v, v, v)
	return v
}
