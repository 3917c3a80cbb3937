// Package judge gives one formula to an engine, and says what is wrong with the reply.
package judge

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/internal/engines"
	"queens.test/queens.git/internal/fuzz/formula"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat"
)

// A Role is what an engine is asked for.
type Role uint8

// The roles.
const (
	Backtracker Role = iota // it takes no formulas
	Solver
	Lister
	Counter
)

// A Judge tries one engine. It is safe for concurrent use.
type Judge struct {
	Engine   engines.Entry
	Timeout  time.Duration
	Role     Role
	Projects bool // a count or a list can be projected
	Restarts bool // each call starts a program afresh

	stuck     atomic.Bool
	measuring sync.Mutex
	pace      *pace
}

// New returns the judge of an engine that has timeout for each call.
func New(engine engines.Entry, timeout time.Duration) *Judge {
	j := &Judge{Engine: engine, Timeout: timeout}
	switch {
	case engine.Counter != nil:
		j.Role, j.Projects = Counter, engine.Counter.Projects()
	case engine.NewSolver != nil:
		solver := engine.NewSolver()
		defer sat.Close(solver)
		j.Role = Solver
		_, j.Restarts = solver.(sat.Program)
		if lister, ok := solver.(backends.Lister); ok {
			j.Role, j.Projects = Lister, lister.Projects()
		}
	}
	return j
}

// Counts reports whether the engine's answer is a number of models.
func (j *Judge) Counts() bool { return j.Role == Counter || j.Role == Lister }

// Stuck reports that a call in this process could not be stopped. It would disturb any other.
func (j *Judge) Stuck() bool { return j.stuck.Load() }

// An Ending is how a call ended.
type Ending uint8

// The endings.
const (
	Answered Ending = iota
	Failed          // in a way that needs no truth to see
	GaveUp          // it said "unknown", or ran out of memory
	TooSlow         // it passed the time limit
)

// A Reply is the outcome of one call.
type Reply struct {
	Ending     Ending
	Answer              // if it answered
	Finding    *Finding // if it failed
	Transcript string
	Proof      []byte
	NoProof    bool          // it should have written one, and wrote nothing
	Took       time.Duration // in processor time, where that is known
}

// Call gives f to a new instance of the engine, for at most limit. It checks
// a model or a proof, but not a bare answer. The error is never the engine's fault.
func (j *Judge) Call(ctx context.Context, f formula.Formula, limit time.Duration) (Reply, error) {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	var last atomic.Pointer[Reply]
	start := time.Now()
	_, err := run.Await(limited, j.Timeout, func() (struct{}, error) {
		reply := new(Reply)
		defer last.Store(reply)
		return struct{}{}, j.call(limited, f, reply)
	})
	if ctx.Err() != nil {
		return Reply{}, context.Cause(ctx)
	}
	reply := last.Load()
	if reply == nil {
		j.stuck.Store(true)
		return Reply{Ending: TooSlow, Took: limit}, nil
	}
	if reply.Took == 0 {
		reply.Took = time.Since(start)
	}
	if err == nil {
		err = reply.verify(ctx, f)
		return *reply, err
	}
	switch e := run.Of(err); {
	case e.Verdict == run.Timeout && errors.Is(limited.Err(), context.DeadlineExceeded):
		reply.Ending = TooSlow
	case e.Verdict == run.Timeout, e.Verdict == run.OutOfMemory:
		reply.Ending = GaveUp
	case e.Verdict.Fault():
		reply.fail(failed(e, reply.Transcript))
	default:
		return Reply{}, err
	}
	return *reply, nil
}

func (r *Reply) fail(f *Finding) { r.Ending, r.Finding = Failed, f }
