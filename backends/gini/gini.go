// Package gini adapts Scott Cotton's SAT solver, github.com/irifrance/gini.
package gini

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/irifrance/gini"
	"github.com/irifrance/gini/z"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/encode/cnf"
)

// gini's answers.
const (
	unsatisfiable = -1
	undecided     = 0
	satisfiable   = 1
)

// New returns an empty solver, which is a [backends.Assumer]. Its Solve stops
// soon after the context ends.
func New() backends.Solver { return new(solver) }

type solver struct {
	variables cnf.Lit
	gini      *gini.Gini // made late, when its size is known
	refuted   bool       // solving again after UNSAT ends the process
	assumed   []z.Lit
	failed    []cnf.Lit
}

func (s *solver) NewVar() cnf.Lit {
	s.variables++
	return s.variables
}

// declare makes the variables in gini too, whose Value panics on one it has not seen.
func (s *solver) declare() {
	if s.gini == nil {
		s.gini = gini.NewVc(int(s.variables)+1, 10*min(int(s.variables), 1000))
	}
	for s.gini.MaxVar() < z.Var(s.variables) {
		s.gini.Lit()
	}
}

func (s *solver) AddClause(lits ...cnf.Lit) {
	s.refuted = s.refuted || len(lits) == 0
	if s.refuted {
		return
	}
	s.declare()
	for _, l := range lits {
		s.variables = max(s.variables, l.Var())
		s.gini.Add(z.Dimacs2Lit(int(l)))
	}
	s.gini.Add(z.LitNull)
}

func (s *solver) Assume(lits ...cnf.Lit) {
	for _, l := range lits {
		s.variables = max(s.variables, l.Var())
		s.assumed = append(s.assumed, z.Dimacs2Lit(int(l)))
	}
}

func (s *solver) Failed() []cnf.Lit { return s.failed }

func (s *solver) Solve(ctx context.Context) (cnf.Model, bool, error) {
	assumed := s.assumed
	s.assumed, s.failed = nil, nil
	if s.refuted {
		return nil, false, nil
	}
	s.declare()
	s.gini.Assume(assumed...)
	// Most calls are short, and a goroutine would cost more than they do. gini
	// looks at the clock every 20,000 propagations, so this runs up to the first
	// look, the same on any machine.
	answer := s.gini.Try(time.Nanosecond)
	if answer == undecided {
		answer = s.search(ctx, assumed)
	}
	switch answer {
	case satisfiable:
		model := make(cnf.Model, s.gini.MaxVar())
		for i := range model {
			model[i] = s.gini.Value(z.Var(i + 1).Pos())
		}
		return model, true, nil
	case unsatisfiable:
		if len(assumed) > 0 {
			s.readFailed()
		}
		s.refuted = len(s.failed) == 0
		return nil, false, nil
	}
	return nil, false, cmp.Or(ctx.Err(), errors.New("gini stopped without an answer")) // Without an error, the caller would take this for UNSAT.
}

func (s *solver) readFailed() {
	for _, l := range s.gini.Why(nil) {
		s.failed = append(s.failed, cnf.Lit(l.Dimacs()))
	}
	s.forgetConflict()
}

// forgetConflict keeps the next call from learning from the last one's conflict,
// which ends the process if that refutes the formula. Any clause does it.
func (s *solver) forgetConflict() {
	s.gini.Add(z.Var(1).Pos())
	s.gini.Add(z.Var(1).Neg())
	s.gini.Add(z.LitNull)
}

// search runs until there is an answer or ctx ends.
func (s *solver) search(ctx context.Context, assumed []z.Lit) int {
	// An expired Try leaves its deadline behind, and only another Try moves it.
	// Assumptions that contradict each other make that one return at once.
	s.gini.Assume(z.Var(1).Pos(), z.Var(1).Neg())
	s.gini.Try(100 * 365 * 24 * time.Hour)
	s.forgetConflict()
	s.gini.Assume(assumed...)

	// Stop blocks while another goroutine waits, so this one polls.
	running := s.gini.GoSolve()
	for start := time.Now(); ctx.Err() == nil; {
		if answer, done := running.Test(); done {
			return answer
		}
		time.Sleep(min(time.Since(start)/100+20*time.Microsecond, 10*time.Millisecond))
	}
	return running.Stop()
}
