package cases

import (
	"context"
	"math/bits"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/problems/boardfile"
	"queens.test/queens.git/internal/problems/generate"
	"queens.test/queens.git/internal/sat/formula"
)

// codedSizes has the smallest board of each level.
var codedSizes = [Levels]int{4, 6, 9, 12, 15, 18, 21, 25}

// Codes draws a blocked board on which each row gives its columns random binary
// codes. The clauses are wide and propagate late, so a solver searches deeply
// where the native search has the answer at once.
func Codes(ctx context.Context, d Draw) (Case, error) {
	n := codedSizes[d.Level] + d.IntN(3)
	blocked := max(1, generate.Threshold(boardfile.Blocked, n)-d.IntN(n/2))
	constraints, err := generate.New(boardfile.Blocked, n, blocked, d.Uint64())
	if err != nil {
		return Case{}, err
	}
	p, err := board.New(n, constraints)
	if err == nil && !d.oneIn(4) {
		p, err = d.blockSolutions(ctx, p, pick(d, []int{0, 1, 1}))
	}
	if err != nil {
		return Case{}, err
	}
	found, err := d.Reference.Solutions(ctx, p, 1)
	b := Board{Problem: p, Encoding: "random codes"}
	f := d.coded(p)
	if d.oneIn(2) {
		f = f.Shuffled(d.Rand)
	}
	return Case{Formula: f, Satisfiable: len(found) > 0, About: b.About(), Board: &b}, err
}

// coded has a clause against each code without an open square, and against each pair of attacking squares.
func (d Draw) coded(p board.Problem) (f formula.Formula) {
	type open struct {
		board.Square
		absent clause // true unless the square has the queen
	}
	n := p.Size()
	width := bits.Len(uint(n - 1))
	var above []open
	for row := range n {
		first := cnf.Lit(row*width + 1)
		var here []open
		for col, code := range d.Perm(1 << width) {
			s := open{board.Square{Row: row, Col: col}, otherThan(code, first, width)}
			if col >= n || p.Forbids(s.Square) {
				f.AddClause(s.absent...)
				continue
			}
			for _, other := range above {
				if across, down := col-other.Col, row-other.Row; across == 0 || across == down || across == -down {
					f.AddClause(slices.Concat(other.absent, s.absent)...)
				}
			}
			here = append(here, s)
		}
		above = append(above, here...)
	}
	return f
}

// otherThan says that the bits from the variable first on do not spell code.
func otherThan(code int, first cnf.Lit, width int) clause {
	lits := make(clause, width)
	for i := range lits {
		lits[i] = first + cnf.Lit(i)
		if code>>i&1 == 1 {
			lits[i] *= -1
		}
	}
	return lits
}
