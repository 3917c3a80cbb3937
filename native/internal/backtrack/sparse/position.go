package sparse

import (
	"cmp"
	"math/bits"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/native/internal/backtrack/kernel"
)

// A Position is the queens so far and the squares that they leave open. Each
// line without a queen has two squares or more: forced queens are placed at once.
type Position struct {
	words []uint64
	left  int
}

// Left returns the number of queens still to place.
func (p Position) Left() int { return p.left }

// Bytes returns about how much memory a clone takes.
func (p Position) Bytes() int { return 8*len(p.words) + 32 }

// Clone returns a copy that outlives a walk.
func (p Position) Clone() Position { return Position{slices.Clone(p.words), p.left} }

// Room returns the number of open squares.
func (b *Board) Room(p Position) int {
	set := 0
	for _, word := range p.words[:b.rowWords] {
		set += bits.OnesCount64(word)
	}
	return set - b.start.left // each row has a guard or a queen
}

// Place returns the position with more queens than the grid had. They must be
// on its open squares, and not attack each other. It reports false if that
// plainly leaves no solution.
func (b *Board) Place(queens []board.Square) (Position, bool) {
	p := b.start.Clone()
	for _, q := range queens {
		s, _ := slices.BinarySearchFunc(b.squares, q, func(s square, q board.Square) int { return cmp.Or(s.Row-q.Row, s.Col-q.Col) })
		narrow(p.words, p.words, b.sparedBy(uint16(s)), b.layout)
		p.left--
	}
	alive := b.settle(&p, p.words, p.words)
	return p, alive
}

// settle makes p what is spared of from, and then places the queens that are
// forced. It reports false if a line runs out of squares.
func (b *Board) settle(p *Position, from, spared []uint64) bool {
	for {
		word, forced, empty := narrow(p.words, from, spared, b.layout)
		if empty || forced == 0 {
			return !empty
		}
		from, spared = p.words, b.sparedBy(b.firstIn(*p, word, forced))
		p.left--
	}
}

// narrow sets words to from AND spared. It returns a word that has lines with
// one square, if any has, and their guards. Most of a search is spent here.
func narrow(words, from, spared []uint64, layout []fields) (at int, forced uint64, empty bool) {
	words, from, spared = words[:len(layout)], from[:len(layout)], spared[:len(layout)]
	var emptied uint64
	for i, f := range layout {
		word := from[i] & spared[i]
		words[i] = word
		lacking, less := word&f.guards, f.decrement(word)
		emptied |= lacking &^ less
		if single := lacking &^ f.decrement(word&less); single != 0 {
			at, forced = i, single
		}
	}
	return at, forced, emptied != 0
}

// Placed returns the queens that p has beyond those of the grid, from top to bottom.
func (b *Board) Placed(p Position) (queens []board.Square) {
	for i, word := range p.words[:b.rowWords] {
		for filled := b.layout[i].guards &^ word; filled != 0; filled &= filled - 1 {
			queens = append(queens, b.squares[b.firstIn(p, i, filled)].Square)
		}
	}
	return queens
}

// Queens returns the column of the queen in each row of the whole board, or -1.
func (b *Board) Queens(p Position) board.Solution {
	queens := slices.Clone(b.queens)
	for _, q := range b.Placed(p) {
		queens[q.Row] = q.Col
	}
	return queens
}

// firstIn returns the first square of a line, named by a word and the lowest of some guards.
func (b *Board) firstIn(p Position, word int, guards uint64) uint16 {
	return b.squareAt[64*word+bits.TrailingZeros64(p.words[word]&b.fieldOf[64*word+bits.TrailingZeros64(guards)])]
}

// appendLine appends all squares of a line that is named as for firstIn.
func (b *Board) appendLine(squares []uint16, p Position, word int, guards uint64) []uint16 {
	for open := p.words[word] & b.fieldOf[64*word+bits.TrailingZeros64(guards)]; open != 0; open &= open - 1 {
		squares = append(squares, b.squareAt[64*word+bits.TrailingZeros64(open)])
	}
	return squares
}

// Block returns what is left of p, which lacks at most [kernel.MaxSize] queens.
func (w *Walker) Block(p Position) kernel.Block {
	block, rows, cols := kernel.Block{Size: p.left}, 0, 0
	for i := w.rowWords; i < len(p.words); i++ {
		for lacking := p.words[i] & w.layout[i].guards; lacking != 0; lacking &= lacking - 1 {
			s := &w.squares[w.firstIn(p, i, lacking)]
			block.Cols[cols], w.columnBit[s.lines[1]] = s.Col, 1<<cols
			cols++
		}
	}
	for i, word := range p.words[:w.rowWords] {
		for lacking := word & w.layout[i].guards; lacking != 0; lacking &= lacking - 1 {
			w.candidates = w.appendLine(w.candidates[:0], p, i, lacking)
			block.Rows[rows] = w.squares[w.candidates[0]].Row
			for _, s := range w.candidates {
				block.Open[rows] |= w.columnBit[w.squares[s].lines[1]]
			}
			rows++
		}
	}
	return block
}
