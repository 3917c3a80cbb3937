package bridge

import (
	"context"
	"errors"
	"strings"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/run/proc"
)

// What ipasir_solve returns.
const (
	Interrupted   = 0
	Satisfiable   = 10
	Unsatisfiable = 20
)

var errReleased = errors.New("the solver was closed")

// A Session is the life of one solver, from ipasir_init to ipasir_release.
// Calls that return nothing wait for the next one that does. Once a call has
// lost the process, as by the end of its context, all others fail as it did.
type Session struct {
	library Library
	shares  bool // its process, with the sessions before and after it
	process *process
	waiting []byte // requests
	solves  int
	over    error
	used    proc.Usage // since Usage was last called
}

// Session returns a new solver, which will take an idle process if there is one.
func (l Library) Session() *Session {
	s := l.Alone()
	s.shares = true
	return s
}

// Alone returns a new solver for a new process, so that its own calls are all that can go wrong there.
func (l Library) Alone() *Session {
	return &Session{library: l, waiting: appendRequest(nil, opInit, nil)}
}

// Add calls ipasir_add for each literal, and with 0.
func (s *Session) Add(clause []cnf.Lit) { s.waiting = appendRequest(s.waiting, opAdd, clause) }

// Assume calls ipasir_assume for each literal.
func (s *Session) Assume(lits []cnf.Lit) { s.waiting = appendRequest(s.waiting, opAssume, lits) }

// Val returns ipasir_val of each literal.
func (s *Session) Val(ctx context.Context, lits []cnf.Lit) ([]int32, error) {
	return s.ask(ctx, opVal, lits)
}

// Failed returns ipasir_failed of each literal.
func (s *Session) Failed(ctx context.Context, lits []cnf.Lit) ([]int32, error) {
	return s.ask(ctx, opFailed, lits)
}

// Solve calls ipasir_solve. If the library takes no second call, the error is errors.ErrUnsupported.
func (s *Session) Solve(ctx context.Context) (satisfiable bool, err error) {
	if s.over != nil {
		return false, s.over
	}
	satisfiable, err = s.solve(ctx)
	if s.solves++; s.solves > 1 && refuses(ctx, err) {
		if again := s.library.solveTwice(ctx); refuses(ctx, again) {
			err = run.Unsupported("the library cannot solve twice, so it only finds a first solution; at the second call, %v", again)
		}
	}
	return satisfiable, err
}

func (s *Session) solve(ctx context.Context) (satisfiable bool, err error) {
	answers, err := s.ask(ctx, opSolve, nil)
	switch {
	case err != nil:
		return false, err
	case answers[0] == Satisfiable || answers[0] == Unsatisfiable:
		return answers[0] == Satisfiable, nil
	case answers[0] == Interrupted:
		return false, run.Errorf(run.GaveUp, "the solver gave up: ipasir_solve returned 0")
	}
	return false, run.Errorf(run.Crash, "ipasir_solve returned %d, which is none of 0, 10 and 20", answers[0])
}

// refuses reports whether a library may have meant the error: by its answer, by
// exit, or by abort as kissat does. Any other signal is an accident.
func refuses(ctx context.Context, err error) bool {
	if err == nil || ctx.Err() != nil {
		return false
	}
	e := run.Of(err)
	signal, signalled := strings.CutPrefix(e.Exit, "signal: ")
	return (e.Kind == run.Crash || e.Kind == run.GaveUp) && (!signalled || strings.HasPrefix(signal, "abort"))
}

// solveTwice returns what goes wrong in the easiest of second calls, after a first that went well.
func (l Library) solveTwice(ctx context.Context) error {
	s := l.Alone()
	defer s.Abandon()
	s.Add([]cnf.Lit{1, 2})
	if _, err := s.solve(ctx); err != nil {
		return nil
	}
	s.Add([]cnf.Lit{-1})
	_, err := s.solve(ctx)
	return err
}

func (s *Session) ask(ctx context.Context, op operation, lits []cnf.Lit) (answers []int32, err error) {
	if s.process == nil && s.over == nil && s.shares {
		s.process = s.library.idle.take()
	}
	if s.process == nil && s.over == nil {
		s.process, s.over = s.library.start()
	}
	if s.over != nil {
		return nil, s.over
	}
	p := s.process
	answers, s.over = p.exchange(ctx, appendRequest(s.waiting, op, lits))
	s.waiting = nil
	s.used = proc.Usage{CPU: s.used.CPU + p.used.CPU - p.charged, Memory: p.used.Memory}
	p.charged = p.used.CPU
	return answers, s.over
}

// Usage returns the CPU time since it was last called, and the peak of the process's memory.
func (s *Session) Usage() proc.Usage {
	used := s.used
	s.used.CPU = 0
	return used
}

// Release calls ipasir_release, unless the process is lost or was never needed.
func (s *Session) Release(ctx context.Context) error {
	defer s.Abandon()
	if s.process == nil || s.over != nil {
		return nil
	}
	_, err := s.ask(ctx, opRelease, nil)
	if err == nil && s.shares {
		s.library.idle.put(s.process)
		s.process = nil
	}
	return err
}

// Abandon ends the session without another call.
func (s *Session) Abandon() {
	if s.process != nil {
		s.process.close()
	}
	s.process, s.waiting, s.over = nil, nil, errReleased
}
