// Package check puts a solver through a seeded campaign of problems, and
// shrinks the first failure to a small formula.
package check

import (
	"context"
	"time"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/compare"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/harness/engines"
	"queens.test/queens.git/internal/run"
)

// A Campaign is a trial of one engine.
type Campaign struct {
	Engine    engines.Entry
	Reference compare.Engine
	Seed      uint64
	Time      time.Duration // no case starts after it
	Timeout   time.Duration // one call that takes longer is a hang
}

// A Tally is what a campaign checked and found right.
type Tally struct {
	Problems, Boards, Unsatisfiable int64
	Largest                         int   // board size
	GaveUp                          int64 // problems that the solver answered with "unknown"
}

// Conclusive reports whether enough was checked for "no fault" to mean something.
func (t Tally) Conclusive() bool {
	return t.Problems > t.GaveUp && (t.Unsatisfiable > 0 || t.GaveUp == 0)
}

// A Failure is a case on which the engine misbehaves.
type Failure struct {
	Fault      Fault
	Case       Case
	Number     int // of the case that first failed
	Detail     string
	Unfinished bool // time ran out while it was being shrunk

	formula *cnf.Formula // what the solver was given when it failed
	reply   reply
	alone   bool // a new solver fails on formula too, in one call
}

// Run returns the first failure, or nil if time ran out without one.
func (c Campaign) Run(ctx context.Context) (Tally, *Failure, error) {
	var tally Tally
	maxSize := 50
	if !c.Engine.Encodes() { // a textbook search is too slow for more
		maxSize = 10
	}
	start := time.Now()
	defer followClock(ctx, start, c.Time)()
	quiet := run.WithProgress(ctx, func(int64, int64) {})
	for i := 0; time.Since(start) < c.Time; i++ {
		next, err := newCase(quiet, c.Seed, i, maxSize)
		if err != nil {
			return tally, nil, err
		}
		result, failure, err := c.try(quiet, next, c.Timeout, start.Add(c.Time))
		switch {
		case err != nil:
			return tally, nil, err
		case failure != nil:
			failure.Number = i
			return tally, failure, nil
		case result.Verdict == compare.Agree:
			tally.Problems++
			tally.Boards += result.Valid.Count
			tally.Largest = max(tally.Largest, next.Problem.Size())
			if result.Count.Sign() == 0 {
				tally.Unsatisfiable++
			}
		case result.Verdict == compare.Timeout && time.Since(start) < c.Time:
			tally.GaveUp++
		}
	}
	return tally, nil, ctx.Err()
}

// followClock reports the time that has passed as progress, until stop is called.
func followClock(ctx context.Context, start time.Time, total time.Duration) (stop func()) {
	ctx, stop = context.WithCancel(ctx)
	go func() {
		for ticks := time.Tick(50 * time.Millisecond); ctx.Err() == nil; <-ticks {
			run.Progress(ctx, int64(min(time.Since(start), total)), int64(total))
		}
	}()
	return stop
}

// try holds the engine against the native core on one case.
func (c Campaign) try(ctx context.Context, k Case, limit time.Duration, end time.Time) (compare.Result, *Failure, error) {
	encoding, err := k.encoding()
	if err != nil {
		return compare.Result{}, nil, err
	}
	few, err := hasFewSolutions(ctx, k.Problem)
	if err != nil {
		return compare.Result{}, nil, err
	}
	opts := compare.Options{Goal: compare.First, Timeout: limit}
	engine := c.Engine.New(engines.Options{Encoding: encoding, Threads: 1})
	if _, counts := engine.(compare.Counter); counts && few {
		opts.Goal = compare.Count
	} else if few {
		opts.Goal = compare.All
	}
	var program backends.Solver
	var calls *recorder
	if sat, ok := engine.(backends.Engine); ok {
		program = c.Engine.NewSolver()
		solver := program
		if _, lists := solver.(backends.Lister); !lists {
			calls = &recorder{solver: solver, limit: limit, end: end}
			if solver, opts.Timeout = calls, 0; k.Untidy {
				solver = untidy{calls}
			}
		}
		sat.NewSolver = func() backends.Solver { return solver } // no case is split, so one is enough
		engine = sat
	}
	start := time.Now()
	results, err := compare.Run(ctx, k.Problem, opts,
		compare.Contender{Name: engines.Reference, Engine: c.Reference}, compare.Contender{Name: c.Engine.Name, Engine: engine})
	if err != nil {
		return compare.Result{}, nil, err
	}
	if reference := results[0]; reference.Verdict.Fault() {
		return reference, nil, run.Errorf(run.Wrong, "the native core failed on %v: %s", k, reference.Detail)
	}
	result := results[1]
	failure := &Failure{Fault: WrongSet, Case: k, Detail: result.Detail, reply: reply{transcript: transcript(program)}}
	switch {
	case result.Verdict == compare.Timeout && calls == nil && time.Since(start) >= limit:
		failure.Fault = Hang
	case !result.Verdict.Fault():
		return result, nil, nil
	case calls != nil && calls.fault() != "" && (calls.fault() != FalseUnsat || result.Missing.Count > 0):
		failure.Fault, failure.formula, failure.reply = calls.fault(), &calls.Formula, calls.last
	case result.Verdict == compare.Crashed:
		failure.Fault = Crash
	}
	if result.Invalid.Count > 0 {
		failure.Detail += ": " + result.Invalid.Reason
	}
	if failure.formula == nil {
		failure.formula = new(cnf.Formula)
		_, err = encoding.Encode(failure.formula, k.Problem)
	}
	return result, failure, err
}
