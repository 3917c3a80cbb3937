// Package sparse searches boards with few open squares: the blocked boards and
// completion problems on which a search is hard.
//
// Only the open squares get a bit, and each gets two: one in the field of its
// row, and one in that of its column. Above each field stands a guard bit,
// which is set while the line lacks a queen. So placing a queen is one AND for
// each word, and a subtraction, which borrows from the guard of an empty field,
// counts in all lines of a word at once.
//
// Start in board.go, and go on with walk.go.
package sparse

import (
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/native/internal/backtrack/grid"
)

const (
	// maxLine is the most open squares in a line: a word, less the guard.
	maxLine = 63
	// maxSquares bounds the table of moves, which grows with its square.
	maxSquares = 4096
)

// A Board is the layout of the squares that a position of a grid leaves open.
// It is immutable, and safe for concurrent use.
type Board struct {
	queens   board.Solution // those of the grid
	squares  []square
	lines    int      // rows, columns and diagonals with an open square
	rowWords int      // the words with rows, which come before those with columns
	layout   []fields // by word
	squareAt []uint16 // by bit
	fieldOf  []uint64 // by the bit of a guard: the bits of its squares
	spared   []uint64 // by square and word: what a queen there leaves of a position
	start    Position
}

// A square knows its row, its column and its two diagonals by their numbers
// among all lines of the Board.
type square struct {
	board.Square
	lines [4]uint16
}

// fields marks the lowest bit and the guard of each field in a word.
type fields struct{ lows, guards uint64 }

// decrement subtracts one from each field. Its guard is then set unless it was empty.
func (f fields) decrement(word uint64) uint64 { return (word | f.guards) - f.lows }

// New lays out the open squares of g, or returns nil if there are too many.
func New(g *grid.Grid) *Board {
	if g.Room() > maxSquares || g.Widest() > maxLine {
		return nil
	}
	b := &Board{queens: slices.Clone(g.Queens()), start: Position{left: g.Left()}}
	rows, cols := g.AppendEmptyRows(nil), g.AppendEmptyCols(nil)
	members := b.number(g, rows, cols)
	guards := b.addFields(members[:len(rows)])
	b.rowWords = len(b.layout)
	guards = append(guards, b.addFields(members[len(rows):2*len(rows)])...)
	b.tabulate(members, guards)
	return b
}

// number numbers the squares and the lines: the rows, the columns and then the
// diagonals. It returns the squares of each line.
func (b *Board) number(g *grid.Grid, rows, cols []int) (members [][]uint16) {
	members = make([][]uint16, 2*len(rows))
	diagonals := make(map[board.Diagonal]uint16)
	diagonal := func(direction board.Direction, index int) uint16 {
		d := board.Diagonal{Direction: direction, Index: index}
		if _, known := diagonals[d]; !known {
			diagonals[d], members = uint16(len(members)), append(members, nil)
		}
		return diagonals[d]
	}
	for i, row := range rows {
		for _, s := range g.AppendRow(nil, row) {
			j, _ := slices.BinarySearch(cols, s.Col)
			falling, rising := diagonal(board.Falling, s.Row-s.Col+g.Size()-1), diagonal(board.Rising, s.Row+s.Col)
			lines := [...]uint16{uint16(i), uint16(len(rows) + j), falling, rising}
			for _, line := range lines {
				members[line] = append(members[line], uint16(len(b.squares)))
			}
			b.squares = append(b.squares, square{s, lines})
		}
	}
	b.lines = len(members)
	return members
}

// addFields gives each line a field, from a new word on, and returns the bits of their guards.
func (b *Board) addFields(lines [][]uint16) (guards []int) {
	used := 64
	for _, squares := range lines {
		if used+len(squares) >= 64 {
			b.layout, b.start.words = append(b.layout, fields{}), append(b.start.words, 0)
			b.squareAt, b.fieldOf = append(b.squareAt, make([]uint16, 64)...), append(b.fieldOf, make([]uint64, 64)...)
			used = 0
		}
		word := len(b.layout) - 1
		low, guard := uint64(1)<<used, uint64(1)<<(used+len(squares))
		b.layout[word].lows |= low
		b.layout[word].guards |= guard
		b.start.words[word] |= guard | (guard - low)
		copy(b.squareAt[64*word+used:], squares)
		used += len(squares)
		b.fieldOf[64*word+used], guards = guard-low, append(guards, 64*word+used)
		used++
	}
	return guards
}

// tabulate works out what each queen spares. It keeps its own two bits, and
// takes the guards of its row and column.
func (b *Board) tabulate(members [][]uint16, guards []int) {
	bitsOf := make([][2]int, len(b.squares))
	for line, guard := range guards {
		for k, s := range members[line] {
			bitsOf[s][2*line/len(guards)] = guard - len(members[line]) + k
		}
	}
	b.spared = slices.Repeat(b.start.words, len(b.squares))
	for s, queen := range b.squares {
		spared := b.sparedBy(uint16(s))
		take := func(bit int) { spared[bit/64] &^= 1 << (bit % 64) }
		take(guards[queen.lines[0]])
		take(guards[queen.lines[1]])
		for _, line := range queen.lines {
			for _, other := range members[line] {
				if int(other) != s {
					take(bitsOf[other][0])
					take(bitsOf[other][1])
				}
			}
		}
	}
}

func (b *Board) sparedBy(s uint16) []uint64 {
	return b.spared[int(s)*len(b.layout):][:len(b.layout)]
}
