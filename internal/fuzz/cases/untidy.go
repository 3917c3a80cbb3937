package cases

import (
	"context"
	"slices"

	"queens.test/queens.git/internal/sat/formula"
)

// Untidy adds to a case of another family what is legal and changes no model,
// but what no encoder writes: repeated literals, or tautologies.
func Untidy(ctx context.Context, d Draw) (Case, error) {
	bases := []Generator{Random, Circuit, smallBoards}
	if !d.Counts { // a repeat that a reader lets through may do harm only deep in a search
		bases = append(bases, Arithmetic, Codes, Hidden, Disguised)
	}
	c, err := pick(d, bases)(ctx, d)
	if err != nil {
		return c, err
	}
	c.Control, c.Oddity = c.Formula, pick(d, []Oddity{repeatedLiterals, repeatedLiterals, tautologies})
	c.About += ", " + string(c.Oddity)
	c.Formula = d.rewrite(c.Formula, func(g *formula.Formula, lits clause) {
		if len(lits) == 0 {
			g.AddClause()
			return
		}
		// Each comes after its original, so that a sound reader is left with just the control.
		at := d.IntN(len(lits))
		extra := lits[at]
		if c.Oddity == tautologies {
			g.AddClause(lits...)
			extra = -extra
		}
		g.AddClause(slices.Insert(slices.Clone(lits), d.between(at+1, len(lits)), extra)...)
	})
	return c, nil
}
