package compare

import (
	"context"
	"errors"
	"math/big"
	"sync"
	"time"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/outcome"
	"queens.test/queens.git/internal/trace"
)

// grace is how long an engine has to stop once its context has ended.
const grace = time.Second

// An execution is one engine at work. The engine runs in a goroutine that may
// be given up on, so the tally is behind a lock.
type execution struct {
	mu        sync.Mutex
	tally     *tally
	abandoned bool
}

func (x *execution) add(s board.Solution) error {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.abandoned {
		return context.Canceled
	}
	return x.tally.add(s)
}

// execute fills t from the engine, and returns its count, or why it has none.
func execute(ctx context.Context, e Engine, p board.Problem, opts Options, t *tally) (*big.Int, Stats, error) {
	ctx, recorder := trace.Record(ctx)
	if opts.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, opts.Timeout, outcome.Errorf(outcome.GaveUp, "stopped at the time limit of %v", opts.Timeout))
		defer cancel()
	}
	type ending struct {
		count *big.Int
		err   error
	}
	x, ended, start := &execution{tally: t}, make(chan ending, 1), time.Now()
	go func() {
		end := ending{err: errors.New("the engine ended its goroutine")}
		defer func() { ended <- end }()
		end.err = outcome.Guard(func() (err error) {
			end.count, err = x.pursue(ctx, e, p, opts.Goal)
			return err
		})
	}()
	var end ending
	select {
	case end = <-ended:
	case <-ctx.Done():
		select {
		case end = <-ended:
		case <-time.After(grace):
		}
	}
	x.mu.Lock()
	x.abandoned = true
	x.mu.Unlock()

	// An engine that falls silent when time is up has not said "no more solutions".
	if ctx.Err() != nil && (end.err == nil || outcome.Of(end.err).Kind != outcome.Wrong) {
		end = ending{err: context.Cause(ctx)}
	}
	stats := Stats(recorder.Stats())
	if stats.SolveTime == 0 { // an engine in another process has timed itself
		stats.SolveTime = time.Since(start) - stats.EncodeTime - stats.ShuffleTime
	}
	return end.count, stats, end.err
}

func (x *execution) pursue(ctx context.Context, e Engine, p board.Problem, goal Goal) (*big.Int, error) {
	if counter, ok := e.(Counter); ok && goal == Count {
		count, err := counter.Count(ctx, p)
		if err == nil && count == nil {
			err = errors.New("the engine returned neither a count nor an error")
		}
		return count, err
	}
	if finder, ok := e.(Finder); ok && goal == First {
		s, err := finder.First(ctx, p)
		if err != nil || s == nil {
			return new(big.Int), err
		}
		return big.NewInt(1), x.add(s)
	}
	var listed int64
	for s, err := range e.Solutions(ctx, p) {
		if err == nil {
			err = x.add(s)
		}
		if err != nil {
			return nil, err
		}
		if listed++; goal == First {
			break
		}
	}
	return big.NewInt(listed), nil
}
