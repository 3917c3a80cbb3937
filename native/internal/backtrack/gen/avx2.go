package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	ymmLanes  = 16
	ymmBytes  = 32
	halfLanes = 8 // AVX2 shuffles each half of a vector on its own
	halfBytes = 16
	ymmRows   = 6 // registers for the rows of parents; with more, avo reaches for Y16, which needs AVX-512
)

// avx2 emits loops in which a lane whose parent runs out of candidates pops the
// next, as avx512 does. From a candidate to its stored child is one chain, and
// longer than the processor looks ahead. So a round works on three generations:
// it takes the next candidates, forms the present children and pushes the last.
type avx2 struct{ tables }

// scratch is aligned, as Go's stack is not. It has room for the rows of three
// positions: the parents and two generations of children.
func (avx2) scratch() Mem {
	base := GP64()
	LEAQ(AllocLocal((3*maxRows+1)*ymmBytes).Offset(ymmBytes), base)
	ANDQ(I32(-ymmBytes), base)
	return Mem{Base: base}
}

// A pipeline is what one round leaves to the next.
type pipeline struct {
	call
	tables
	parent  position // the candidates still hold the one that is taken
	taken   Op       // its offset in a table
	refill  refiller
	columns Mem // how many a child must cover

	forming, formed reg.GPVirtual  // the rows of children, which swap roles
	least, union    reg.VecVirtual // over the rows of those formed
}

func (a avx2) newPipeline(c call) *pipeline {
	p := &pipeline{call: c, tables: a.tables, taken: zeroYMM(), forming: GP64(), formed: GP64(), least: zeroYMM(), union: zeroYMM()}
	for i, row := range c.parentRows() {
		p.parent[row] = zeroYMM()
		if i > ymmRows {
			slot := c.scratch.Offset(row * ymmBytes)
			VMOVDQU(p.parent[row], slot)
			p.parent[row] = slot
		}
	}
	LEAQ(c.scratch.Offset(maxRows*ymmBytes), p.forming)
	LEAQ(c.scratch.Offset(2*maxRows*ymmBytes), p.formed)
	p.columns = c.scratch.Offset(c.last() * ymmBytes) // the candidates need no slot
	scalar, columns := GP32(), YMM()
	MOVL(U32(c.last()), scalar)
	VMOVD(scalar, columns.AsX())
	VPBROADCASTW(columns.AsX(), columns)
	VMOVDQU(columns, p.columns)
	p.refill = newRefiller(c.parents, a.fromTheMiddle)
	return p
}

func (a avx2) loop(c call) {
	p := a.newPipeline(c)
	Label(c.label("round"))
	p.refill.popRows(c.childRows(), p.parent)
	p.refill.prepare()
	alive := p.selectAlive()
	spared := p.lookup(p.taken)
	p.takeCandidates()
	p.formChildren(spared)
	alive.push(c.storedRows(), p.rowsAt(p.formed))
	XCHGQ(p.forming, p.formed)
	TESTQ(p.refill.work, p.refill.work)
	JZ(LabelRef(c.label("done")))
	CMPQ(c.children.height, U32(batch))
	JLT(LabelRef(c.label("round")))

	Label(c.label("done"))
	p.refill.popRows(c.childRows(), p.parent)
	p.selectAlive().push(c.storedRows(), p.rowsAt(p.formed))
	Comment("Put back the parents that still have candidates.")
	newPacker(c.parents, isZero(p.parent[c.last()])).push(c.parentRows(), p.parent)
}

func (p *pipeline) rowsAt(base reg.Register) (rows position) {
	for _, row := range p.storedRows() {
		rows[row] = Mem{Base: base, Disp: row * ymmBytes}
	}
	return rows
}

func (p *pipeline) takeCandidates() {
	Comment("Drop the candidate that was taken, and take the lowest. A lane without one has empty rows.")
	candidates, below, queen, idle := p.parent[p.last()], YMM(), YMM(), YMM()
	VPADDW(p.minusOne, candidates, below)
	VPAND(below, candidates, candidates)
	p.refill.popCandidates(p.last(), candidates)
	VPSUBW(candidates, zeroYMM(), queen)
	VPAND(candidates, queen, queen)
	VPCMPEQW(candidates, queen, idle)
	p.refill.mark(idle)
	p.offsetOf(queen, p.taken)
}

func (p *pipeline) formChildren(spared func(table Mem) Op) {
	Comment("Form the children.")
	slots := p.rowsAt(p.forming)
	for _, row := range p.childRows() {
		open := spared(p.sparedIn(row))
		VPAND(p.parent[row], open, open)
		switch {
		case row == 0:
			VMOVDQA(open, p.least)
			VMOVDQA(open, p.union)
		case row < p.last():
			VPMINUW(open, p.least, p.least)
			if row == p.last()-1 {
				keepOwnColumns(open, p.union)
			}
			VPOR(open, p.union, p.union)
		}
		if slots[row] != nil {
			VMOVDQU(open, slots[row])
		}
	}
}

// keepOwnColumns narrows a row to the columns that no other can fill, if it has any.
func keepOwnColumns(row, others Op) {
	own := YMM()
	VPANDN(row, others, own)
	VPAND(isZero(own), row, row)
	VPOR(own, row, row)
}

func (p *pipeline) selectAlive() packer {
	Comment("A child lives if each row and each column has a square.")
	if p.last() > 1 {
		covered := p.popCount(p.union)
		VPCMPEQW(p.columns, covered, covered)
		VPAND(covered, p.least, p.least)
	}
	return newPacker(p.children, isZero(p.least))
}

func isZero(v Op) Op {
	mask := zeroYMM()
	VPCMPEQW(v, mask, mask)
	return mask
}

func zeroYMM() reg.VecVirtual {
	v := YMM()
	VPXOR(v, v, v)
	return v
}
