// Package enumerate is the one loop that lists a formula's assignments to the
// squares, with a solver that finds one model at a time.
//
// The solver gets the whole formula, and a blocking clause after each model.
// Blocking clauses pile up, so a formula that has shown many solutions is split
// into parts, each for a new solver; so is a part once it, or those like it,
// have shown many. A formula with few
// solutions is never split: the search is the solver's work, and it is the
// solver that is on trial.
package enumerate

import (
	"cmp"
	"context"
	"iter"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat"
	"queens.test/queens.git/internal/sat/budget"
	"queens.test/queens.git/internal/sat/witness"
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
		budget.DeclareBoard(j.Formula, j.Layout)
		whole, each := wholePart(j.Formula, j.Layout), j.onceEach(each)
		more, err := j.solve(ctx, whole, wholeLimit, each)
		if !more || err != nil {
			return err
		}
		return j.solveParts(ctx, whole, each)
	})
}

// solve lists the solutions of p. After limit of them it reports that there
// may be more, if p can be split to find those.
func (j Job) solve(ctx context.Context, p *part, limit int, each func([]board.Square) error) (more bool, err error) {
	j.Meter.Add(run.Stats{Parts: 1})
	var solver sat.Solver
	defer func() { sat.Close(solver) }()
	var blocking []cnf.Lit
	for found := 0; found < limit || !p.splittable(j.OpenRows); found++ {
		var model cnf.Model
		var satisfiable bool
		err := run.Guard(func() (err error) {
			if solver == nil {
				solver = j.NewSolver()
				p.formula.CopyTo(solver)
			} else {
				solver.AddClause(blocking...)
			}
			if err = ctx.Err(); err == nil {
				model, satisfiable, err = solver.Solve(ctx)
				j.Meter.Add(sat.LastCall(solver))
			}
			return err
		})
		if err != nil || !satisfiable {
			return false, err
		}
		queens := p.queens(model)
		if i := p.formula.Falsified(model); i >= 0 {
			if i >= p.formula.Len()-found {
				return false, repeated(queens, each, ", which falsifies its clause "+witness.Quote(p.formula.Clause(i)))
			}
			return false, witness.FalseModel(j.Layout.Problem(), queens, p.formula.Clause(i))
		}
		blocking = p.block(model, queens)
		if err := each(queens); err != nil || len(blocking) == 0 {
			return false, err
		}
		p.formula.AddClause(blocking...)
	}
	return true, nil
}

// repeated ends a listing at a model that the solver has given before. Its
// queens are shown first, so that whoever tallies boards counts a duplicate.
func repeated(queens []board.Square, each func([]board.Square) error, detail string) error {
	return cmp.Or(each(queens), run.Errorf(run.Wrong, "the solver repeats a model%s", detail))
}
