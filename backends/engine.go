package backends

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"runtime"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/budget"
	"queens.test/queens.git/internal/enumerate"
	"queens.test/queens.git/internal/outcome"
	"queens.test/queens.git/internal/trace"
	"queens.test/queens.git/internal/witness"
)

// openRows keeps each part a real search, so that the solver is tested and not the splitter.
const openRows = 8

// An Engine solves problems with a SAT solver. It is a compare.Engine.
type Engine struct {
	NewSolver func() Solver
	Encoding  encode.Encoding

	// Threads is how many parts of a split formula are solved at once. Zero means all cores.
	Threads int
	// Memory is the number of bytes that the formula may need in a solver. A
	// larger formula is refused before it is built. Zero means 3 GiB.
	Memory int64
}

// Unique reports whether the encoding keeps one board of each symmetry class.
func (e Engine) Unique() bool { return e.Encoding.Modifiers()&encode.Unique != 0 }

// Solutions lists the boards that the solver finds, in an order that does not
// depend on the number of threads. The solver gets the whole formula for the
// first 128; only then is the formula split, into parts with at least 8 open rows.
//
// A model that falsifies a clause, or that has not one queen in each row, ends
// the sequence with an error. Other faults of the encoding show as boards that
// board.Problem.Check refuses.
func (e Engine) Solutions(ctx context.Context, p board.Problem) iter.Seq2[board.Solution, error] {
	return func(yield func(board.Solution, error) bool) {
		placements, err := e.placements(ctx, p)
		if err != nil {
			yield(nil, err)
			return
		}
		for queens, err := range placements {
			var s board.Solution
			if err == nil {
				if s, err = p.Arrange(queens); err != nil {
					err = outcome.InvalidBoard(queens, err)
				}
			}
			if !yield(s, err) || err != nil {
				return
			}
		}
	}
}

func (e Engine) placements(ctx context.Context, p board.Problem) (iter.Seq2[[]board.Square, error], error) {
	if e.NewSolver == nil {
		return nil, errors.New("backends.Engine has no NewSolver")
	}
	formula, layout, size, err := budget.Build(ctx, e.Encoding, p, e.Memory)
	if err != nil {
		return nil, err
	}
	if lister, ok := e.NewSolver().(Lister); ok {
		if !lister.Projects() && !size.OneModel {
			return nil, budget.NeedsOneModel(e.Encoding)
		}
		return listed(ctx, lister, formula, layout), nil
	}
	return enumerate.Job{
		Formula:   formula,
		Layout:    layout,
		NewSolver: func() enumerate.Solver { return e.NewSolver() },
		Threads:   cmp.Or(max(0, e.Threads), runtime.GOMAXPROCS(0)),
		OpenRows:  openRows,
	}.Queens(ctx), nil
}

func listed(ctx context.Context, lister Lister, f *cnf.Formula, l encode.Layout) iter.Seq2[[]board.Square, error] {
	return func(yield func([]board.Square, error) bool) {
		trace.Update(ctx, func(s *trace.Stats) { s.Parts = 1 })
		f.CopyTo(lister)
		for model, err := range lister.Models(ctx, l.Lits()) {
			queens := l.Queens(model)
			if i := f.Falsified(model); err == nil && i >= 0 {
				err = witness.FalseModel(l.Problem(), queens, f.Clause(i))
			}
			if !yield(queens, err) || err != nil {
				return
			}
		}
	}
}
