package encode

import (
	"math"

	"queens.test/queens.git/encode/cnf"
)

// product is Jingchao Chen's encoding (2010): the literals fill a square grid,
// each implies its row and its column, and at most one row and one column are
// true, by the same method.
func product(s cnf.Sink, lits []cnf.Lit) {
	if len(lits) <= 6 { // For so few literals, pairwise has fewer clauses than a grid.
		pairwise(s, lits)
		return
	}
	grid(s, lits, ceilSqrt(len(lits)), product)
}

func grid(s cnf.Sink, lits []cnf.Lit, width int, atMostOne AtMostOne) {
	cols, rows := newVars(s, width), newVars(s, ceilDiv(len(lits), width))
	for i, x := range lits {
		s.AddClause(-x, rows[i/width])
		s.AddClause(-x, cols[i%width])
	}
	atMostOne(s, rows)
	atMostOne(s, cols)
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

func ceilSqrt(k int) int { return int(math.Ceil(math.Sqrt(float64(k)))) }
