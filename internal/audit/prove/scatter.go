package prove

import (
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
)

// swapsPerQueen bounds the local search of scatter.
const swapsPerQueen = 400

// scatter returns the queens, which may attack each other, with more at random:
// one in each row and column that has none and is not to stay empty, as far as
// those pair up. The new ones seldom attack, or stand where they are not usable.
// It is Sosič and Gu's search by swaps (1990), and proves nothing.
func (p *prover) scatter(queens []board.Square, emptied []int, usable func(board.Square) bool) []board.Square {
	g := p.grid
	load := make([]int, len(g.lines))
	put := func(s board.Square, change int) {
		for f := range families {
			load[g.line(f, s)] += change
		}
	}
	for _, s := range queens {
		put(s, 1)
	}
	for _, line := range emptied {
		load[line]++
	}
	freeRows, freeCols := p.freeLines(rows, load), p.freeLines(cols, load)
	placed := make([]board.Square, min(len(freeRows), len(freeCols)))
	for i := range placed {
		placed[i] = board.Square{Row: freeRows[i], Col: freeCols[i]}
		put(placed[i], 1)
	}
	trouble := func(s board.Square) int {
		count := load[g.line(rising, s)] + load[g.line(falling, s)] - 2
		if !usable(s) {
			count += 2
		}
		return count
	}
	swap := func(a, b *board.Square) {
		put(*a, -1)
		put(*b, -1)
		a.Col, b.Col = b.Col, a.Col
		put(*a, 1)
		put(*b, 1)
	}
	for i, calm, swaps := 0, 0, 0; calm < len(placed) && swaps < swapsPerQueen*len(placed); i = (i + 1) % len(placed) {
		a, b := &placed[i], &placed[p.random.IntN(len(placed))]
		if calm++; trouble(*a) == 0 {
			continue
		}
		if calm, swaps = 0, swaps+1; a == b {
			continue
		}
		before := trouble(*a) + trouble(*b)
		if swap(a, b); trouble(*a)+trouble(*b) > before {
			swap(a, b)
		}
	}
	return append(queens, placed...)
}

// freeLines returns the rows or columns without a load in random order, but first those that the formula demands a queen of.
func (p *prover) freeLines(f family, load []int) []int {
	first, _ := p.grid.span(f)
	var demanded, optional []int
	for _, i := range p.random.Perm(p.grid.size) {
		switch {
		case load[first+i] > 0:
		case p.demanded[first+i]:
			demanded = append(demanded, i)
		default:
			optional = append(optional, i)
		}
	}
	return append(demanded, optional...)
}

// emptyBoard returns the literals that leave every cell empty.
func (p *prover) emptyBoard() []cnf.Lit {
	return p.grid.emptying(slices.Concat(p.grid.lines[:p.grid.size]...))
}

// sample returns a random solution that has the queens, canonical if it must be, or nil if it finds none.
func (p *prover) sample(queens []board.Square, usable func(board.Square) bool) board.Solution {
	queens = slices.Clone(queens)
	for _, given := range p.problem.Constraints().Queens {
		if !slices.Contains(queens, given) {
			queens = append(queens, given)
		}
	}
	s, err := p.problem.Arrange(p.scatter(queens, nil, usable))
	if err != nil || p.problem.WithUnique(false).Check(s) != nil {
		return nil
	}
	if p.problem.Unique() {
		return p.problem.Canonical(s)
	}
	return s
}

func (p *prover) unforbidden(s board.Square) bool { return !p.problem.Forbids(s) }
