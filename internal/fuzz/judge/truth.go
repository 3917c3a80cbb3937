package judge

import (
	"bytes"
	"context"
	"time"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/backends/gini"
	"queens.test/queens.git/backends/gophersat"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/certify"
	"queens.test/queens.git/internal/fuzz/formula"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat"
)

// Truth finds the answer to any formula within limit, if it can, and takes no
// solver's word for it: a model is checked, and so is a proof that there is none.
func (j *Judge) Truth(ctx context.Context, f formula.Formula, limit time.Duration) (truth Answer, known bool) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	truth, err := run.Await(ctx, 0, func() (Answer, error) {
		if j.Counts() {
			count, err := f.Count(ctx)
			return Answer{Satisfiable: count.Sign() > 0, Count: count, Proved: true}, err
		}
		// gophersat cannot be stopped, so it gets only what gini has finished.
		if model, err := solveWith(ctx, gini.New(), f); err != nil || model != nil {
			return Answer{Satisfiable: true, Model: model, Proved: true}, err
		}
		return refute(ctx, f)
	})
	return truth, err == nil
}

// Witness returns a model of f, or nil if none is found within limit.
func (j *Judge) Witness(ctx context.Context, f formula.Formula, limit time.Duration) cnf.Model {
	if j.Engine.Name == "gini" { // it is on trial
		truth, _ := j.Truth(ctx, f, limit)
		return truth.Model
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	model, _ := solveWith(ctx, gini.New(), f)
	return model
}

// solveWith returns a model that has been checked, or nil if the solver has none.
func solveWith(ctx context.Context, solver backends.Solver, f formula.Formula) (cnf.Model, error) {
	f.CopyTo(solver)
	model, satisfiable, err := solver.Solve(ctx)
	if err != nil || !satisfiable || !f.SatisfiedBy(model) {
		return nil, err
	}
	return append(cnf.Model{}, model...), nil
}

func refute(ctx context.Context, f formula.Formula) (Answer, error) {
	var proof bytes.Buffer
	packed := f.CNF()
	model, satisfiable, err := gophersat.New().(sat.Prover).Refute(ctx, packed, &proof)
	if err != nil || satisfiable && f.SatisfiedBy(model) {
		return Answer{Satisfiable: true, Model: model, Proved: true}, err
	}
	_, err = certify.Check(ctx, packed, &proof)
	return Answer{Proved: true}, err
}
