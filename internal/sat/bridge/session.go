package bridge

import (
	"context"
	"errors"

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
	stderr  string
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
	s.solves++
	if s.solves > 1 && s.over == nil {
		s.over = s.library.secondCall.allowed(ctx, s.library)
	}
	return s.solve(ctx)
}

func (s *Session) solve(ctx context.Context) (satisfiable bool, err error) {
	answers, err := s.ask(ctx, opSolve, nil)
	switch {
	case err != nil:
		return false, err
	case answers[0] == Satisfiable || answers[0] == Unsatisfiable:
		return answers[0] == Satisfiable, nil
	case answers[0] == Interrupted:
		return false, run.Errorf(run.Timeout, "the solver gave up: ipasir_solve returned 0")
	}
	return false, run.Errorf(run.Crashed, "ipasir_solve returned %d, which is none of 0, 10 and 20", answers[0])
}

func (s *Session) ask(ctx context.Context, op operation, lits []cnf.Lit) (answers []int32, err error) {
	if s.process == nil && s.over == nil && s.shares {
		s.process = s.library.idle.take(func(p *process) bool { return p.memory == s.library.memory })
	}
	if s.process == nil && s.over == nil {
		s.process, s.over = s.library.start()
	}
	if s.over != nil {
		return nil, s.over
	}
	p := s.process
	count := len(lits)
	if op == opSolve {
		count = 1
	}
	answers, s.over = p.exchange(ctx, appendRequest(s.waiting, op, lits), count)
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
		s.stderr = s.process.said()
	}
	s.process, s.waiting, s.over = nil, nil, errReleased
}

// Stderr returns the standard error of the process that ended with the session, if one did.
func (s *Session) Stderr() string { return s.stderr }
