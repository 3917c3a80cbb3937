package cases

import (
	"context"
	"fmt"
	"slices"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/formula"
)

// Hidden draws clauses of three literals, near the density where they are hardest,
// that hold under one assignment and under its opposite. The second keeps the
// signs from giving the first away, as Achlioptas, Jia and Moore showed. It is
// the family in which a long search ends in a model.
func Hidden(_ context.Context, d Draw) (Case, error) {
	variables := 10 + 32*d.Level + d.IntN(20)
	model := d.assignment(variables)
	fails := func(l cnf.Lit) bool { return !model.Holds(l) }
	var f formula.Formula
	for clauses := variables * d.between(41, 48) / 10; len(f.Clauses) < clauses; {
		lits := clause{d.literal(variables), d.literal(variables), d.literal(variables)}
		if len(variablesOf(lits)) == len(lits) && model.Satisfies(lits) && slices.ContainsFunc(lits, fails) {
			f.AddClause(lits...)
		}
	}
	return Case{Formula: f.Compact(), Satisfiable: true, About: fmt.Sprintf("a model hidden among %d variables", variables)}, nil
}

func (d Draw) assignment(variables int) cnf.Model {
	model := make(cnf.Model, variables)
	for i := range model {
		model[i] = d.oneIn(2)
	}
	return model
}
