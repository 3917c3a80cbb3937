// Package extend completes a model that names only the projected variables.
// Its "there is no such model" becomes an accusation, so it asks package
// deduce, which checks that answer, and none of the solvers that may be on trial.
package extend

import (
	"context"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/deduce"
)

// An Extender completes models of one formula, which must not change meanwhile.
type Extender struct {
	formula *cnf.Formula
	solver  *deduce.Solver // made for the first model that needs it
}

// New returns an Extender for f.
func New(f *cnf.Formula) *Extender { return &Extender{formula: f} }

// Model returns a model of the formula in which all of fixed are true, or nil
// if there is none. The caller fixes every projected variable, so that no
// search of ours can stand in for the solver's.
func (e *Extender) Model(ctx context.Context, fixed []cnf.Lit) (cnf.Model, error) {
	if e.solver == nil {
		e.solver = deduce.New(e.formula, 0)
	}
	return e.solver.Solve(ctx, deduce.NoLimit, fixed...)
}
