// Package incremental drives a solver as the users of its incremental interface
// do, and shrinks a failure to a short trace of calls.
//
// No solver is accused on another's word. A false model is held against the
// clauses, and a false UNSAT or too few failed assumptions against a model that
// was checked against them. The native core, or in shrinking gini, only finds that model.
package incremental

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/encode/cnf"
)

// A Trial is a campaign against one solver. It is safe for concurrent use.
type Trial struct {
	NewSolver func() backends.Solver // each must be one that [Suits]
	Timeout   time.Duration          // one call that takes longer is a hang
}

// Suits reports whether s offers assumptions.
func Suits(s backends.Solver) bool {
	_, assumes := s.(backends.Assumer)
	return assumes
}

// A Tally counts the answers that were found right.
type Tally struct {
	Satisfiable, Unsatisfiable int
	Size                       int // of the board
}

// A Fault is a way to be wrong.
type Fault string

// The faults.
const (
	FalseModel  Fault = "false model"
	FalseUnsat  Fault = "false UNSAT"
	WrongVal    Fault = "wrong val"
	WrongFailed Fault = "wrong failed"
	Crash       Fault = "crash"
	Hang        Fault = "hang"
)

// A Failure is a trace that ends in a fault.
type Failure struct {
	Fault  Fault
	Detail string
	Case   string // the board and the encoding that it began as; empty if it was replayed

	trace   trace
	exit    string  // how a crashed process ended
	library library // nil for a solver in Go
}

func (f *Failure) Error() string { return string(f.Fault) + ": " + f.Detail }

// Calls returns the number of IPASIR calls in the trace, init and release included.
func (f *Failure) Calls() int { return f.trace.calls() }

// Trace returns the calls and their answers as text.
func (f *Failure) Trace() string { return f.trace.String() }

// Run plays one case, which depends only on seed, number and the solver's
// answers. Boards grow with number. The error is for a case that shows neither
// right nor wrong: the solver gave up, or cannot solve twice.
func (t Trial) Run(ctx context.Context, seed uint64, number int) (Tally, *Failure, error) {
	g, err := newGame(rand.New(rand.NewPCG(seed, uint64(number))), number)
	if err != nil {
		return Tally{}, nil, err
	}
	r := t.newReferee(g.board.fitting)
	failure, err := r.conclude(ctx, g.play(ctx, r))
	if failure != nil {
		failure.Case = g.String()
		failure, err = t.excuse(ctx, failure)
	}
	r.tally.Size = g.board.size
	return r.tally, failure, err
}

// play makes those calls of a trace that IPASIR allows after the solver's answers.
func (t Trial) play(ctx context.Context, calls trace) (*Failure, error) {
	r := t.newReferee(nil)
	return r.conclude(ctx, r.do(ctx, calls...))
}

// excuse turns the failure of a solver that cannot solve twice into that
// refusal. Such a solver's assumptions are stubs, and were never promised to work.
func (t Trial) excuse(ctx context.Context, f *Failure) (*Failure, error) {
	if f.Fault == Hang {
		return f, nil
	}
	if err := t.SolveTwice(ctx); err != nil {
		return nil, err
	}
	return f, nil
}

// SolveTwice returns the refusal of a solver that cannot solve twice, and otherwise nil.
func (t Trial) SolveTwice(ctx context.Context) error {
	if !Suits(t.NewSolver()) {
		return nil
	}
	twice := trace{{function: add, lits: []cnf.Lit{1, 2}}, {function: solve}, {function: add, lits: []cnf.Lit{-1}}, {function: solve}}
	if _, err := t.play(ctx, twice); errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	return nil
}
