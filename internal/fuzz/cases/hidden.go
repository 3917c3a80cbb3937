package cases

import (
	"context"
	"fmt"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/formula"
)

// Hidden draws clauses of three literals around a hidden model, near the density
// where they are hardest. It is the family in which a long search ends in a model.
func Hidden(_ context.Context, d Draw) (Case, error) {
	variables := 10 + 32*d.Level + d.IntN(20)
	f := d.hiding(variables, variables*d.between(41, 48)/10)
	return Case{Formula: f, Satisfiable: true, About: fmt.Sprintf("a model hidden among %d variables", variables)}, nil
}

// hiding draws clauses of three literals that hold under one assignment and under
// its opposite. The second keeps the signs from giving the first away, as
// Achlioptas, Jia and Moore showed.
func (d Draw) hiding(variables, clauses int) formula.Formula {
	model := d.assignment(variables)
	f := formula.Formula{Clauses: make([]clause, 0, clauses)}
	for len(f.Clauses) < clauses {
		x, y, z := d.literal(variables), d.literal(variables), d.literal(variables)
		distinct := x.Var() != y.Var() && y.Var() != z.Var() && x.Var() != z.Var()
		mixed := model.Holds(x) != model.Holds(y) || model.Holds(y) != model.Holds(z)
		if distinct && mixed {
			f.AddClause(x, y, z)
		}
	}
	return f.Compact()
}

func (d Draw) assignment(variables int) cnf.Model {
	model := make(cnf.Model, variables)
	for i := range model {
		model[i] = d.oneIn(2)
	}
	return model
}
