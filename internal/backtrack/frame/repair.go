package frame

import (
	"context"
	"math/rand/v2"

	"queens.test/queens.git/board"
)

// Repair looks for a solution by the local search of Sosič and Gu, which takes
// linear time on a board that is mostly open. It always finds the same one.
// Nil proves nothing: it gives up when it stops gaining, or ctx is cancelled.
//
// Each open row gets a column of its own. Then a queen at fault swaps columns
// with any other, unless that makes more faults.
func (f *Frame) Repair(ctx context.Context) board.Solution {
	d := draft{
		frame: f, queens: f.Given(), rng: rand.New(rand.NewPCG(0, 0)),
		falling: make([]int32, len(f.falling)), rising: make([]int32, len(f.rising)),
	}
	d.deal()
	patience := 2000 + 20*len(f.Rows)
	for idle := 0; d.faults > 0; {
		before := d.faults
		for _, row := range f.Rows {
			for try := 0; try < triesInTurn && d.atFault(row); try++ {
				d.swapUnlessWorse(row, f.Rows[d.rng.IntN(len(f.Rows))])
				idle++
			}
		}
		if d.faults < before {
			idle = 0
		}
		if idle > patience || ctx.Err() != nil {
			return nil
		}
	}
	return d.queens
}

// triesInTurn is how many places a queen tries before the next has its turn.
const triesInTurn = 32

// A draft has one queen in each row and column, but may break the other rules.
type draft struct {
	frame           *Frame
	queens          board.Solution
	rng             *rand.Rand
	falling, rising []int32 // queens of the open rows on each diagonal
	faults          int     // pairs on one diagonal, and queens on closed squares
}

// deal gives each row a column, and one without a fault if a few tries find it.
func (d *draft) deal() {
	cols := append([]int(nil), d.frame.Cols...)
	for _, row := range d.frame.Rows {
		k := d.rng.IntN(len(cols))
		for try := 1; try < triesInTurn && d.faultsAt(row, cols[k]) > 0; try++ {
			k = d.rng.IntN(len(cols))
		}
		d.put(row, cols[k])
		cols[k], cols = cols[0], cols[1:]
	}
}

// faultsAt counts the faults of a further queen on a square.
func (d *draft) faultsAt(row, col int) int {
	faults := int(d.falling[row-col+d.frame.Size-1] + d.rising[row+col])
	if d.frame.closed(row, col) {
		faults++
	}
	return faults
}

// atFault discounts the queen itself, which stands on both its diagonals.
func (d *draft) atFault(row int) bool { return d.faultsAt(row, d.queens[row]) > 2 }

func (d *draft) put(row, col int) {
	d.faults += d.faultsAt(row, col)
	d.queens[row] = col
	d.falling[row-col+d.frame.Size-1]++
	d.rising[row+col]++
}

func (d *draft) lift(row int) (col int) {
	col = d.queens[row]
	d.falling[row-col+d.frame.Size-1]--
	d.rising[row+col]--
	d.faults -= d.faultsAt(row, col)
	return col
}

func (d *draft) swap(a, b int) {
	colA, colB := d.lift(a), d.lift(b)
	d.put(a, colB)
	d.put(b, colA)
}

func (d *draft) swapUnlessWorse(a, b int) {
	if a == b {
		return
	}
	before := d.faults
	if d.swap(a, b); d.faults > before {
		d.swap(a, b)
	}
}
