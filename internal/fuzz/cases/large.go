package cases

import (
	"context"
	"fmt"
)

// largeLevels has the most variables at each level, and the most clauses for a
// hundred of them. More variables must be sparser to stay easy.
var largeLevels = [Levels]struct{ variables, density int }{
	{600, 330}, {1200, 320}, {2000, 310}, {3000, 305}, {5000, 300}, {10_000, 295}, {20_000, 290}, {40_000, 280},
}

// Large draws an easy formula on many variables, around a hidden model. Few
// values follow from others, so a solver makes thousands of decisions before it
// meets a conflict. That shows a decision level that is kept in too few bits.
//
// Some have a small, hard formula beside them, which then gives the answer.
func Large(ctx context.Context, d Draw) (Case, error) {
	most := largeLevels[d.Level]
	variables := d.between(most.variables*2/3, most.variables)
	f := d.hiding(variables, variables*d.between(most.density-20, most.density)/100)
	c := Case{Formula: f, Satisfiable: true, About: fmt.Sprintf("an easy formula on %d variables", f.Variables)}
	if d.oneIn(2) {
		return c, nil
	}
	hard, err := smallAndHard(ctx, d)
	c.Formula, c.Satisfiable = hard.Beside(f), hard.Satisfiable
	c.About += ", beside " + hard.About
	return c, err
}

// smallAndHard draws a case that takes hundreds of conflicts.
func smallAndHard(ctx context.Context, d Draw) (Case, error) {
	d.Level = d.between(1, 2)
	return pick(d, []Generator{Arithmetic, Arithmetic, Codes, Hidden})(ctx, d)
}
