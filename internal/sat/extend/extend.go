// Package extend completes a model that names only the projected variables.
package extend

import (
	"context"

	"queens.test/queens.git/backends/gini"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/propagate"
)

// An Extender completes models of one formula, which must not change meanwhile.
type Extender struct {
	formula *cnf.Formula
	index   *propagate.Index // made for the first model that needs it
}

// New returns an Extender for f.
func New(f *cnf.Formula) *Extender { return &Extender{formula: f} }

// Model returns a model of the formula in which all of fixed are true, or nil
// if there is none. The caller fixes every projected variable, so that no
// search of ours can stand in for the solver's.
func (e *Extender) Model(ctx context.Context, fixed []cnf.Lit) (cnf.Model, error) {
	if e.index == nil {
		e.index = propagate.New(e.formula)
	}
	values := e.index.Propagate(fixed...)
	if values == nil {
		return nil, nil
	}
	// Most auxiliary variables that are still open can be false.
	guess := make(cnf.Model, e.formula.Variables())
	for i := range guess {
		guess[i] = values.Of(cnf.Lit(i+1)) == propagate.True
	}
	if e.formula.Falsified(guess) < 0 {
		return guess, nil
	}
	solver := gini.New()
	e.formula.CopyTo(solver)
	for _, l := range fixed {
		solver.AddClause(l)
	}
	model, satisfiable, err := solver.Solve(ctx)
	if !satisfiable {
		return nil, err
	}
	return model, err
}
