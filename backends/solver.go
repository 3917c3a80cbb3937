// Package backends makes an N-Queens engine of any SAT solver. The solvers
// themselves are in the packages below this one.
//
// Start at [Solver] and [Engine].
package backends

import (
	"context"
	"iter"

	"queens.test/queens.git/encode/cnf"
)

// A Solver is an incremental SAT solver: clauses may be added between calls of
// Solve. One goroutine uses it at a time, but several solvers may run at once.
// One that is an [io.Closer] is closed after its last call.
type Solver interface {
	cnf.Sink
	// Solve returns a model of the clauses so far, or reports that there is
	// none. Anything short of that must be an error: one that wraps
	// context.DeadlineExceeded for a limit of any kind, and otherwise it is a crash.
	Solve(ctx context.Context) (m cnf.Model, satisfiable bool, err error)
}

// A Searcher is a Solver that counts its work, for the reports.
type Searcher interface {
	Solver
	// Effort returns the conflicts and the decisions of the last call.
	Effort() (conflicts, decisions int64)
}

// A Lister is a Solver with a listing mode of its own. An [Engine] uses that
// in place of its blocking clauses, and so puts it on trial.
type Lister interface {
	Solver
	// Models lists the models. A sequence that ends without an error is complete.
	Models(ctx context.Context, onto []cnf.Lit) iter.Seq2[cnf.Model, error]
	// Projects reports whether Models lists each assignment to onto only once.
	// If not, the Lister takes only formulas that have one model a board.
	Projects() bool
}

// An Assumer is a Solver that can hold literals true for one call.
type Assumer interface {
	Solver
	// Assume adds assumptions for the next Solve, which forgets them however it
	// ends. It neither keeps nor changes the slice.
	Assume(lits ...cnf.Lit)
	// Failed may be called straight after a Solve that found no model. It returns
	// assumptions of that call that are enough to leave none; they need not be the fewest.
	Failed() []cnf.Lit
}
