package worker

import (
	"context"
	"encoding/json"
	"io"
	"math/big"
	"runtime"
	"sync"
	"time"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/engines"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/run/proc"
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
	ctx, stop := context.WithCancelCause(context.Background())
	defer stop(nil)
	go func() {
		_, _ = io.Copy(io.Discard, in) // A read error counts as the end of the input.
		stop(run.Errorf(run.Timeout, "told to stop"))
	}()

	boards := &sender{out: out}
	engine, err := catalog.Open(req.Spec)
	if err != nil {
		return boards.end(ending{Err: &run.Error{Verdict: run.Setup, Cause: err.Error()}})
	}
	// With a user's solver, or a preset, which alone has a Build, this process mostly
	// waits. On further cores Go's scheduler would only look for work.
	if solvesOutside := req.Spec.User != nil || req.Spec.Build != ""; solvesOutside && req.Spec.Threads > 0 {
		runtime.GOMAXPROCS(min(req.Spec.Threads, runtime.GOMAXPROCS(0)))
	}
	limit, meter := req.Spec.Memory, new(run.Meter)
	req.Task.Meter = meter
	if limit > 0 {
		go stopAbove(limit, stop)
	}
	startCPU, _ := proc.Self()
	start := time.Now()
	// Boards are passed on unchecked: judging them is the parent's work.
	count, err := run.Await(ctx, childGrace, func() (*big.Int, error) { return req.Task.Pursue(ctx, engine, boards.send) })
	took, measured := time.Since(start), meter.Stats()
	cpu, peak := proc.Self()
	meter.Add(run.Stats{SolveTime: max(1, took-measured.EncodeTime-measured.ShuffleTime-boards.waited()), CPUTime: cpu - startCPU, PeakMemory: peak})
	end := ending{Count: count, Stats: meter.Stats()}
	if err == nil && limit > 0 && end.Stats.PeakMemory > limit {
		err = proc.OverLimit(limit)
	}
	if err != nil {
		end.Err = run.Of(err)
	}
	return boards.end(end)
}

func stopAbove(limit int64, stop context.CancelCauseFunc) {
	for range time.Tick(watchEvery) {
		if _, peak := proc.Self(); peak > limit {
			stop(proc.OverLimit(limit))
			return
		}
	}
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
	s.frames = appendBoard(s.frames, b)
	if len(s.frames) >= 32<<10 {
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
