// Package kernel counts and lists the ways to finish a board that lacks at
// most 16 queens, whatever its size.
//
// The empty columns are renumbered from 0, so that the open squares of a row
// fit in 16 bits. A position is one such mask for each row that is left.
// Renumbered diagonals are not shifts, so a table says what each queen spares
// of each other row. In return every row and column is in view, and a position
// dies as soon as any of them has no square.
//
// Start in kernel.go. portable.go is the kernel that is easiest to follow.
package kernel

//go:generate go run -C ../gen . -out ../kernel/expand_amd64.s -layout ../kernel/layout_amd64.go

import "slices"

const (
	// MaxSize is the most queens that a [Block] can lack.
	MaxSize = 16
	// MaxListSize is the most for listing, where the other three rows of a
	// position remember its queens.
	MaxListSize = 13
)

// A Block is the part of a board that is still to be filled.
type Block struct {
	Size int             // the number of rows, and of columns
	Rows [MaxSize]int    // their places on the board; the last is filled first
	Cols [MaxSize]int    // their places on the board, ascending
	Open [MaxSize]uint16 // bit j of Open[i] allows a queen on Rows[i], Cols[j]
}

// A sparedRow holds, for a queen in each column of one row, the columns that
// it does not attack in another. Its upper half stays zero, for idle lanes.
type sparedRow [2 * MaxSize]uint16

// attacks tabulates the moves of a block.
type attacks struct {
	spared [MaxSize][MaxSize]sparedRow // by the queen's row, and an earlier row of the block

	// What a queen spares depends only on the gap between the two rows.
	slotOfGap []uint8 // an index into byGap, or 0; all zero between uses
	byGap     [1 + MaxSize*(MaxSize-1)/2][MaxSize]uint16
}

// otherColumns is what a queen spares where its diagonals miss every column.
var otherColumns = func() (spared [MaxSize]uint16) {
	for col := range spared {
		spared[col] = ^(1 << col)
	}
	return spared
}()

func (a *attacks) load(b *Block) {
	rows, cols := b.Rows[:b.Size], b.Cols[:b.Size]
	if span := cols[len(cols)-1] - cols[0]; span >= len(a.slotOfGap) {
		a.slotOfGap = slices.Grow(a.slotOfGap, span+1)[:span+1]
	}
	a.byGap[0] = otherColumns
	var slots uint8
	for right := range cols {
		for left := range right {
			slot := &a.slotOfGap[cols[right]-cols[left]]
			if *slot == 0 {
				slots++
				*slot, a.byGap[slots] = slots, otherColumns
			}
			a.byGap[*slot][left] &^= 1 << right
			a.byGap[*slot][right] &^= 1 << left
		}
	}
	for from := range rows {
		for to := range from {
			var slot uint8
			if gap := max(rows[from]-rows[to], rows[to]-rows[from]); gap < len(a.slotOfGap) {
				slot = a.slotOfGap[gap]
			}
			*(*[MaxSize]uint16)(a.spared[from][to][:]) = a.byGap[slot]
		}
	}
	for right := range cols {
		for left := range right {
			a.slotOfGap[cols[right]-cols[left]] = 0
		}
	}
}
