package planted

import (
	"context"
	"time"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/oracle"
	"queens.test/queens.git/internal/sat/formula"
)

// An Answerer is a solver in this process that is one function of the whole formula.
type Answerer func(context.Context, formula.Formula) (model cnf.Model, satisfiable bool, err error)

// New returns an empty solver that answers with a.
func (a Answerer) New() backends.Solver { return &answering{answer: a} }

type answering struct {
	formula.Formula
	answer Answerer
}

func (s *answering) Solve(ctx context.Context) (cnf.Model, bool, error) {
	return s.answer(ctx, s.Formula)
}

// Rightly is the Answerer without a fault.
func Rightly(ctx context.Context, f formula.Formula) (cnf.Model, bool, error) {
	truth, err := oracle.Solve(ctx, f)
	return truth.Model, truth.Satisfiable, err
}

// UnsatIf returns an Answerer that says "unsatisfiable" where it should not: on the formulas that trigger it.
func UnsatIf(trigger func(formula.Formula) bool) Answerer {
	return func(ctx context.Context, f formula.Formula) (cnf.Model, bool, error) {
		if trigger(f) {
			return nil, false, nil
		}
		return Rightly(ctx, f)
	}
}

// Slowly returns an Answerer that sleeps before each right answer. Under
// testing/synctest that takes no real time, and all else takes no time at all.
func Slowly(sleep func(formula.Formula) time.Duration) Answerer {
	return func(ctx context.Context, f formula.Formula) (cnf.Model, bool, error) {
		select {
		case <-time.After(sleep(f)):
			return Rightly(ctx, f)
		case <-ctx.Done():
			return nil, false, ctx.Err()
		}
	}
}
