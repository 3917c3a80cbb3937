// Package grid holds the open part of a board of any size, and searches it by
// always filling the row or column that has the fewest open squares.
//
// Start at [Grid.Walk].
package grid

import (
	"iter"
	"math/bits"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/native/internal/backtrack/frame"
)

// A Grid is a position in a search: the queens so far, and the squares that
// they and the constraints leave open. It is not safe for concurrent use.
type Grid struct {
	queens board.Solution // -1 in an empty row
	rows   axis
	cols   axis
	stride int      // words in one row of open
	open   []uint64 // one bit a cell; it means something only while both its lines are empty
	closed []cell   // cells that diagonals took from open, for Undo
	moves  []move
}

// A cell is a square, named by the ranks of its lines among those that the
// given queens leave empty.
type cell struct{ row, col uint16 }

type move struct {
	cell
	closed int // len(Grid.closed) before the move
}

// An axis is the rows, or the columns, that the given queens leave empty.
type axis struct {
	place []int    // the position on the board of each rank
	rank  []int16  // the rank of each position, or -1
	room  []int32  // open squares in each line
	empty []uint64 // one bit for each line that still lacks a queen
}

// New returns the position that f describes.
func New(f *frame.Frame) *Grid {
	g := &Grid{queens: f.Given(), rows: newAxis(f.Size, f.Rows), cols: newAxis(f.Size, f.Cols), stride: (len(f.Cols) + 63) / 64}
	g.open = make([]uint64, len(f.Rows)*g.stride)
	for i, row := range f.Rows {
		for j, col := range f.Cols {
			if !f.Crossed(row, col) {
				g.flip(i, j, +1)
			}
		}
	}
	for _, s := range f.Blocked {
		if g.Open(s) {
			g.flip(int(g.rows.rank[s.Row]), int(g.cols.rank[s.Col]), -1)
		}
	}
	return g
}

func newAxis(size int, places []int) axis {
	a := axis{place: places, rank: slices.Repeat([]int16{-1}, size), room: make([]int32, len(places)), empty: make([]uint64, (len(places)+63)/64)}
	for rank, place := range places {
		a.rank[place] = int16(rank)
		toggle(a.empty, rank)
	}
	return a
}

// Clone returns a copy that shares nothing mutable with g.
func (g *Grid) Clone() *Grid {
	c := *g
	c.queens, c.open, c.closed, c.moves = slices.Clone(g.queens), slices.Clone(g.open), slices.Clone(g.closed), slices.Clone(g.moves)
	for _, a := range []*axis{&c.rows, &c.cols} {
		a.room, a.empty = slices.Clone(a.room), slices.Clone(a.empty)
	}
	return &c
}

// Size returns the size of the whole board.
func (g *Grid) Size() int { return len(g.queens) }

// Left returns the number of queens still to place.
func (g *Grid) Left() int { return len(g.rows.place) - len(g.moves) }

// Queens returns the column of the queen in each row, or -1. The slice is
// g's own, and changes with it.
func (g *Grid) Queens() board.Solution { return g.queens }

// AppendEmptyRows appends the rows that lack a queen, from top to bottom.
func (g *Grid) AppendEmptyRows(rows []int) []int { return g.rows.appendEmpty(rows) }

// AppendEmptyCols appends the columns that lack a queen, from left to right.
func (g *Grid) AppendEmptyCols(cols []int) []int { return g.cols.appendEmpty(cols) }

func (a *axis) appendEmpty(places []int) []int {
	for rank := range ones(a.empty) {
		places = append(places, a.place[rank])
	}
	return places
}

// Room returns the number of open squares.
func (g *Grid) Room() (room int) {
	for i := range ones(g.rows.empty) {
		room += int(g.rows.room[i])
	}
	return room
}

// Widest returns the most open squares that a row or a column has.
func (g *Grid) Widest() (room int) {
	for _, a := range []*axis{&g.rows, &g.cols} {
		for i := range ones(a.empty) {
			room = max(room, int(a.room[i]))
		}
	}
	return room
}

// Masks returns the open squares of each empty row, with one bit for each
// empty column. At most 16 queens may be left to place.
func (g *Grid) Masks() (masks [16]uint16) {
	rows := slices.AppendSeq(make([]int, 0, len(masks)), ones(g.rows.empty))
	col := uint16(1)
	for j := range ones(g.cols.empty) {
		for k, i := range rows {
			masks[k] |= col * uint16(g.bit(i, j))
		}
		col <<= 1
	}
	return masks
}

// Open reports whether a queen may be placed on s.
func (g *Grid) Open(s board.Square) bool {
	i, j := int(g.rows.rank[s.Row]), int(g.cols.rank[s.Col])
	return i >= 0 && j >= 0 && bit(g.rows.empty, i)&bit(g.cols.empty, j)&g.bit(i, j) != 0
}

// Place puts a queen on s, which must be open.
func (g *Grid) Place(s board.Square) {
	at := cell{uint16(g.rows.rank[s.Row]), uint16(g.cols.rank[s.Col])}
	g.moves = append(g.moves, move{at, len(g.closed)})
	g.queens[s.Row] = s.Col
	toggle(g.rows.empty, int(at.row))
	toggle(g.cols.empty, int(at.col))
	g.cross(at, -1)
	for i := range ones(g.rows.empty) {
		gap := g.rows.place[i] - s.Row
		for _, col := range [...]int{s.Col - gap, s.Col + gap} {
			if uint(col) >= uint(len(g.cols.rank)) {
				continue
			}
			if j := int(g.cols.rank[col]); j >= 0 && bit(g.cols.empty, j)&g.bit(i, j) != 0 {
				g.flip(i, j, -1)
				g.closed = append(g.closed, cell{uint16(i), uint16(j)})
			}
		}
	}
}

// Rewind takes back queens until left are still to place.
func (g *Grid) Rewind(left int) {
	for g.Left() < left {
		g.Undo()
	}
}

// Undo takes back the last queen that was placed.
func (g *Grid) Undo() {
	last := g.moves[len(g.moves)-1]
	for _, c := range g.closed[last.closed:] {
		g.flip(int(c.row), int(c.col), +1)
	}
	g.cross(last.cell, +1)
	toggle(g.rows.empty, int(last.row))
	toggle(g.cols.empty, int(last.col))
	g.queens[g.rows.place[last.row]] = -1
	g.moves, g.closed = g.moves[:len(g.moves)-1], g.closed[:last.closed]
}

// cross changes the room of each empty line that has an open square in the
// row or the column of at.
func (g *Grid) cross(at cell, change int32) {
	for i := range ones(g.rows.empty) {
		g.rows.room[i] += change * int32(g.bit(i, int(at.col)))
	}
	for j := range ones(g.cols.empty) {
		g.cols.room[j] += change * int32(g.bit(int(at.row), j))
	}
}

// flip opens a closed cell, for a change of +1, or closes an open one, for -1.
func (g *Grid) flip(i, j int, change int32) {
	toggle(g.open, i*g.stride*64+j)
	g.rows.room[i] += change
	g.cols.room[j] += change
}

func (g *Grid) bit(i, j int) uint64 { return bit(g.open, i*g.stride*64+j) }

func bit(set []uint64, i int) uint64 { return set[i>>6] >> (i & 63) & 1 }

func toggle(set []uint64, i int) { set[i>>6] ^= 1 << (i & 63) }

func ones(set []uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for w, word := range set {
			for ; word != 0; word &= word - 1 {
				if !yield(w*64 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}
