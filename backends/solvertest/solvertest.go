// Package solvertest tests a [backends.Solver]. It is the suite that this
// module's own solvers pass, as one call in the test of yours:
//
//	func TestConformance(t *testing.T) {
//		if err := solvertest.Check(t.Context(), mysolver.New); err != nil {
//			t.Fatal(err)
//		}
//	}
package solvertest

import (
	"context"
	"fmt"
	"time"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/internal/fuzz/incremental"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat"
)

// The amounts keep the suite within reach of a solver that learns no clauses.
const (
	formulas = 100
	maxSize  = 8
	seeds    = 3
	games    = 12 // for each seed

	hangTime   = time.Minute
	shrinkTime = 10 * time.Second
	// stopTime is how long a solver has to stop once the context has ended.
	stopTime = time.Second
)

// Check returns an error that describes the first fault that it finds in the
// solvers that newSolver makes, or nil. A panic is a fault like any other.
// It asks the same questions each time:
//
//   - small random formulas that grow between calls, with repeated literals,
//     tautologies, variables in no clause, and calls after there is no model
//   - all solutions of N-Queens problems up to size 8, against brute force
//   - for a [backends.Assumer], boards on which queens are placed and removed by
//     assumptions. Such a fault is shrunk to a short trace of calls.
func Check(ctx context.Context, newSolver func() backends.Solver) error {
	_, err := run.Await(ctx, stopTime, func() (struct{}, error) { return struct{}{}, check(ctx, newSolver) })
	return err
}

func check(ctx context.Context, newSolver func() backends.Solver) error {
	if err := checkFormulas(ctx, newSolver, formulas); err != nil {
		return err
	}
	problems, err := smallProblems(maxSize)
	if err != nil {
		return err
	}
	engine := backends.Engine{NewSolver: newSolver, Encoding: encode.Encoding{}.With(encode.Cols), Threads: 1}
	if err := checkEngine(ctx, engine, problems); err != nil {
		return err
	}
	return checkAssumptions(ctx, incremental.Trial{NewSolver: newSolver, Timeout: hangTime})
}

func checkAssumptions(ctx context.Context, trial incremental.Trial) error {
	solver := trial.NewSolver()
	if sat.Close(solver); !incremental.Suits(solver) {
		return nil
	}
	for i := range seeds * games {
		_, failure, err := trial.Run(ctx, uint64(i%seeds), i/seeds)
		if err != nil {
			return err
		}
		if failure != nil {
			ctx, cancel := context.WithTimeout(ctx, shrinkTime)
			defer cancel()
			failure = trial.Shrink(ctx, failure)
			return fmt.Errorf("%w, in these calls:\n%s", failure, failure.Trace())
		}
	}
	return nil
}
