package frame

import (
	"context"
	"math/rand/v2"
	"slices"

	"queens.test/queens.git/board"
)

// leastPerRow is the room below which a local search seldom gets anywhere.
const leastPerRow = 12

// Repair looks for a solution by local search, which takes about linear time on
// a board that is mostly open. Nil proves nothing: it gives up after
// patience steps without a gain, or when ctx is cancelled.
//
// The queens never attack each other. An empty row takes a safe square if it
// has one, and otherwise ousts a single queen, whose row is then empty instead.
func (f *Frame) Repair(ctx context.Context, rng *rand.Rand, patience int64) board.Solution {
	if f.roomPerRow() < leastPerRow {
		return nil
	}
	d, fewest := newDraft(f, rng), len(f.Rows)
	for idle := int64(1); len(d.emptyRows.lines) > 0; idle++ {
		if idle > patience || ctx.Err() != nil {
			return nil
		}
		row := d.emptyRows.lines[d.rng.IntN(len(d.emptyRows.lines))]
		toOust := 1
		if idle%int64(len(f.Rows)) == 0 {
			toOust = 2 // a step back, out of a dead end
		}
		if !d.place(row, d.emptyCols.lines, 0) {
			d.place(row, f.Cols, toOust)
		}
		if len(d.emptyRows.lines) < fewest {
			fewest, idle = len(d.emptyRows.lines), 0
		}
	}
	return d.queens
}

// roomPerRow estimates the open squares of a row, from a few of them.
func (f *Frame) roomPerRow() int {
	samples, open := min(6, len(f.Rows)), 0
	for i := range samples {
		for _, col := range f.Cols {
			if !f.closed(f.Rows[i*len(f.Rows)/samples], col) {
				open++
			}
		}
	}
	return open / max(samples, 1)
}

// A draft is a board that breaks no rule, but has empty rows.
type draft struct {
	frame                *Frame
	rng                  *rand.Rand
	queens               board.Solution
	holder               []int // by column and diagonal: the row of the queen that was placed there
	emptyRows, emptyCols pool
}

func newDraft(f *Frame, rng *rand.Rand) *draft {
	return &draft{
		frame: f, rng: rng, queens: f.Given(), holder: slices.Repeat([]int{none}, 5*f.Size),
		emptyRows: newPool(f.Size, f.Rows), emptyCols: newPool(f.Size, f.Cols),
	}
}

// lines returns the indices into holder of a square's column and diagonals.
func (d *draft) lines(row, col int) [3]int {
	n := d.frame.Size
	return [...]int{col, n + row + col, 4*n + row - col}
}

// place puts a queen in one of the columns, from a random one on, where it
// ousts at most so many others. It reports whether there is such a square.
func (d *draft) place(row int, cols []int, toOust int) bool {
	start := d.rng.IntN(len(cols))
	for _, part := range [...][]int{cols[start:], cols[:start]} {
		for _, col := range part {
			if d.attackers(row, col) <= toOust && !d.frame.closed(row, col) {
				d.put(row, col)
				return true
			}
		}
	}
	return false
}

func (d *draft) attackers(row, col int) (count int) {
	for _, line := range d.lines(row, col) {
		if d.holder[line] != none {
			count++
		}
	}
	return count
}

// put places a queen, and takes away those that attack it.
func (d *draft) put(row, col int) {
	for _, line := range d.lines(row, col) {
		if other := d.holder[line]; other != none {
			d.lift(other)
		}
		d.holder[line] = row
	}
	d.queens[row] = col
	d.emptyRows.remove(row)
	d.emptyCols.remove(col)
}

func (d *draft) lift(row int) {
	for _, line := range d.lines(row, d.queens[row]) {
		d.holder[line] = none
	}
	d.emptyRows.add(row)
	d.emptyCols.add(d.queens[row])
}

// A pool is a set of rows or of columns, in no order.
type pool struct {
	lines []int
	index []int // by place on the board
}

func newPool(size int, lines []int) pool {
	p := pool{make([]int, 0, len(lines)), make([]int, size)}
	for _, line := range lines {
		p.add(line)
	}
	return p
}

func (p *pool) add(line int) {
	p.index[line] = len(p.lines)
	p.lines = append(p.lines, line)
}

func (p *pool) remove(line int) {
	at, last := p.index[line], p.lines[len(p.lines)-1]
	p.lines[at], p.index[last] = last, at
	p.lines = p.lines[:len(p.lines)-1]
}
