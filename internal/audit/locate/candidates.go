package locate

import (
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/geometry"
)

// maxLayers bounds how many boards are read off the clauses of one formula.
const maxLayers = 4

// candidates returns the usual numberings of a shape: a run of variables, or
// the literals of the row clauses, laid on the board by rows or by columns.
func (s *searcher) candidates(p board.Problem, sh shape) []numbering {
	var all []numbering
	add := func(lits []cnf.Lit, from origin, order board.Symmetry) {
		c := sh.laidOut(lits, from, order)
		repeated := slices.ContainsFunc(all, func(other numbering) bool { return slices.Equal(other.lits, c.lits) })
		if !repeated && outside(s.statedSquares(p), lits) == 0 {
			all = append(all, c)
		}
	}
	// On a whole board, the order by columns is a mirror image, and those are tried later.
	orders := []board.Symmetry{board.Identity}
	if sh.omitted != 0 {
		orders = append(orders, board.MirrorFalling)
	}
	count := len(sh.squares)
	for _, order := range orders {
		if len(s.File.Projection) == count {
			add(s.File.Projection, fromProjection, order)
		}
		add(consecutive(count), fromFirst, order)
		if len(s.used) >= count {
			add(s.used[:count], fromFirst, order)
			add(s.used[len(s.used)-count:], fromLast, order)
		}
		for _, lits := range s.layers(sh.rowLengths(order)) {
			// A few squares can be read off almost any clauses, in an order that happens to fit.
			small := sh.omitted != 0 && count < fewSquares
			if slices.Min(lits) > 0 {
				add(slices.Sorted(slices.Values(lits)), fromClauses, order)
			}
			if !small {
				add(lits, fromClauses, order)
			}
		}
	}
	return all
}

// laidOut gives the literals to the squares in turn: row by row if order is
// the identity, and column by column if it swaps rows and columns.
func (s shape) laidOut(lits []cnf.Lit, from origin, order board.Symmetry) numbering {
	c := numbering{s, lits, from}
	if order == board.Identity {
		return c
	}
	c = c.image(order)
	c.lits = lits
	return c.image(order)
}

// rowLengths returns the lengths of the rows that have a square, or of the
// columns if order swaps the two.
func (s shape) rowLengths(order board.Symmetry) []int {
	first, end := geometry.Span(s.size, geometry.Rows)
	if order != board.Identity {
		first, end = geometry.Span(s.size, geometry.Columns)
	}
	return slices.DeleteFunc(s.lineLengths()[first:end], func(length int) bool { return length == 0 })
}

// layers looks for clauses that have the lengths of the rows and share no
// variable, and returns the literals of each such series in the file's order.
// It looks among the positive clauses first, and then among all.
func (s *searcher) layers(lengths []int) [][]cnf.Lit {
	if len(lengths) == 0 {
		return nil
	}
	var layers [][]cnf.Lit
	for _, positiveOnly := range []bool{true, false} {
		taken := make([]bool, s.Formula.Variables()+1)
		var lits []cnf.Lit
		row := 0
		for clause := range s.Formula.Clauses() {
			if len(clause) != lengths[row] || positiveOnly && slices.Min(clause) < 0 || !take(taken, clause) {
				continue
			}
			lits = append(lits, clause...)
			row++
			if row == len(lengths) {
				layers = append(layers, lits)
				lits, row = nil, 0
			}
			if len(layers) == maxLayers {
				return layers
			}
		}
	}
	return layers
}

// take marks the variables of a clause as taken, if all of them are free and different.
func take(taken []bool, clause []cnf.Lit) bool {
	for i, l := range clause {
		if taken[l.Var()] {
			for _, earlier := range clause[:i] {
				taken[earlier.Var()] = false
			}
			return false
		}
		taken[l.Var()] = true
	}
	return true
}
