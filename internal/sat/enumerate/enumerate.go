// Package enumerate is the one loop that lists a formula's assignments to the
// squares, with a solver that finds one model at a time.
//
// The solver gets the whole formula, and a blocking clause after each model.
// Blocking clauses pile up, so a formula that has shown many solutions is split
// into parts, each for a new solver; so is a part once it, or those like it,
// have shown many. A formula with few
// solutions is never split: the search is the solver's work, and it is the
// solver that is on trial. A solver that takes assumptions is given the last
// split as those, in place of a new solver for each of the smallest parts.
//
// Start at [Job.Queens]. session.go is the loop of one solver, and schedule.go orders the
// parts.
package enumerate

import (
	"context"
	"iter"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat"
)

const (
	wholeLimit = 128 // solutions after which the whole formula is split
	partLimit  = 16  // and a part
	// richMean is the mean number of solutions from which parts are split
	// unseen, because those before them at the same depth had so many.
	richMean = 8
)

// A Job is a formula to list.
type Job struct {
	Formula   *cnf.Formula  // gains blocking clauses
	Layout    encode.Layout // any map will do, and the formula need not be right
	OneModel  bool          // each board is known to have one model, so a lister need not project
	NewSolver func() sat.Solver
	Meter     *run.Meter // may be nil
	Threads   int
	OpenRows  int // the fewest rows without a queen that a part may be left with
}

// Queens lists the assignments to the squares that the formula allows, each as
// the squares that hold a queen, whether they make a board or not. The order
// does not depend on the number of threads. Every model is checked against
// the clauses that the solver was given, and one that it repeats is an error.
func (j Job) Queens(ctx context.Context) iter.Seq2[[]board.Square, error] {
	return run.Sequence(func(each func([]board.Square) error) error {
		DeclareBoard(j.Formula, j.Layout)
		whole, each := wholePart(j.Formula, j.Layout), j.onceEach(each)
		more, err := j.solve(ctx, whole, wholeLimit, each)
		if !more || err != nil {
			return err
		}
		return j.solveParts(ctx, whole, each)
	})
}

// DeclareBoard gives f the variables of l that it lacks because no clause uses them.
func DeclareBoard(f *cnf.Formula, l encode.Layout) {
	for _, term := range l.Terms() {
		for _, lit := range term {
			for f.Variables() < int(lit.Var()) {
				f.NewVar()
			}
		}
	}
}
