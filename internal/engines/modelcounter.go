package engines

import (
	"context"
	"iter"
	"math/big"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/internal/budget"
	"queens.test/queens.git/internal/gopher"
	"queens.test/queens.git/internal/outcome"
	"queens.test/queens.git/internal/trace"
)

// modelCounter is gophersat's own model counter, with its fault left in.
type modelCounter struct {
	encoding encode.Encoding
	memory   int64
}

func (m modelCounter) Unique() bool { return m.encoding.Modifiers()&encode.Unique != 0 }

func (modelCounter) Solutions(context.Context, board.Problem) iter.Seq2[board.Solution, error] {
	return func(yield func(board.Solution, error) bool) {
		yield(nil, outcome.Unsupported("gophersat-count lists no boards; use it with --goal count"))
	}
}

func (m modelCounter) Count(ctx context.Context, p board.Problem) (*big.Int, error) {
	formula, _, size, err := budget.Build(ctx, m.encoding, p, m.memory)
	if err != nil {
		return nil, err
	}
	if !size.OneModel {
		return nil, budget.NeedsOneModel(m.encoding)
	}
	trace.Update(ctx, func(s *trace.Stats) { s.Parts = 1 })
	count, err := gopher.CountModels(ctx, formula)
	return big.NewInt(int64(count)), err
}
