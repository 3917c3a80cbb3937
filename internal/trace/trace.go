// Package trace carries measurements and progress out of an engine, in the
// context of the call, so that the Engine interface stays one method wide.
package trace

import (
	"context"
	"sync"
	"time"
)

// Stats are the measurements of one run. Zero means "not measured".
// compare.Stats has the same fields, and documents them.
type Stats struct {
	Variables   int64
	Clauses     int64
	Parts       int64
	Conflicts   int64
	Decisions   int64
	EncodeTime  time.Duration
	ShuffleTime time.Duration
	SplitTime   time.Duration
	SolveTime   time.Duration
	CPUTime     time.Duration
	PeakMemory  int64
}

// A Recorder collects the Stats of one run. It is safe for concurrent use.
type Recorder struct {
	mu    sync.Mutex
	stats Stats
}

type (
	recorderKey struct{}
	progressKey struct{}
)

// Record returns a context whose measurements go to the new Recorder.
func Record(ctx context.Context) (context.Context, *Recorder) {
	r := new(Recorder)
	return context.WithValue(ctx, recorderKey{}, r), r
}

// Stats returns what has been measured so far.
func (r *Recorder) Stats() Stats {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.stats
}

// Update lets change edit the measurements, if anybody records them.
func Update(ctx context.Context, change func(*Stats)) {
	if r, ok := ctx.Value(recorderKey{}).(*Recorder); ok {
		r.mu.Lock()
		defer r.mu.Unlock()
		change(&r.stats)
	}
}

// WithProgress returns a context whose progress goes to show, which may be
// called from several goroutines at once.
func WithProgress(ctx context.Context, show func(done, total int64)) context.Context {
	return context.WithValue(ctx, progressKey{}, show)
}

// Progress reports that done of total steps are finished, if anybody listens.
func Progress(ctx context.Context, done, total int64) {
	if show, ok := ctx.Value(progressKey{}).(func(done, total int64)); ok {
		show(done, total)
	}
}
