package worker

import (
	"context"
	"encoding/json"
	"io"
	"math/big"
	"sync"
	"time"

	"queens.test/queens.git/board"
	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/engines"
	"queens.test/queens.git/internal/outcome"
	"queens.test/queens.git/internal/proc"
	"queens.test/queens.git/internal/trace"
)

const (
	watchEvery = 20 * time.Millisecond
	// childGrace is how long an engine has to end its solver and remove its files.
	childGrace = 150 * time.Millisecond
)

// Serve is the whole life of a child. The engine may still be running when it
// returns, so the caller must exit.
func Serve(catalog engines.Catalog, in io.Reader, out io.Writer) error {
	var req request
	if err := json.NewDecoder(in).Decode(&req); err != nil {
		return err
	}
	ctx, recorder := trace.Record(proc.WithMemoryLimit(context.Background(), req.Spec.Memory))
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	go func() {
		_, _ = io.Copy(io.Discard, in) // an error ends the input too
		stop(outcome.Errorf(outcome.GaveUp, "told to stop"))
	}()

	boards := &sender{out: out}
	engine, err := catalog.Open(req.Spec)
	if err != nil {
		return boards.end(ending{Err: &outcome.Error{Kind: outcome.Setup, Cause: err.Error()}})
	}
	startCPU, _ := proc.Self()
	start := time.Now()
	ended := make(chan ending, 1)
	go func() {
		var end ending
		if err := outcome.Guard(func() (err error) {
			end.Count, err = pursue(ctx, engine, req, boards)
			return err
		}); err != nil {
			end.Err = outcome.Of(err)
		}
		end.Stats.SolveTime = time.Since(start)
		ended <- end
	}()
	end := watch(ctx, stop, ended, req.Spec.Memory, start)

	took := end.Stats.SolveTime
	cpu, peak := proc.Self()
	end.Stats = recorder.Stats()
	end.Stats.SolveTime = max(1, took-end.Stats.EncodeTime-end.Stats.ShuffleTime-boards.waited())
	end.Stats.CPUTime += cpu - startCPU
	end.Stats.PeakMemory = max(end.Stats.PeakMemory, peak)
	if limit := req.Spec.Memory; end.Err == nil && limit > 0 && end.Stats.PeakMemory > limit {
		end.Err = outcome.Of(proc.OverLimit(limit))
	}
	return boards.end(end)
}

// watch waits for the engine, and stops it at the memory limit.
func watch(ctx context.Context, stop context.CancelCauseFunc, ended <-chan ending, limit int64, start time.Time) ending {
	var ticks <-chan time.Time
	if limit > 0 {
		ticks = time.Tick(watchEvery)
	}
	for {
		select {
		case end := <-ended:
			if ctx.Err() != nil && (end.Err == nil || end.Err.Kind != outcome.Wrong) {
				end.Err = outcome.Of(context.Cause(ctx))
			}
			return end
		case <-ticks:
			if _, peak := proc.Self(); peak > limit {
				stop(proc.OverLimit(limit))
			}
		case <-ctx.Done():
			end := ending{Err: outcome.Of(context.Cause(ctx)), Stats: trace.Stats{SolveTime: time.Since(start)}}
			select {
			case <-ended:
			case <-time.After(childGrace):
			}
			return end
		}
	}
}

// pursue passes boards on unchecked: judging them is the parent's work.
func pursue(ctx context.Context, e compare.Engine, req request, boards *sender) (*big.Int, error) {
	if counter, ok := e.(compare.Counter); ok && req.Goal == compare.Count {
		return counter.Count(ctx, req.Problem)
	}
	if finder, ok := e.(compare.Finder); ok && req.Goal == compare.First {
		s, err := finder.First(ctx, req.Problem)
		if s != nil && err == nil {
			err = boards.send(s)
		}
		return nil, err
	}
	for s, err := range e.Solutions(ctx, req.Problem) {
		if err == nil {
			err = boards.send(s)
		}
		if err != nil || req.Goal == compare.First {
			return nil, err
		}
	}
	return nil, nil
}

// A sender writes frames. It is locked, because the ending may be sent while
// the engine still runs.
type sender struct {
	mu      sync.Mutex
	out     io.Writer
	frames  []byte
	blocked time.Duration // the parent's time, which is not the engine's
	ended   bool
}

func (s *sender) send(b board.Solution) (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ended {
		return io.ErrClosedPipe
	}
	if s.frames = appendBoard(s.frames, b); len(s.frames) >= 32<<10 {
		start := time.Now()
		_, err = s.out.Write(s.frames)
		s.frames, s.blocked = s.frames[:0], s.blocked+time.Since(start)
	}
	return err
}

func (s *sender) waited() time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.blocked
}

func (s *sender) end(e ending) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ended = true
	text, err := json.Marshal(e)
	if err == nil {
		_, err = s.out.Write(append(append(s.frames, endingFrame), text...))
	}
	return err
}
