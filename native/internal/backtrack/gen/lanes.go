package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// lanes are some lanes of an AVX2 vector, on their way to or from a stack.
type lanes struct {
	stack
	marked reg.GPVirtual  // those of the low half in its lowest byte, and of the high half in its highest
	order  reg.VecVirtual // the byte shuffle that moves them
}

// mark notes the lanes that are set in mask, and spoils it.
func (l lanes) mark(mask Op) {
	VPACKSSWB(mask, mask, mask)
	VPMOVMSKB(mask, l.marked.As32())
}

// lookUp takes the order of each half from a table, and returns how many lanes are marked in each.
func (l lanes) lookUp(table string) (low, high reg.GPVirtual) {
	low, high, orders := GP64(), GP64(), GP64()
	MOVBLZX(l.marked.As8(), low.As32())
	MOVL(l.marked.As32(), high.As32())
	SHRL(Imm(24), high.As32())
	ADDL(low.As32(), low.As32())
	ADDL(high.As32(), high.As32())
	LEAQ(NewDataAddr(Symbol{Name: table}, 0), orders)
	VBROADCASTI128(Mem{Base: orders, Index: low, Scale: halfBytes / 2}, l.order)
	VINSERTI128(Imm(1), Mem{Base: orders, Index: high, Scale: halfBytes / 2}, l.order, l.order)
	POPCNTL(low.As32(), low.As32())
	POPCNTL(high.As32(), high.As32())
	return low, high
}

// A packer pushes all but the marked lanes onto a stack, half a vector at a time.
type packer struct{ lanes }

func newPacker(s stack, drop Op) packer {
	p := packer{lanes{s, GP64(), YMM()}}
	p.mark(drop)
	return p
}

func (p packer) push(rows []int, from position) {
	Comment("Push the lanes that are kept.")
	low, high := p.lookUp("·packOrders")
	middle := GP64()
	LEAQ(Mem{Base: p.height, Disp: halfLanes}, middle)
	SUBQ(low, middle)
	for _, row := range rows {
		packed, source := YMM(), from[row]
		if IsMem(source) {
			VMOVDQU(source, packed)
			source = packed
		}
		VPSHUFB(p.order, source, packed)
		VMOVDQU(packed.AsX(), p.top(row))
		VEXTRACTI128(Imm(1), packed, p.at(row, middle))
	}
	LEAQ(Mem{Base: middle, Disp: halfLanes}, p.height)
	SUBQ(high, p.height)
}

// A refiller pops a position into each marked lane. One load serves both
// halves: it is so placed that those for the high half lie just above its
// middle, and those for the low half just below. Below the stack lie zeros.
type refiller struct {
	lanes
	middle        reg.GPVirtual // the stack's height halfway through the pop
	work          reg.GPVirtual // zero if the stack was empty, and all lanes were marked
	fromTheMiddle Mem
}

// newRefiller returns a refiller that has popped only zeros, and has all lanes marked.
func newRefiller(s stack, fromTheMiddle Mem) refiller {
	r := refiller{lanes{s, GP64(), zeroYMM()}, GP64(), GP64(), fromTheMiddle}
	MOVL(I32(-1), r.marked.As32())
	MOVQ(I32(-halfLanes), r.middle)
	return r
}

// prepare lowers the stack. The rows can then be popped at leisure.
func (r refiller) prepare() {
	Comment("Find a parent for each idle lane.")
	MOVL(r.marked.As32(), r.work.As32())
	NOTL(r.work.As32())
	ORQ(r.height, r.work)
	low, high := r.lookUp("·refillOrders")
	VPXOR(r.fromTheMiddle, r.order, r.order)
	SUBQ(high, r.height)
	MOVQ(r.height, r.middle)
	XORL(high.As32(), high.As32())
	SUBQ(low, r.height)
	CMOVQLT(high, r.height)
}

// load returns a row of the popped positions, with zero in the other lanes.
func (r refiller) load(row int) Op {
	popped := YMM()
	VMOVDQU(r.at(row, r.middle).Offset(-halfBytes), popped)
	VPSHUFB(r.order, popped, popped)
	return popped
}

// popCandidates needs no blend, for an idle lane has none.
func (r refiller) popCandidates(row int, into Op) { VPOR(r.load(row), into, into) }

func (r refiller) popRows(rows []int, into position) {
	Comment("Pop the rows of the parents.")
	for _, row := range rows {
		popped := r.load(row)
		if IsMem(into[row]) {
			VPBLENDVB(r.order, into[row], popped, popped)
			VMOVDQU(popped, into[row])
		} else {
			VPBLENDVB(r.order, into[row], popped, into[row])
		}
	}
}
