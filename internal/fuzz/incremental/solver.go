package incremental

import (
	"context"
	"io"
	"slices"
	"time"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/fuzz/fault"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat"
	"queens.test/queens.git/internal/sat/bridge"
)

// ipasir is a solver as IPASIR sees it. bridge.Session documents the methods.
type ipasir interface {
	Add(clause []cnf.Lit)
	Assume(lits []cnf.Lit)
	Solve(ctx context.Context) (satisfiable bool, err error)
	Val(ctx context.Context, lits []cnf.Lit) ([]int32, error)
	Failed(ctx context.Context, lits []cnf.Lit) ([]int32, error)
	Release(ctx context.Context) error
	Abandon()
	Stderr() string
}

// A library is a solver of package ipasir. Its own methods work around the very
// faults that are sought here, so the calls go straight to the library.
type library interface{ Library() bridge.Library }

func asIPASIR(s backends.Solver) ipasir {
	if l, ok := s.(library); ok {
		return l.Library().Alone()
	}
	return &goSolver{solver: s.(backends.Assumer)}
}

// grace is how long a solver in Go has to stop, before it is left to its goroutine.
const grace = 200 * time.Millisecond

// A goSolver gives a backends.Assumer the calls of IPASIR.
type goSolver struct {
	solver    backends.Assumer
	waiting   []call // these wait for the next call that can report a panic or a hang
	variables cnf.Lit
	assumed   []cnf.Lit // in the last Solve
	model     cnf.Model
	unusable  bool // it is closed, or may still be running
}

func (s *goSolver) Add(clause []cnf.Lit) {
	s.waiting = append(s.waiting, call{function: add, lits: slices.Clone(clause)})
}

func (s *goSolver) Assume(lits []cnf.Lit) {
	s.waiting = append(s.waiting, call{function: assume, lits: slices.Clone(lits)})
}

func (s *goSolver) catchUp() {
	s.assumed = nil
	for _, c := range s.waiting {
		for _, l := range c.lits {
			for ; s.variables < l.Var(); s.variables++ {
				s.solver.NewVar()
			}
		}
		if c.function == add {
			s.solver.AddClause(c.lits...)
		} else {
			s.assumed = append(s.assumed, c.lits...)
			s.solver.Assume(c.lits...)
		}
	}
	s.waiting = nil
}

func (s *goSolver) await(ctx context.Context, work func() error) error {
	_, err := run.Await(ctx, grace, func() (struct{}, error) { return struct{}{}, work() })
	s.unusable = s.unusable || ctx.Err() != nil
	return err
}

func (s *goSolver) Solve(ctx context.Context) (bool, error) {
	var satisfiable bool
	err := s.await(ctx, func() (err error) {
		s.catchUp()
		s.model, satisfiable, err = s.solver.Solve(ctx)
		return err
	})
	if err != nil {
		return false, err
	}
	return satisfiable, nil
}

func (s *goSolver) Val(_ context.Context, lits []cnf.Lit) ([]int32, error) {
	values := make([]int32, len(lits))
	for i, l := range lits {
		values[i] = int32(l)
		if !s.model.Holds(l) {
			values[i] = int32(-l)
		}
	}
	return values, nil
}

func (s *goSolver) Failed(ctx context.Context, lits []cnf.Lit) ([]int32, error) {
	var failed []cnf.Lit
	err := s.await(ctx, func() error {
		failed = s.solver.Failed()
		return nil
	})
	if err != nil {
		return nil, err
	}
	for _, l := range failed {
		if !slices.Contains(s.assumed, l) {
			return nil, fault.New(fault.WrongFailed, "Failed returned %d, which was not assumed", l)
		}
	}
	answers := make([]int32, len(lits))
	for i, l := range lits {
		if slices.Contains(failed, l) {
			answers[i] = 1
		}
	}
	return answers, nil
}

func (s *goSolver) Release(ctx context.Context) error {
	closer, closes := s.solver.(io.Closer)
	s.unusable = true
	return s.await(ctx, func() error {
		s.catchUp()
		if closes {
			return closer.Close()
		}
		return nil
	})
}

func (s *goSolver) Abandon() {
	if !s.unusable {
		s.unusable = true
		_ = run.Guard(func() error { // it has a fault already
			sat.Close(s.solver)
			return nil
		})
	}
}

// Stderr is empty, because a solver in Go shares that stream with queens.
func (s *goSolver) Stderr() string { return "" }
