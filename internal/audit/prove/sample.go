package prove

import (
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/geometry"
)

// swapsPerQueen bounds the local search of scatter.
const swapsPerQueen = 400

// scatter fills the board around some queens, which may attack each other. It
// adds one at random for each row and column that has none and is not to stay
// empty. It then swaps their columns until they neither attack nor stand on an
// unusable square, after Sosič and Gu (1990). It may fail, and it proves nothing.
func (p *prover) scatter(queens []board.Square, emptied []int, usable func(board.Square) bool) []board.Square {
	g := p.grid
	load := make([]int, len(g.lines))
	put := func(s board.Square, change int) {
		for d := range geometry.Directions {
			load[g.line(d, s)] += change
		}
	}
	for _, s := range queens {
		put(s, 1)
	}
	for _, line := range emptied {
		load[line]++
	}
	freeRows, freeCols := p.freeLines(geometry.Rows, load), p.freeLines(geometry.Columns, load)
	placed := make([]board.Square, min(len(freeRows), len(freeCols)))
	for i := range placed {
		placed[i] = board.Square{Row: freeRows[i], Col: freeCols[i]}
		put(placed[i], 1)
	}
	trouble := func(s board.Square) int {
		count := load[g.line(geometry.Rising, s)] + load[g.line(geometry.Falling, s)] - 2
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
	untroubled, swaps := 0, 0 // The first counts the queens in a row that needed no swap.
	for i := 0; untroubled < len(placed) && swaps < swapsPerQueen*len(placed); i = (i + 1) % len(placed) {
		a, b := &placed[i], &placed[p.random.IntN(len(placed))]
		if trouble(*a) == 0 {
			untroubled++
			continue
		}
		untroubled = 0
		swaps++
		if a == b {
			continue
		}
		before := trouble(*a) + trouble(*b)
		swap(a, b)
		if trouble(*a)+trouble(*b) > before {
			swap(a, b)
		}
	}
	return append(queens, placed...)
}

// freeLines returns the rows or the columns without a queen in random order, but first those that need one.
func (p *prover) freeLines(d geometry.Direction, load []int) []int {
	first, _ := geometry.Span(p.grid.size, d)
	var needy, optional []int
	for _, i := range p.random.Perm(p.grid.size) {
		switch {
		case load[first+i] > 0:
		case p.atLeastOne[first+i]:
			needy = append(needy, i)
		default:
			optional = append(optional, i)
		}
	}
	return append(needy, optional...)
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
