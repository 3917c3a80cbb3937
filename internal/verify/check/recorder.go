package check

import (
	"context"
	"errors"
	"time"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/run"
)

// A Fault is a kind of misbehaviour. Shrinking keeps the kind.
type Fault string

// The faults.
const (
	FalseModel Fault = "false model" // a model that leaves a clause false
	FalseUnsat Fault = "false UNSAT"
	Crash      Fault = "crash" // unreadable output too
	Hang       Fault = "hang"
	WrongSet   Fault = "wrong set" // a list or a count, with no one call to blame
)

var (
	errHang     = errors.New("no answer within the time limit")
	errTimeIsUp = run.Errorf(run.GaveUp, "the time is up")
)

// A recorder is a solver that keeps the formula and the outcome of its last
// call, which is the faulty one if any is, and gives each call a time limit.
type recorder struct {
	cnf.Formula
	solver backends.Solver
	limit  time.Duration
	end    time.Time // no call starts after it, unless it is zero

	sentVariables, sentClauses int
	last                       reply
}

type reply struct {
	model       cnf.Model
	satisfiable bool
	err         error
	transcript  string
}

func (r *recorder) Solve(ctx context.Context) (cnf.Model, bool, error) {
	if !r.end.IsZero() && time.Now().After(r.end) {
		r.last = reply{err: errTimeIsUp}
		return nil, false, errTimeIsUp
	}
	limited, cancel := context.WithTimeout(ctx, r.limit)
	defer cancel()
	answer, err := run.Await(limited, time.Second, func() (reply, error) { return r.ask(limited), nil })
	if r.last = answer; err != nil {
		r.last.err = err
	}
	if ctx.Err() == nil && errors.Is(r.last.err, context.DeadlineExceeded) {
		r.last.err = errHang
	}
	return r.last.model, r.last.satisfiable, r.last.err
}

func (r *recorder) ask(ctx context.Context) (answer reply) {
	answer.err = run.Guard(func() (err error) {
		for ; r.sentVariables < r.Variables(); r.sentVariables++ {
			r.solver.NewVar()
		}
		for ; r.sentClauses < r.Len(); r.sentClauses++ {
			r.solver.AddClause(r.Clause(r.sentClauses)...)
		}
		answer.model, answer.satisfiable, err = r.solver.Solve(ctx)
		return err
	})
	answer.transcript = transcript(r.solver)
	return answer
}

func transcript(s backends.Solver) string {
	if program, ok := s.(interface{ Transcript() string }); ok {
		return program.Transcript()
	}
	return ""
}

// fault says what is wrong with the last call. An UNSAT is only suspect: it
// is returned as FalseUnsat for the caller to confirm.
func (r *recorder) fault() Fault {
	switch last := r.last; {
	case errors.Is(last.err, errHang):
		return Hang
	case errors.Is(last.err, context.Canceled):
		return ""
	case last.err != nil:
		return map[run.Kind]Fault{run.Crash: Crash, run.Wrong: FalseModel}[run.Of(last.err).Kind]
	case !last.satisfiable:
		return FalseUnsat
	case r.Falsified(last.model) >= 0:
		return FalseModel
	}
	return ""
}

// ending returns how a crashed program ended, so that one crash is not shrunk into another.
func (r reply) ending() string {
	if r.err == nil {
		return ""
	}
	return run.Of(r.err).Exit
}
