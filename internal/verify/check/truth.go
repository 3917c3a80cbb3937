package check

import (
	"context"
	"time"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/backends/gini"
	"queens.test/queens.git/backends/gophersat"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat/witness"
)

func askOnce(ctx context.Context, solver backends.Solver, f *cnf.Formula, limit time.Duration) *recorder {
	r := &recorder{solver: solver, limit: limit}
	f.CopyTo(r)
	_, _, _ = r.Solve(ctx) // it is recorded
	return r
}

// secondSolver is never the one on trial.
func (c Campaign) secondSolver() (string, backends.Solver) {
	if c.Engine.Name == "gini" {
		return "gophersat", gophersat.New()
	}
	return "gini", gini.New()
}

// truth returns the second solver's answer, if it has one and its model holds.
func (c Campaign) truth(ctx context.Context, f *cnf.Formula, limit time.Duration) (answer reply, known bool) {
	_, solver := c.secondSolver()
	r := askOnce(ctx, solver, f, limit)
	return r.last, r.last.err == nil && r.fault() != FalseModel
}

// failureOn returns what a new solver does wrong on f, or nil if it is right.
// The error is for a call that shows neither.
func (c Campaign) failureOn(ctx context.Context, f *cnf.Formula, limit time.Duration) (*Failure, error) {
	r := askOnce(ctx, c.Engine.NewSolver(), f, limit)
	failure := &Failure{Fault: r.fault(), formula: f, reply: r.last, alone: true}
	errTooHard := run.Errorf(run.GaveUp, "no conclusion: the second solver could not solve the formula in time")
	switch {
	case failure.Fault == "":
		return nil, r.last.err
	case failure.Fault == FalseUnsat:
		if truth, known := c.truth(ctx, f, limit); !known {
			return nil, errTooHard
		} else if !truth.satisfiable {
			return nil, nil
		}
		failure.Detail = "it says UNSAT, but the formula has a model"
	case r.last.err == nil:
		failure.Detail = "its model falsifies the clause " + witness.Quote(f.Clause(f.Falsified(r.last.model)))
	default:
		if failure.Fault == Hang { // a formula that is truly hard shows no hang
			if _, known := c.truth(ctx, f, limit/2); !known {
				return nil, errTooHard
			}
		}
		failure.Detail = r.last.err.Error()
	}
	return failure, nil
}
