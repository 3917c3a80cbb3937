package sparse

import (
	"queens.test/queens.git/native/internal/backtrack/grid"
)

// A Walker is one thread's means to search a Board.
type Walker struct {
	*Board
	levels  [][]uint64 // the words of the position at each depth
	choices []uint16   // a stack of the squares still to try

	// Scratch space.
	columnBit  []uint16 // by line
	thinned    []uint64
	candidates []uint16
	crowd      []int32 // by line; all zero between uses
}

// NewWalker returns a walker, which is not safe for concurrent use.
func (b *Board) NewWalker() *Walker {
	return &Walker{Board: b, thinned: make([]uint64, len(b.layout)), crowd: make([]int32, b.lines), columnBit: make([]uint16, b.lines)}
}

// Walk lends visit p and then, depth first, the positions below it, which reach
// each solution once. Their order depends on p alone. It reports whether it ran to the end.
func (w *Walker) Walk(p Position, visit func(Position) grid.Step) bool { return w.walk(p, 0, visit) }

func (w *Walker) walk(p Position, depth int, visit func(Position) grid.Step) bool {
	if step := visit(p); step != grid.Descend || p.left == 0 {
		return step != grid.Stop
	}
	if depth == len(w.levels) {
		w.levels = append(w.levels, make([]uint64, len(p.words)))
	}
	base, going := len(w.choices), true
	w.choices = append(w.choices, w.choose(p)...)
	for k := base; going && k < len(w.choices); k++ {
		child := Position{w.levels[depth], p.left - 1}
		if w.settle(&child, p.words, w.sparedBy(w.choices[k])) {
			going = w.walk(child, depth+1, visit)
		}
	}
	w.choices = w.choices[:base]
	return going
}

// choose returns the squares of the line to fill next. Of the lines with the
// fewest squares it takes the one whose squares attack most of the others',
// since each such attack is likely to force a queen. The square that attacks
// least comes first, as the likeliest to be part of a solution.
func (w *Walker) choose(p Position) (best []uint16) {
	candidates, width := w.tightest(p)
	for _, s := range candidates {
		lines := &w.squares[s].lines
		w.crowd[lines[0]]++
		w.crowd[lines[1]]++
		w.crowd[lines[2]]++
		w.crowd[lines[3]]++
	}
	most := int32(0)
	for rest := candidates; len(rest) > 0; rest = rest[width:] {
		var sum int32
		for _, s := range rest[:width] {
			sum += w.attacks(s)
		}
		if sum > most {
			most, best = sum, rest[:width]
		}
	}
	for i := range best {
		for j := i; j > 0 && w.attacks(best[j]) < w.attacks(best[j-1]); j-- {
			best[j], best[j-1] = best[j-1], best[j]
		}
	}
	clear(w.crowd)
	return best
}

// attacks counts the candidates on the four lines of a square.
func (w *Walker) attacks(s uint16) int32 {
	lines := &w.squares[s].lines
	return w.crowd[lines[0]] + w.crowd[lines[1]] + w.crowd[lines[2]] + w.crowd[lines[3]]
}

// tightest returns the squares of the lines that have the fewest, line by line,
// and how many each has. It takes a square from every line until some run out.
func (w *Walker) tightest(p Position) (squares []uint16, width int) {
	for i, f := range w.layout {
		w.thinned[i] = p.words[i] & f.decrement(p.words[i])
	}
	squares = w.candidates[:0]
	for width = 1; len(squares) == 0; width++ {
		for i, f := range w.layout {
			word := w.thinned[i] & f.decrement(w.thinned[i])
			w.thinned[i] = word
			for spent := word & f.guards &^ f.decrement(word); spent != 0; spent &= spent - 1 {
				squares = w.appendLine(squares, p, i, spent)
			}
		}
	}
	w.candidates = squares
	return squares, width
}
