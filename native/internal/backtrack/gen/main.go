// Command gen writes the vector kernels of package kernel, with avo.
//
// Each kernel has one function for counting and one for listing,
//
//	func(rows int, parents, children *level, spared *[MaxSize]sparedRow)
//
// which hold one unrolled loop for each number of rows. A lane is one
// position: a 16-bit mask of open columns for each row, each row in a vector
// of its own. A round of the loop takes the lowest candidate in the last row
// of each lane, and pushes the children that survive it.
package main

import (
	"flag"
	"fmt"
	"log"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	layout := flag.String("layout", "layout.go", "the Go `file` that declares the memory layout")
	flag.Parse()
	if err := writeLayout(*layout); err != nil {
		log.Fatal(err)
	}
	ConstraintExpr("!purego")
	wide, narrow := newAVX512(), avx2{newTables()}
	kernel("countAVX512", maxRows, wide)
	kernel("listAVX512", maxListRows, wide)
	kernel("countAVX2", maxRows, narrow)
	kernel("listAVX2", maxListRows, narrow)
	Generate()
}

// A call holds the arguments of a kernel, for one number of rows.
type call struct {
	rows              int
	records           []int // rows that are masked and moved like the others, but never tested
	parents, children stack
	spared            reg.Register
	scratch           Mem
}

// An emitter writes the parts of a kernel that depend on the instruction set.
type emitter interface {
	// scratch returns room on the stack for what gets no register.
	scratch() Mem
	loop(call)
}

// kernel emits a function that runs the loop for its number of rows. The rows
// from mostRows on are records.
func kernel(name string, mostRows int, e emitter) {
	TEXT(name, 0, "func(rows int, parents, children, spared *byte)")
	rows := Load(Param("rows"), GP64())
	c := call{parents: loadStack("parents"), children: loadStack("children"), spared: Load(Param("spared"), GP64())}
	for row := mostRows; row < maxRows; row++ {
		c.records = append(c.records, row)
	}
	c.scratch = e.scratch()
	for c.rows = 2; c.rows < mostRows; c.rows++ {
		CMPQ(rows, Imm(uint64(c.rows)))
		JEQ(LabelRef(c.label("start")))
	}
	for c.rows = mostRows; c.rows >= 2; c.rows-- {
		Label(c.label("start"))
		e.loop(c)
		c.parents.saveHeight()
		c.children.saveHeight()
		VZEROUPPER()
		RET()
	}
}

func (c call) label(name string) string { return fmt.Sprintf("rows%d_%s", c.rows, name) }

// last is the row that gets a queen. The children have the rows before it.
func (c call) last() int { return c.rows - 1 }

// childRows lists the rows that a child inherits.
func (c call) childRows() (rows []int) {
	for row := range c.last() {
		rows = append(rows, row)
	}
	return append(rows, c.records...)
}

// parentRows lists the rows of a parent, its candidates first.
func (c call) parentRows() []int { return append([]int{c.last()}, c.childRows()...) }

// storedRows lists the rows that are stored of a child. A lone row is not: it
// belongs to a solution that is only counted.
func (c call) storedRows() []int {
	if rows := c.childRows(); len(rows) > 1 {
		return rows
	}
	return nil
}

// A position holds the register or the memory of each row that is in use.
type position [maxRows]Op

// sparedIn addresses what each queen of the last row leaves open in row.
func (c call) sparedIn(row int) Mem { return Mem{Base: c.spared, Disp: row * zmmBytes} }

// words emits a constant vector.
func words(name string, lanes int, value func(lane int) uint16) Mem {
	address := GLOBL(name, RODATA|NOPTR)
	for lane := 0; lane < lanes; lane += 4 {
		var four uint64
		for i := range 4 {
			four |= uint64(value(lane+i)) << (16 * i)
		}
		DATA(lane*laneBytes, U64(four))
	}
	return address
}
