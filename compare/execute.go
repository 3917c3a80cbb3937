package compare

import (
	"context"
	"math/big"
	"time"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/run"
)

// grace is how long an engine has to stop once its context has ended.
const grace = time.Second

// execute fills t from the engine, and returns its count, or why it has none.
func execute(ctx context.Context, e Engine, p board.Problem, opts Options, t *tally) (*big.Int, Stats, error) {
	if opts.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, opts.Timeout, run.Errorf(run.Timeout, "stopped at the time limit of %v", opts.Timeout))
		defer cancel()
	}
	task, start := run.Task{Problem: p, Goal: opts.Goal, Meter: new(run.Meter)}, time.Now()
	count, err := run.Await(ctx, grace, func() (*big.Int, error) { return task.Pursue(ctx, e, t.add) })
	t.close()
	stats := task.Meter.Stats()
	if stats.SolveTime == 0 { // It is set already if the engine ran in a worker process, which times itself.
		stats.SolveTime = time.Since(start) - stats.EncodeTime - stats.ShuffleTime
	}
	return count, stats, err
}
