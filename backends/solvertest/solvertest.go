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
	"math/rand/v2"
	"time"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/internal/fuzz/incremental"
	"queens.test/queens.git/internal/run"
)

// The amounts keep the suite within reach of a solver that learns no clauses.
const (
	formulas     = 100
	maxSize      = 8
	seeds        = 3
	casesPerSeed = 12 // of incremental calls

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
	return checkAssumptions(ctx, incremental.Solver{New: newSolver, Timeout: hangTime})
}

// checkAssumptions runs the first cases of the family "incremental" of "queens check".
func checkAssumptions(ctx context.Context, solver incremental.Solver) error {
	if !solver.TakesAssumptions() {
		return nil
	}
	for i := range seeds * casesPerSeed {
		seed, index := i%seeds, i/seeds
		c, err := incremental.NewCase(rand.New(rand.NewPCG(uint64(seed), uint64(index))), index, nil)
		if err != nil {
			return err
		}
		result, err := c.Run(ctx, solver)
		switch {
		case err != nil:
			return err
		case result.Verdict.Fault():
			result = shrunk(ctx, solver, result)
			return fmt.Errorf("%w, in these calls:\n%v", result.Findings[0], result.Trace)
		case result.Late:
			return fmt.Errorf("hang: no answer within %v, in these calls:\n%v", hangTime, result.Trace)
		case result.Verdict != run.Agree:
			return run.Errorf(result.Verdict, "%s", result.Cause)
		}
	}
	return nil
}

// shrunk returns the shortest calls with the same fault that it finds in time.
func shrunk(ctx context.Context, solver incremental.Solver, smallest incremental.Result) incremental.Result {
	ctx, cancel := context.WithTimeout(ctx, shrinkTime)
	defer cancel()
	symptom := smallest.Findings[0].Symptom
	incremental.Reduce(ctx, smallest.Trace, func(calls incremental.Trace) (incremental.Trace, bool) {
		result, _ := calls.Run(ctx, solver) // an error shows no fault
		_, fails := result.Find(symptom)
		if fails && result.Trace.Calls() <= smallest.Trace.Calls() {
			smallest = result
		}
		return result.Trace, fails
	})
	return smallest
}
