package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	zmmLanes = 32
	zmmBytes = 64
	zmmRows  = 23 // registers for the rows of parents and children together
)

// avx512 emits loops that keep 32 parents in registers. A lane whose parent
// runs out of candidates pops the next, so only children are ever stored.
type avx512 struct{ ascending, descending Mem }

func newAVX512() avx512 {
	return avx512{
		ascending:  words("ascending", zmmLanes, func(lane int) uint16 { return uint16(lane) }),
		descending: words("descending", zmmLanes, func(lane int) uint16 { return uint16(zmmLanes - 1 - lane) }),
	}
}

func (a avx512) loop(c call) {
	parent := make([]Op, c.rows)
	for row := range parent {
		parent[row] = zeroZMM()
	}
	candidates := parent[c.last()]
	minusOne, columns, zero := broadcastZMM(0xffff), broadcastZMM(uint32(c.last())), GP64()
	XORQ(zero, zero)

	Label(c.label("round"))
	a.refill(c.parents, parent)
	Comment("Below the bottom of the stack lie zeros, which make idle lanes.")
	CMOVQLT(zero, c.parents.height)

	Comment("Take the lowest candidate. An idle lane gets column 16, which spares nothing.")
	below, column := ZMM(), ZMM()
	VPADDW(minusOne, candidates, below)
	VPANDNQ(below, candidates, column)
	VPANDQ(below, candidates, candidates)
	VPOPCNTW(column, column)

	child, alive := a.children(c, parent, column, columns)
	a.push(c.children, child, alive)

	TESTQ(c.parents.height, c.parents.height)
	JZ(LabelRef(c.label("done")))
	CMPQ(c.children.height, U32(batch))
	JLT(LabelRef(c.label("round")))

	Label(c.label("done"))
	Comment("Put back the parents that still have candidates.")
	busy := K()
	VPTESTMW(candidates, candidates, busy)
	a.push(c.parents, parent, busy)
}

// refill pops a parent into each lane that has no candidate. It leaves the
// flags of the subtraction from the height.
func (a avx512) refill(parents stack, parent []Op) {
	Comment("Pop a parent into each idle lane.")
	candidates, idle, source := parent[len(parent)-1], K(), ZMM()
	VPTESTNMW(candidates, candidates, idle)
	VMOVDQU64(a.descending, source)
	VPEXPANDW(source, idle, source)
	for row := len(parent) - 1; row >= 0; row-- {
		VPERMW(parents.top(row).Offset(-zmmBytes), source, idle, parent[row])
	}
	SUBQ(countLanes(idle), parents.height)
}

// children returns the rows that a queen in column leaves of each parent, and
// the lanes where no row and no column is left without a square.
func (avx512) children(c call, parent []Op, column, columns Op) (child []Op, alive Op) {
	Comment("Form the children.")
	least, union := ZMM(), ZMM()
	for row := range c.last() {
		open := ZMM()
		VPERMW(c.sparedIn(row), column, open)
		VPANDQ(parent[row], open, open)
		if row == 0 {
			VMOVDQA64(open, least)
			VMOVDQA64(open, union)
		} else {
			VPMINUW(open, least, least)
			VPORQ(open, union, union)
		}
		if len(parent)+row < zmmRows {
			child = append(child, open)
		} else {
			child = append(child, c.spillSlot(row))
			VMOVDQU64(open, child[row])
		}
	}
	Comment("A child lives if each row and each column has a square.")
	alive = K()
	VPTESTMW(least, least, alive)
	VPOPCNTW(union, union)
	VPCMPEQW(columns, union, alive, alive)
	return child, alive
}

// push stores the chosen lanes on a stack. Compressing the lane numbers once
// and permuting each row is cheaper than compressing each row.
func (a avx512) push(s stack, rows []Op, chosen Op) {
	if len(rows) > 1 {
		source := ZMM()
		VMOVDQU64(a.ascending, source)
		VPCOMPRESSW(source, chosen, source)
		for row := range rows {
			packed := ZMM()
			VPERMW(rows[row], source, packed)
			VMOVDQU64(packed, s.top(row))
		}
	}
	ADDQ(countLanes(chosen), s.height)
}

func countLanes(mask Op) reg.GPVirtual {
	count := GP64()
	KMOVD(mask, count.As32())
	POPCNTL(count.As32(), count.As32())
	return count
}

func zeroZMM() reg.VecVirtual {
	v := ZMM()
	VPXORQ(v, v, v)
	return v
}

func broadcastZMM(value uint32) reg.VecVirtual {
	scalar, v := GP32(), ZMM()
	MOVL(U32(value), scalar)
	VPBROADCASTW(scalar, v)
	return v
}
