package cases

import (
	"context"
	"fmt"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/oracle"
	"queens.test/queens.git/internal/sat/formula"
)

// Random draws clauses on a few variables until hardly any model is left.
// A truth table has the answer.
func Random(ctx context.Context, d Draw) (Case, error) {
	variables := d.between(2+2*d.Level, 5+2*d.Level)
	widest := min(variables, d.between(3, 4+d.Level/2))
	narrowest := max(1, widest-d.IntN(4))
	inputs, wanted := inputTables(variables), d.wanted(variables)
	f, models := formula.Formula{Variables: variables}, inputs[0].always()
	for len(f.Clauses) == 0 || models.rows(variables) > wanted {
		var lits clause
		for _, i := range d.Perm(variables)[:d.between(narrowest, widest)] {
			lits = append(lits, d.sign(cnf.Lit(i+1)))
		}
		if rest := models.satisfying(lits, inputs); wanted == 0 || rest.rows(variables) > 0 {
			models = rest
			f.AddClause(lits...)
		}
	}
	c := counted(f, models.count(variables), fmt.Sprintf("random clauses on %d variables", variables))
	if !d.Counts {
		c.Formula, c.Count = f.Compact(), nil // unused variables are an edge case
	}
	if d.Projects && d.oneIn(2) {
		return d.projected(ctx, c)
	}
	return c, nil
}

// wanted returns how many models a formula should be left with. A solver is
// most easily caught out where there are none, or very few.
func (d Draw) wanted(inputs int) int {
	if d.Counts && !d.oneIn(8) {
		return 1 + d.IntN(1<<min(inputs, 9))
	}
	return pick(d, []int{0, 0, 1, 1, 2, 5})
}

// satisfying returns the rows of t that satisfy a clause on the inputs.
func (t table) satisfying(lits clause, inputs []table) table {
	return t.like(func(w int) (word uint64) {
		if t[w] == 0 { // as most soon are
			return 0
		}
		for _, l := range lits {
			if l > 0 {
				word |= inputs[l-1][w]
			} else {
				word |= ^inputs[-l-1][w]
			}
		}
		return word & t[w]
	})
}

// projected counts a small case on some of its variables.
func (d Draw) projected(ctx context.Context, c Case) (Case, error) {
	for v := 1; v <= c.Variables; v++ {
		if v == 1 || d.oneIn(2) {
			c.Onto = append(c.Onto, cnf.Lit(v))
		}
	}
	c.About += ", projected"
	truth, err := oracle.Count(ctx, c.Formula)
	c.Count = truth.Count
	return c, err
}
