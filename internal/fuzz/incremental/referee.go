package incremental

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat/bridge"
)

// A state is what IPASIR lets a solver be asked.
type state int

const (
	input         state = iota // neither val nor failed
	satisfiable                // val
	unsatisfiable              // failed
)

// A referee makes the calls to one solver, records them, and judges the answers.
// It leaves out what IPASIR does not define, so any part of a trace is a fair one.
type referee struct {
	solver  subject
	library library
	limit   time.Duration
	hint    hint // may be nil
	trace   trace
	tally   Tally

	formula cnf.Formula
	known   map[cnf.Lit]bool // the variables that the solver has seen
	next    []cnf.Lit        // the assumptions of the next solve

	// Of the last solve:
	state   state
	assumed []cnf.Lit
	values  map[cnf.Lit]cnf.Lit // by variable: its true literal, or 0 if either will do
	needed  []cnf.Lit           // the assumptions, less those that are said not to have failed
}

func (t Trial) newReferee(h hint) *referee {
	r := &referee{limit: t.Timeout, hint: h, known: map[cnf.Lit]bool{}}
	r.solver, r.library = newSubject(t.NewSolver())
	return r
}

func fault(kind Fault, format string, args ...any) error {
	return &Failure{Fault: kind, Detail: fmt.Sprintf(format, args...)}
}

// do makes calls until one goes wrong. A fault is an error that is a *Failure.
func (r *referee) do(ctx context.Context, calls ...call) (err error) {
	for _, c := range calls {
		switch c.function {
		case add:
			r.add(c.lits)
		case assume:
			r.assume(c.lits)
		case solve:
			err = r.solve(ctx)
		case val:
			err = r.val(ctx, c.lits)
		case failed:
			err = r.failed(ctx, c.lits)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *referee) add(clause []cnf.Lit) {
	r.record(add, clause)
	r.formula.AddClause(clause...)
	r.solver.Add(clause)
}

func (r *referee) assume(lits []cnf.Lit) {
	if len(lits) > 0 {
		r.record(assume, lits)
		r.next = append(r.next, lits...)
		r.solver.Assume(lits)
	}
}

func (r *referee) record(f function, lits []cnf.Lit) {
	r.trace = append(r.trace, call{function: f, lits: slices.Clone(lits)})
	r.state = input
	for _, l := range lits {
		r.known[l.Var()] = true
	}
}

// A question is a call to the subject that has answers.
type question func(ctx context.Context, lits []cnf.Lit) ([]int32, error)

func (r *referee) ask(ctx context.Context, f function, lits []cnf.Lit, q question) (answers []int32, err error) {
	err = r.timed(ctx, func(ctx context.Context) (err error) {
		answers, err = q(ctx, lits)
		return err
	})
	r.trace = append(r.trace, call{f, lits, answers})
	return answers, err
}

// timed tells the solver's crash or hang from the errors that are no fault of its.
func (r *referee) timed(ctx context.Context, work func(context.Context) error) error {
	limited, cancel := context.WithTimeout(ctx, r.limit)
	defer cancel()
	err := work(limited)
	switch _, isFault := errors.AsType[*Failure](err); {
	case err == nil || isFault:
		return err
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case limited.Err() != nil:
		return fault(Hang, "no answer in %v", r.limit)
	}
	if e := run.Of(err); e.Verdict.Fault() {
		return &Failure{Fault: Crash, Detail: e.Cause, exit: e.Exit}
	}
	return err
}

func (r *referee) solve(ctx context.Context) error {
	r.assumed, r.next = r.next, nil
	r.values, r.needed = map[cnf.Lit]cnf.Lit{}, slices.Clone(r.assumed)
	answers, err := r.ask(ctx, solve, nil, func(ctx context.Context, _ []cnf.Lit) ([]int32, error) {
		switch found, err := r.solver.Solve(ctx); {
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
		r.state = satisfiable
		return nil
	}
	r.state = unsatisfiable
	return r.judgeUnsat(ctx)
}

func (r *referee) val(ctx context.Context, lits []cnf.Lit) error {
	lits = slices.DeleteFunc(slices.Clone(lits), func(l cnf.Lit) bool { return !r.known[l.Var()] })
	if r.state != satisfiable || len(lits) == 0 {
		return nil
	}
	answers, err := r.ask(ctx, val, lits, r.solver.Val)
	if err != nil {
		return err
	}
	return r.judgeValues(lits, answers)
}

func (r *referee) failed(ctx context.Context, lits []cnf.Lit) error {
	lits = slices.DeleteFunc(slices.Clone(lits), func(l cnf.Lit) bool { return !slices.Contains(r.assumed, l) })
	if r.state != unsatisfiable || len(lits) == 0 {
		return nil
	}
	answers, err := r.ask(ctx, failed, lits, r.solver.Failed)
	if err != nil {
		return err
	}
	return r.judgeFailed(ctx, lits, answers)
}

// conclude ends the solver after calls that ended in err, and picks out a failure.
func (r *referee) conclude(ctx context.Context, err error) (*Failure, error) {
	defer r.solver.Abandon()
	if err == nil {
		err = r.timed(ctx, r.solver.Release)
	}
	failure, isFault := errors.AsType[*Failure](err)
	if !isFault {
		return nil, err
	}
	failure.trace, failure.library = r.trace, r.library
	return failure, nil
}
