package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	zmmLanes   = 32
	zmmBytes   = 64
	shortRound = 4  // rows
	zmmRows    = 23 // registers for the rows of parents and children together
)

// avx512 emits loops that keep the parents in registers. A lane whose parent
// runs out of candidates pops the next, so only children are ever stored.
type avx512 struct{ ascending, descending Mem }

func newAVX512() avx512 {
	return avx512{
		ascending:  words("ascending", zmmLanes, func(lane int) uint16 { return uint16(lane) }),
		descending: words("descending", zmmLanes, func(lane int) uint16 { return uint16(zmmLanes - 1 - lane) }),
	}
}

func (avx512) scratch() Mem { return AllocLocal(maxRows * zmmBytes) }

// spillSlot addresses room for a row of children that gets no register.
func (c call) spillSlot(row int) Mem { return c.scratch.Offset(row * zmmBytes) }

// A selection is some lanes, with the permutation that moves them to or from
// a stack. Permuting each row is cheaper than compressing or expanding it.
type selection struct{ mask, order Op }

// A crew is the registers of 32 searches.
type crew struct {
	parent, child position
	idle, alive   selection
}

func (a avx512) newCrew(c call) crew {
	w := crew{idle: selection{K(), ZMM()}, alive: selection{K(), zeroZMM()}}
	for _, row := range c.parentRows() {
		w.parent[row] = zeroZMM()
	}
	for i, row := range c.childRows() {
		w.child[row] = c.spillSlot(row)
		if len(c.parentRows())+i < zmmRows {
			w.child[row] = zeroZMM()
		}
	}
	KXNORD(w.idle.mask, w.idle.mask, w.idle.mask)
	VMOVDQU64(a.descending, w.idle.order)
	KXORD(w.alive.mask, w.alive.mask, w.alive.mask)
	return w
}

func (a avx512) loop(c call) {
	crews := []crew{a.newCrew(c)}
	if len(c.parentRows()) <= shortRound {
		// One crew would spend a short round waiting for its own selections.
		crews = append(crews, a.newCrew(c))
	}
	minusOne, columns := broadcastZMM(0xffff), broadcastZMM(uint32(c.last()))

	Label(c.label("round"))
	for _, w := range crews {
		a.round(c, w, minusOne, columns)
	}
	TESTQ(c.parents.height, c.parents.height)
	JZ(LabelRef(c.label("done")))
	CMPQ(c.children.height, U32(batch))
	JLT(LabelRef(c.label("round")))

	Label(c.label("done"))
	for _, w := range crews {
		push(c.children, c.storedRows(), w.child, w.alive)
		Comment("Put back the parents that still have candidates.")
		busy := selection{K(), ZMM()}
		KNOTD(w.idle.mask, busy.mask)
		a.compress(busy)
		push(c.parents, c.parentRows(), w.parent, busy)
	}
}

// round overlaps its neighbours: it finds the idle lanes for the next, and
// pushes the children of the one before. That hides the latency of selections.
func (a avx512) round(c call, w crew, minusOne, columns Op) {
	pop(c.parents, c.parentRows(), w.parent, w.idle)

	Comment("Take the lowest candidate. A lane without one gets column 16, which spares nothing.")
	candidates, below, column := w.parent[c.last()], ZMM(), ZMM()
	VPADDW(minusOne, candidates, below)
	VPTESTNMW(below, candidates, w.idle.mask)
	VMOVDQU64(a.descending, w.idle.order)
	VPEXPANDW(w.idle.order, w.idle.mask, w.idle.order)
	VPANDNQ(below, candidates, column)
	VPANDQ(below, candidates, candidates)
	VPOPCNTW(column, column)

	push(c.children, c.storedRows(), w.child, w.alive)
	formChildren(c, w.parent, column, w.child)
	selectAlive(w.child[:c.last()], columns, w.alive.mask)
	a.compress(w.alive)
}

func pop(s stack, rows []int, parent position, idle selection) {
	Comment("Pop a parent into each idle lane. Below the stack lie zeros, which leave it idle.")
	for _, row := range rows {
		VPERMW(s.top(row).Offset(-zmmBytes), idle.order, idle.mask, parent[row])
	}
	zero := GP64()
	XORL(zero.As32(), zero.As32())
	SUBQ(countLanes(idle.mask), s.height)
	CMOVQLT(zero, s.height)
}

func formChildren(c call, parent position, column Op, child position) {
	Comment("Form the children.")
	for _, row := range c.childRows() {
		open, spared := child[row], ZMM()
		VPERMW(c.sparedIn(row), column, spared)
		if IsMem(open) {
			VPANDQ(parent[row], spared, spared)
			VMOVDQU64(spared, open)
		} else {
			VPANDQ(parent[row], spared, open)
		}
	}
}

func selectAlive(child []Op, columns, alive Op) {
	Comment("A child lives if each row and each column has a square.")
	least, union := child[0], child[0]
	for _, open := range child[1:] {
		nextLeast, nextUnion := ZMM(), ZMM()
		VPMINUW(open, least, nextLeast)
		VPORQ(open, union, nextUnion)
		least, union = nextLeast, nextUnion
	}
	covered := ZMM()
	VPOPCNTW(union, covered)
	VPTESTMW(least, least, alive)
	VPCMPEQW(columns, covered, alive, alive)
}

// compress works out the order that moves the selected lanes to the front.
func (a avx512) compress(s selection) {
	VMOVDQU64(a.ascending, s.order)
	VPCOMPRESSW(s.order, s.mask, s.order)
}

// push stores whole vectors, and raises the stack over the selected lanes only.
func push(s stack, rows []int, p position, chosen selection) {
	Comment("Push the selected lanes.")
	for _, row := range rows {
		packed := ZMM()
		VPERMW(p[row], chosen.order, packed)
		VMOVDQU64(packed, s.top(row))
	}
	ADDQ(countLanes(chosen.mask), s.height)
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
