// Package incremental calls a solver as the users of its incremental interface
// do, and checks every answer.
//
// A [Case] makes up calls as it goes, and a [Trace] is their record, which can
// be run again, reduced and saved. Start reading at [Case.Run]. generator.go
// chooses the calls, driver.go makes them, and answers.go checks the answers.
//
// A solver is accused only on a checked model. A false model is held against
// the clauses. A false UNSAT, or too few failed assumptions, is held against a
// model from the oracle.
package incremental

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/fuzz/fault"
	"queens.test/queens.git/internal/oracle"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat"
	"queens.test/queens.git/internal/sat/formula"
)

// A Solver is the solver under test.
type Solver struct {
	New     func() backends.Solver
	Timeout time.Duration // for each call
}

// TakesAssumptions reports whether the solver has an incremental interface. No other may be run.
func (s Solver) TakesAssumptions() bool {
	solver := s.New()
	defer sat.Close(solver)
	_, assumes := solver.(backends.Assumer)
	return assumes
}

// A Result says how a series of calls went.
type Result struct {
	fault.Outcome
	Trace                      Trace // the calls that were made, up to the first that went wrong
	Satisfiable, Unsatisfiable int   // how often solve said so
}

// A Case is a board on which queens come and go by assumptions, while new
// clauses take its solutions away. It can be run once.
type Case struct{ generator *generator }

// NewCase draws a case. Boards grow with the index. If avoid is not nil, the
// case adds no clause of its own for which avoid is true.
func NewCase(rng *rand.Rand, index int, avoid func(clause []cnf.Lit) bool) (Case, error) {
	g, err := newGenerator(rng, index, avoid)
	return Case{g}, err
}

// BoardSize returns the N of the case's board.
func (c Case) BoardSize() int { return c.generator.board.size }

// Run makes the calls of the case, which depend only on its random numbers and
// on the solver's answers. An error is never the solver's fault.
func (c Case) Run(ctx context.Context, s Solver) (Result, error) {
	d := newDriver(s, c.generator.board.fitting)
	return s.excused(ctx, d, c.generator.run(ctx, d))
}

// Run makes the calls of t again. It leaves out those that IPASIR does not allow after the new answers.
func (t Trace) Run(ctx context.Context, s Solver) (Result, error) {
	d := newDriver(s, nil)
	return s.excused(ctx, d, d.do(ctx, t))
}

// excused ends a series of calls. It forgives the faults of a solver that cannot
// solve twice, because its assumptions are stubs that were never promised to work.
func (s Solver) excused(ctx context.Context, d *driver, stopped error) (Result, error) {
	result, err := d.finish(ctx, stopped)
	if err != nil || !result.Verdict.Fault() || result.Findings[0].Kind == fault.Sanitizer {
		return result, err
	}
	refusal := s.SolveTwice(ctx)
	if refusal != nil {
		result.Outcome = fault.Outcome{Verdict: run.Unsupported, Cause: refusal.Error()}
	}
	return result, nil
}

// SolveTwice returns the refusal of a solver that cannot solve twice, and otherwise nil.
func (s Solver) SolveTwice(ctx context.Context) error {
	d := newDriver(s, nil)
	defer d.solver.Abandon()
	err := d.do(ctx, Trace{{function: add, lits: []cnf.Lit{1, 2}}, {function: solve}, {function: add, lits: []cnf.Lit{-1}}, {function: solve}})
	if errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	return nil
}

// IsEasy reports whether the last solve of t takes little search. Each solve of
// a [Case] does, but reducing its trace can make one hard.
func (t Trace) IsEasy(ctx context.Context) bool {
	var clauses, last formula.Formula
	var assumed []cnf.Lit
	for _, c := range t {
		switch c.function {
		case add:
			clauses.AddClause(c.lits...)
		case assume:
			assumed = append(assumed, c.lits...)
		case solve:
			last, assumed = withUnits(clauses, assumed), nil
		}
	}
	_, easy := oracle.SolveIfEasy(ctx, last)
	return easy
}

func withUnits(f formula.Formula, lits []cnf.Lit) formula.Formula {
	f = f.With(f.Clauses)
	for _, l := range lits {
		f.AddClause(l)
	}
	return f
}
