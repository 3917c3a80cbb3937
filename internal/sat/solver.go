// Package sat names what a solver can do. The packages below it are the parts
// of the SAT route.
//
// Start with package engine, which joins them.
package sat

import (
	"context"
	"io"
	"math/big"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/run"
)

// A Solver is a backends.Solver, which documents it.
type Solver interface {
	cnf.Sink
	Solve(ctx context.Context) (m cnf.Model, satisfiable bool, err error)
}

// A Prover solves a formula, and writes a proof if it is unsatisfiable.
type Prover interface {
	Refute(ctx context.Context, f *cnf.Formula, proof io.Writer) (m cnf.Model, satisfiable bool, err error)
}

// A Program is a Solver that starts a program for each call.
type Program interface {
	Solver
	// Transcript returns what the program printed in the last call.
	Transcript() string
	// Spell has later calls give the program this text, which must be DIMACS of the same clauses.
	Spell(text []byte)
	// ProveTo has later calls copy their proof to w, and reports whether the program writes one.
	ProveTo(w io.Writer) bool
}

// ErrNoModel is the answer of a solver that says "satisfiable" and prints no model.
var ErrNoModel = run.Errorf(run.Unsupported, "the solver says satisfiable but prints no model, so there is no board to judge")

// A Counter is a model counter.
type Counter interface {
	// CountModels counts the assignments to onto that extend to a model, or
	// whole models if onto is nil or the Counter does not project.
	CountModels(ctx context.Context, f *cnf.Formula, onto []cnf.Lit) (*big.Int, run.Stats, error)
	Projects() bool
}

// ErrManyModels is the refusal of a solver that counts or lists whole models.
var ErrManyModels = run.Errorf(run.Unsupported, "this engine cannot project, and the encoding may have many models for a board; use pairwise or ladder")

// The optional measurements of a Solver, each of its last call.
type (
	// A searcher is a backends.Searcher, which any importer's solver can be.
	searcher interface {
		Effort() (conflicts, decisions int64)
	}
	// A measurer is one of this module's own adapters, which know more.
	measurer interface{ LastCall() run.Stats }
)

// LastCall returns what s has measured of its last call.
func LastCall(s Solver) run.Stats {
	switch s := s.(type) {
	case measurer:
		return s.LastCall()
	case searcher:
		conflicts, decisions := s.Effort()
		return run.Stats{Conflicts: conflicts, Decisions: decisions, CountsConflicts: true}
	}
	return run.Stats{}
}

// Close releases a solver that holds something, such as a process.
func Close(s Solver) {
	if closer, ok := s.(io.Closer); ok {
		_ = closer.Close() // An error in closing does not change the answers that it gave.
	}
}
