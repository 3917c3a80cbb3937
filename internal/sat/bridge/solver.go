package bridge

import (
	"context"
	"errors"
	"time"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/run/proc"
)

// releaseTime is how long Close waits before it kills the process instead.
const releaseTime = 500 * time.Millisecond

// A Solver is a library behind the interface that every solver has. Package ipasir documents it.
type Solver struct {
	library Library
	session *Session
	// known has an element for each variable: whether the library has seen it.
	// IPASIR declares no variables, and does not say what the value of any other is.
	known           []bool
	assumed, failed []cnf.Lit
	used            proc.Usage
}

// NewSolver returns an empty solver, which must be closed.
func (l Library) NewSolver() *Solver { return &Solver{library: l, session: l.Session()} }

func (s *Solver) NewVar() cnf.Lit {
	s.known = append(s.known, false)
	return cnf.Lit(len(s.known))
}

func (s *Solver) mention(lits []cnf.Lit) {
	for _, l := range lits {
		for int(l.Var()) > len(s.known) {
			s.NewVar()
		}
		s.known[l.Var()-1] = true
	}
}

func (s *Solver) AddClause(lits ...cnf.Lit) {
	s.mention(lits)
	s.session.Add(lits)
}

func (s *Solver) Assume(lits ...cnf.Lit) {
	s.mention(lits)
	s.assumed = append(s.assumed, lits...)
}

func (s *Solver) Failed() []cnf.Lit { return s.failed }

func (s *Solver) Solve(ctx context.Context) (model cnf.Model, satisfiable bool, err error) {
	if s.library.path == "" {
		return nil, false, errors.New("the zero Library is no solver")
	}
	defer func() { s.assumed, s.used = nil, s.session.Usage() }()
	s.failed = nil
	s.session.Assume(s.assumed)
	satisfiable, err = s.session.Solve(ctx)
	switch {
	case satisfiable:
		model, err = s.readModel(ctx)
	case err == nil && len(s.assumed) > 0:
		s.failed, err = s.readFailed(ctx)
	}
	return model, satisfiable && err == nil, err
}

// readModel asks for positive literals only, since libraries get the others wrong.
func (s *Solver) readModel(ctx context.Context) (cnf.Model, error) {
	variables := make([]cnf.Lit, 0, len(s.known))
	for i, known := range s.known {
		if known {
			variables = append(variables, cnf.Lit(i+1))
		}
	}
	values, err := s.session.Val(ctx, variables)
	if err != nil {
		return nil, err
	}
	model := make(cnf.Model, len(s.known))
	for _, l := range s.assumed { // A library may answer 0 for "either value", and then the assumption must hold.
		model[l.Var()-1] = l > 0
	}
	for i, v := range variables {
		switch value := cnf.Lit(values[i]); value {
		case v, -v:
			model[v-1] = value > 0
		case 0:
		default:
			return nil, run.Errorf(run.Wrong, "ipasir_val(%d) returned %d, which is none of %d, %d and 0", v, value, v, -v)
		}
	}
	return model, nil
}

func (s *Solver) readFailed(ctx context.Context) (failed []cnf.Lit, err error) {
	answers, err := s.session.Failed(ctx, s.assumed)
	for i, answer := range answers {
		if answer != 0 {
			failed = append(failed, s.assumed[i])
		}
	}
	return failed, err
}

// LastCall returns what the library's process used in the last Solve.
func (s *Solver) LastCall() run.Stats {
	return run.Stats{CPUTime: s.used.CPU, PeakMemory: s.used.Memory}
}

// Stderr returns the standard error of the library's process, if that has ended with this solver. It is complete after Close.
func (s *Solver) Stderr() string { return s.session.Stderr() }

// Library is for the fuzzer, which makes the incremental calls itself.
func (s *Solver) Library() Library { return s.library }

func (s *Solver) Close() error {
	ctx, cancel := context.WithTimeout(context.Background(), releaseTime)
	defer cancel()
	return s.session.Release(ctx)
}
