package encode

import (
	"iter"
	"math/bits"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
)

// openSquares are the squares that a formula speaks of, numbered row by row
// from 1. They take a bit each, so that a size can be found in little memory.
type openSquares struct {
	n, count int
	pruned   bool // if not, they are all squares, and the rest is unset

	words                []uint64 // bit row*n+col
	before               []int32  // how many bits the earlier words have
	givenRows, givenCols lineSet
}

func allSquares(n int) *openSquares { return &openSquares{n: n, count: n * n} }

// prunedSquares returns the squares on which a queen may still be placed.
func prunedSquares(p board.Problem) *openSquares {
	n, c := p.Size(), p.Constraints()
	o := &openSquares{n: n, pruned: true, words: make([]uint64, n*n/64+2), givenRows: newLineSet(n), givenCols: newLineSet(n)}
	rising, falling := newLineSet(2*n), newLineSet(2*n)
	for _, q := range c.Queens {
		o.givenRows.add(q.Row)
		o.givenCols.add(q.Col)
		rising.add(q.Row + q.Col)
		falling.add(q.Col - q.Row + n - 1)
	}
	for _, d := range c.Excluded {
		if d.Direction == board.Rising {
			rising.add(d.Index)
		} else {
			falling.add(2*n - 2 - d.Index)
		}
	}
	for row := range n {
		for col := 0; col < n && !o.givenRows.has(row); col += 64 {
			taken := o.givenCols.from(col) | rising.from(row+col) | falling.from(col-row+n-1)
			open, at := ^taken&(1<<min(64, n-col)-1), row*n+col
			o.words[at/64] |= open << (at % 64)
			o.words[at/64+1] |= open >> (64 - at%64)
		}
	}
	for _, s := range c.Blocked {
		at := s.Row*n + s.Col
		o.words[at/64] &^= 1 << (at % 64)
	}
	o.before = make([]int32, len(o.words))
	for i, word := range o.words {
		o.before[i] = int32(o.count)
		o.count += bits.OnesCount64(word)
	}
	return o
}

// A lineSet has a bit for each line of one direction, from left to right.
type lineSet []uint64

func newLineSet(lines int) lineSet { return make(lineSet, lines/64+2) }

func (s lineSet) has(line int) bool { return s.from(line)&1 != 0 }

func (s lineSet) add(line int) { s[line/64] |= 1 << (line % 64) }

// from returns the bits of 64 lines.
func (s lineSet) from(line int) uint64 { return s[line/64]>>(line%64) | s[line/64+1]<<(64-line%64) }

// rank returns how many open squares come before place row*n+col.
func (o *openSquares) rank(at int) int {
	if !o.pruned {
		return at
	}
	return int(o.before[at/64]) + bits.OnesCount64(o.words[at/64]&(1<<(at%64)-1))
}

// number returns the number of s, or 0 if s is not open.
func (o *openSquares) number(s board.Square) cnf.Lit {
	at := s.Row*o.n + s.Col
	if o.pruned && o.words[at/64]>>(at%64)&1 == 0 {
		return 0
	}
	return cnf.Lit(o.rank(at) + 1)
}

// inRow returns how many open squares come before a row, and how many it has.
func (o *openSquares) inRow(row int) (before, count int) {
	before = o.rank(row * o.n)
	return before, o.rank((row+1)*o.n) - before
}

// placeInRow returns which of how many open squares of its row s is, from 0. It
// is negative if s is not open.
func (o *openSquares) placeInRow(s board.Square) (place, count int) {
	before, count := o.inRow(s.Row)
	return int(o.number(s)) - before - 1, count
}

// filled reports whether l is a row or a column with a given queen that is not open.
func (o *openSquares) filled(l line) bool {
	return o.pruned && (l.kind == rows && o.givenRows.has(l.start.Row) || l.kind == columns && o.givenCols.has(l.start.Col))
}

// along appends the numbers of the open squares of l.
func (o *openSquares) along(l line, numbers []cnf.Lit) []cnf.Lit {
	if l.kind == rows {
		before, count := o.inRow(l.start.Row)
		return inSteps(numbers, before+1, 1, count)
	}
	if !o.pruned {
		return inSteps(numbers, int(o.number(l.start)), l.down*o.n+l.right, l.length)
	}
	for i := range l.length {
		if number := o.number(l.square(i)); number != 0 {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

func inSteps(numbers []cnf.Lit, first, step, count int) []cnf.Lit {
	for i := range count {
		numbers = append(numbers, cnf.Lit(first+i*step))
	}
	return numbers
}

// all returns the open squares with their numbers, row by row.
func (o *openSquares) all() iter.Seq2[board.Square, cnf.Lit] {
	return func(yield func(board.Square, cnf.Lit) bool) {
		for row := range o.n {
			for col := range o.n {
				s := board.Square{Row: row, Col: col}
				if number := o.number(s); number != 0 && !yield(s, number) {
					return
				}
			}
		}
	}
}
