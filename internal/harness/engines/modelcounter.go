package engines

import (
	"context"
	"iter"
	"math/big"

	"queens.test/queens.git/board"
	"queens.test/queens.git/compare"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat"
	"queens.test/queens.git/internal/sat/budget"
)

func withCounter(e Entry, within func(memory int64) sat.Counter) Entry {
	e.Counter, e.Method = within(0), "own counter only"
	e.New = func(o Options) compare.Engine { return modelCounter{within(o.Memory), o.Encoding, o.Memory} }
	return e
}

// A modelCounter is the engine of a model counter.
type modelCounter struct {
	counter  sat.Counter
	encoding encode.Encoding
	memory   int64
}

func (m modelCounter) Unique() bool { return m.encoding.Modifiers()&encode.Unique != 0 }

func (modelCounter) Solutions(context.Context, board.Problem) iter.Seq2[board.Solution, error] {
	return func(yield func(board.Solution, error) bool) {
		yield(nil, run.Unsupported("a model counter lists no boards; use it with --goal count"))
	}
}

func (m modelCounter) Count(ctx context.Context, p board.Problem) (*big.Int, error) {
	meter := run.Borrow(ctx)
	built, err := budget.Build(ctx, m.encoding, p, m.memory)
	if meter.Add(built.Stats); err != nil {
		return nil, err
	}
	if !built.OneModel && !m.counter.Projects() {
		return nil, sat.ErrManyModels
	}
	count, stats, err := m.counter.CountModels(ctx, built.Formula, built.Layout.Lits())
	stats.Parts = 1
	meter.Add(stats)
	return count, err
}
