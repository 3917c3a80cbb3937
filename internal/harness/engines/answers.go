package engines

import (
	"context"
	"math/big"

	"queens.test/queens.git/board"
	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/problems/published"
	"queens.test/queens.git/internal/run"
)

// Count counts the solutions of p. A count that is not the published one is a wrong answer.
func Count(ctx context.Context, e compare.Engine, p board.Problem) (*big.Int, error) {
	task := run.Task{Problem: p, Goal: run.Count}
	total, err := task.Pursue(ctx, e, task.Check)
	if err != nil {
		return nil, err
	}
	return total, published.CheckCount(p.WithUnique(p.Unique() || run.BreaksSymmetry(e)), total)
}
