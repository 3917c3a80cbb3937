package gophersat

import (
	"bufio"
	"context"
	"io"
	"math/big"
	"slices"

	"github.com/crillab/gophersat/solver"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/run"
)

// lock is held for every call into gophersat, whose solvers share a
// package-level buffer and corrupt each other.
var lock = make(chan struct{}, 1)

func locked(ctx context.Context, work func()) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case lock <- struct{}{}:
		defer func() { <-lock }()
		work()
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// An adapter is also a sat.Prover and a sat.Counter.
type adapter struct {
	conflicts, decisions int64 // of the last call

	variables int
	clauses   [][]int // all of them, to start afresh when variables are added

	refuted bool // a refuted solver has no state left to add clauses to
	solver  *solver.Solver
	known   struct{ variables, clauses int } // what solver has been given
}

// NewVar declares the next variable.
func (s *adapter) NewVar() cnf.Lit {
	s.variables++
	return cnf.Lit(s.variables)
}

// AddClause drops repeated literals and tautologies, on which gophersat panics later.
func (s *adapter) AddClause(lits ...cnf.Lit) {
	clause := make([]int, len(lits))
	for i, l := range lits {
		clause[i] = int(l)
		s.variables = max(s.variables, int(l.Var()))
	}
	sorted := slices.Compact(slices.Sorted(slices.Values(clause)))
	for _, l := range sorted {
		if _, opposed := slices.BinarySearch(sorted, -l); opposed {
			return
		}
	}
	if len(sorted) < len(clause) {
		clause = sorted
	}
	s.clauses = append(s.clauses, clause)
}

func (s *adapter) load() {
	if s.solver == nil || s.known.variables < s.variables {
		s.solver = solver.New(solver.ParseSliceNb(s.clauses, s.variables))
		s.known.clauses = len(s.clauses)
	}
	for _, clause := range s.clauses[s.known.clauses:] {
		lits := make([]solver.Lit, len(clause))
		for i, l := range clause {
			lits[i] = solver.IntToLit(int32(l))
		}
		s.solver.AppendClause(solver.NewClause(lits))
	}
	s.known.variables, s.known.clauses = s.variables, len(s.clauses)
}

// Solve looks at ctx before it starts, but cannot be stopped after that.
func (s *adapter) Solve(ctx context.Context) (model cnf.Model, satisfiable bool, err error) {
	s.conflicts, s.decisions = 0, 0
	if s.refuted {
		return nil, false, nil
	}
	err = locked(ctx, func() {
		s.load()
		before := s.solver.Stats
		// After UNSAT, Model would return the one before.
		satisfiable = s.solver.Solve() == solver.Sat
		if satisfiable {
			model = s.solver.Model()
		}
		s.refuted = !satisfiable
		s.conflicts = int64(s.solver.Stats.NbConflicts - before.NbConflicts)
		s.decisions = int64(s.solver.Stats.NbDecisions - before.NbDecisions)
	})
	return model, satisfiable, err
}

func (s *adapter) Effort() (conflicts, decisions int64) { return s.conflicts, s.decisions }

func (*adapter) Projects() bool { return false }

// CountModels returns what gophersat's own counter says, which is known to be
// wrong on some formulas.
func (*adapter) CountModels(ctx context.Context, f *cnf.Formula, _ []cnf.Lit) (count *big.Int, _ run.Stats, err error) {
	var s adapter
	f.CopyTo(&s)
	err = locked(ctx, func() {
		s.load()
		count = big.NewInt(int64(s.solver.CountModels()))
	})
	return count, run.Stats{}, err
}

// Refute solves f, and writes the clauses that gophersat learns as a RUP proof.
func (*adapter) Refute(ctx context.Context, f *cnf.Formula, proof io.Writer) (model cnf.Model, satisfiable bool, err error) {
	var s adapter
	f.CopyTo(&s)
	if err := locked(ctx, s.load); err != nil {
		return nil, false, err
	}
	lemmas, written := make(chan string, 64), make(chan struct{})
	s.solver.Certified, s.solver.CertChan = true, lemmas
	out := bufio.NewWriter(proof)
	go func() {
		defer close(written)
		for lemma := range lemmas {
			out.WriteString(lemma + "\n")
		}
	}()
	model, satisfiable, err = s.Solve(ctx)
	if err == nil && !satisfiable {
		lemmas <- "0" // left out where the parser alone refutes the formula
	}
	close(lemmas)
	<-written
	if err == nil {
		err = out.Flush()
	}
	return model, satisfiable, err
}
