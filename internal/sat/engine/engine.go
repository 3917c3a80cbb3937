// Package engine makes an N-Queens engine of a source of formulas and a solver
// or a counter.
//
// Start at [Solving] in engine.go. encoded.go and stored.go are the two sources of
// formulas.
package engine

import (
	"cmp"
	"context"
	"iter"
	"math/big"
	"runtime"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat"
	"queens.test/queens.git/internal/sat/enumerate"
)

// A Source makes the formula of a problem.
type Source interface {
	Build(ctx context.Context, p board.Problem) (Built, error)
	// Unique reports whether its formulas keep one board of each symmetry class.
	Unique() bool
}

// Solving is the engine of a solver. backends.Engine documents it.
type Solving struct {
	Source
	NewSolver func() sat.Solver
	Threads   int
}

// Solutions lists the boards that the solver finds.
func (e Solving) Solutions(ctx context.Context, p board.Problem) iter.Seq2[board.Solution, error] {
	return run.Sequence(func(each func(board.Solution) error) error {
		meter := run.Borrow(ctx)
		built, err := e.Build(ctx, p)
		meter.Add(built.Stats)
		if err != nil {
			return err
		}
		return enumerate.Job{
			Formula:   built.Formula,
			Layout:    built.Layout,
			OneModel:  built.OneModel,
			NewSolver: e.NewSolver,
			Threads:   cmp.Or(max(0, e.Threads), runtime.GOMAXPROCS(0)),
			Meter:     meter,
		}.Boards(ctx, each)
	})
}

// Counting is the engine of a model counter.
type Counting struct {
	Source
	Counter sat.Counter
}

// Solutions refuses.
func (Counting) Solutions(context.Context, board.Problem) iter.Seq2[board.Solution, error] {
	return func(yield func(board.Solution, error) bool) {
		yield(nil, run.Errorf(run.Unsupported, "a model counter lists no boards; use it with --goal count"))
	}
}

// Count returns what the counter says.
func (e Counting) Count(ctx context.Context, p board.Problem) (*big.Int, error) {
	meter := run.Borrow(ctx)
	built, err := e.Build(ctx, p)
	meter.Add(built.Stats)
	if err != nil {
		return nil, err
	}
	if !built.OneModel && !(e.Counter.Projects() && e.countsBoards(built.Layout)) {
		return nil, sat.ErrManyModels
	}
	count, stats, err := e.Counter.CountModels(ctx, built.Formula, built.Layout.Lits())
	stats.Parts = 1
	meter.Add(stats)
	return count, err
}

// countsBoards reports whether each board is one assignment to the projection.
// Somebody else's map may have several codes for a square.
func (e Counting) countsBoards(l encode.Layout) bool {
	_, own := e.Source.(Encoded)
	return own || l.Direct()
}
