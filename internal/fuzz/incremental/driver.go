package incremental

import (
	"context"
	"errors"
	"slices"
	"time"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/fuzz/fault"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat/bridge"
	"queens.test/queens.git/internal/sat/formula"
)

// A state is what IPASIR lets a solver be asked.
type state int

const (
	input         state = iota // neither val nor failed
	satisfiable                // val
	unsatisfiable              // failed
)

// A driver makes the calls to one solver, records them, and checks the answers.
// It leaves out what IPASIR does not define, so any part of a trace is a fair test.
//
// Its methods return a fault of the solver as an error that is a [fault.Finding].
type driver struct {
	solver ipasir
	limit  time.Duration // for each call
	hint   hint          // may be nil
	result Result

	formula formula.Formula
	known   map[cnf.Lit]bool // the variables that the solver has seen
	next    []cnf.Lit        // the assumptions of the next solve

	// These describe the last solve.
	state   state
	assumed []cnf.Lit
	values  map[cnf.Lit]cnf.Lit // by variable: its true literal, or 0 if either will do
	needed  []cnf.Lit           // the assumptions, less those that are said not to have failed
}

func newDriver(s Solver, h hint) *driver {
	return &driver{solver: asIPASIR(s.New()), limit: s.Timeout, hint: h, known: map[cnf.Lit]bool{}}
}

// do makes calls until one goes wrong.
func (d *driver) do(ctx context.Context, calls Trace) (err error) {
	for _, c := range calls {
		switch c.function {
		case add:
			d.add(c.lits)
		case assume:
			d.assume(c.lits)
		case solve:
			err = d.solve(ctx)
		case val:
			err = d.val(ctx, c.lits)
		case failed:
			err = d.failed(ctx, c.lits)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *driver) add(clause []cnf.Lit) {
	d.record(add, clause)
	d.formula.AddClause(clause...)
	d.solver.Add(clause)
}

func (d *driver) assume(lits []cnf.Lit) {
	if len(lits) > 0 {
		d.record(assume, lits)
		d.next = append(d.next, lits...)
		d.solver.Assume(lits)
	}
}

func (d *driver) record(f function, lits []cnf.Lit) {
	d.result.Trace = append(d.result.Trace, call{function: f, lits: slices.Clone(lits)})
	d.state = input
	for _, l := range lits {
		d.known[l.Var()] = true
	}
}

// A question is a call to the solver that returns answers.
type question func(ctx context.Context, lits []cnf.Lit) ([]int32, error)

func (d *driver) ask(ctx context.Context, f function, lits []cnf.Lit, q question) (answers []int32, err error) {
	err = d.timed(ctx, func(ctx context.Context) (err error) {
		answers, err = q(ctx, lits)
		return err
	})
	d.result.Trace = append(d.result.Trace, call{f, lits, answers})
	return answers, err
}

var errLate = errors.New("the call has passed its time limit")

// timed makes one call within the time limit.
func (d *driver) timed(ctx context.Context, call func(context.Context) error) error {
	limited, cancel := context.WithTimeout(ctx, d.limit)
	defer cancel()
	err := call(limited)
	if err != nil && limited.Err() != nil {
		return errLate
	}
	return err
}

func (d *driver) solve(ctx context.Context) error {
	d.assumed, d.next = d.next, nil
	d.values, d.needed = map[cnf.Lit]cnf.Lit{}, slices.Clone(d.assumed)
	answers, err := d.ask(ctx, solve, nil, func(ctx context.Context, _ []cnf.Lit) ([]int32, error) {
		found, err := d.solver.Solve(ctx)
		switch {
		case err != nil:
			return nil, err
		case found:
			return []int32{bridge.Satisfiable}, nil
		}
		return []int32{bridge.Unsatisfiable}, nil
	})
	if err != nil {
		return err
	}
	if answers[0] == bridge.Satisfiable {
		d.state = satisfiable
		d.result.Satisfiable++
		return nil
	}
	d.state = unsatisfiable
	d.result.Unsatisfiable++
	return d.checkUnsat(ctx)
}

func (d *driver) val(ctx context.Context, lits []cnf.Lit) error {
	lits = slices.DeleteFunc(slices.Clone(lits), func(l cnf.Lit) bool { return !d.known[l.Var()] })
	if d.state != satisfiable || len(lits) == 0 {
		return nil
	}
	answers, err := d.ask(ctx, val, lits, d.solver.Val)
	if err != nil {
		return err
	}
	return d.checkValues(lits, answers)
}

func (d *driver) failed(ctx context.Context, lits []cnf.Lit) error {
	lits = slices.DeleteFunc(slices.Clone(lits), func(l cnf.Lit) bool { return !slices.Contains(d.assumed, l) })
	if d.state != unsatisfiable || len(lits) == 0 {
		return nil
	}
	answers, err := d.ask(ctx, failed, lits, d.solver.Failed)
	if err != nil {
		return err
	}
	return d.checkFailed(ctx, lits, answers)
}

// finish ends the solver, and returns the result of calls that were stopped by that error, or by none.
func (d *driver) finish(ctx context.Context, stopped error) (Result, error) {
	if stopped == nil {
		stopped = d.timed(ctx, d.solver.Release)
	}
	d.solver.Abandon()
	if ctx.Err() != nil {
		return Result{}, context.Cause(ctx)
	}
	outcome, err := outcomeOf(stopped, d.solver.Stderr())
	d.result.Outcome = outcome.WithSanitizerReports(d.solver.Stderr())
	return d.result, err
}

// outcomeOf tells the solver's faults from the errors that are no fault of its.
func outcomeOf(stopped error, stderr string) (fault.Outcome, error) {
	if stopped == nil {
		return fault.Outcome{Verdict: run.Agree}, nil
	}
	if finding, ok := errors.AsType[fault.Finding](stopped); ok {
		return fault.Of(finding), nil
	}
	switch e := run.Of(stopped); {
	case stopped == errLate:
		return fault.Late(), nil
	case e.Verdict == run.Setup:
		return fault.Outcome{}, stopped
	case e.Verdict.Fault():
		return fault.Of(fault.OfError(e, stderr)), nil
	default:
		return fault.Outcome{Verdict: e.Verdict, Cause: e.Cause}, nil
	}
}
