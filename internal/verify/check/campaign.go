// Package check puts an engine through a seeded campaign of cases with known
// answers, and shrinks each failure into a bundle that replays it.
//
// A family draws a case (package cases), a judge gives it to the engine (package
// judge), and a formula that shows a fault is made smaller (package reduce).
package check

import (
	"context"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/verify/check/judge"
)

// A Trial holds an engine against a reference.
type Trial struct {
	*judge.Judge
	Reference compare.Engine
}

// A Plan says which cases a campaign has, and for how long it runs.
type Plan struct {
	Families []Family
	Seed     uint64
	Time     time.Duration // no case starts after it
	Jobs     int           // cases at once
}

// A Campaign is a plan that is being carried out.
type Campaign struct {
	Trial
	Plan

	schedule schedule
	next     int // the first case that is not yet counted
	spent    time.Duration
	tallies  []Tally // by family
	quirks   []string
	symptoms []judge.Symptom

	mu       sync.Mutex
	ceilings []int // by family, the highest level that is still given
}

// Start returns a campaign that has yet to run.
func (t Trial) Start(p Plan) *Campaign {
	c := &Campaign{Trial: t, Plan: p, schedule: t.newSchedule(p.Seed, p.Families)}
	for _, f := range p.Families {
		c.tallies = append(c.tallies, Tally{Family: f.Name, Levels: max(1, len(f.levels))})
		c.ceilings = append(c.ceilings, len(f.levels))
	}
	return c
}

// A result is the outcome of a slot.
type result struct {
	slot
	outcome
	err error
}

// lookahead is how many cases each job may finish beyond one that is still running.
const lookahead = 64

// Next runs until a fault shows that is unlike the earlier ones, and returns it.
// It returns nil when the time is up. Cases are counted in their order, so the
// fault is the same for any number of jobs.
func (c *Campaign) Next(ctx context.Context) (*Failure, error) {
	start := time.Now().Add(-c.spent)
	defer func() { c.spent = time.Since(start) }()
	defer followClock(ctx, start, c.Time)()

	work, stop := context.WithCancel(run.WithProgress(ctx, func(int64, int64) {}))
	results := make(chan chan result, lookahead*c.Jobs)
	go c.launch(work, c.next, start.Add(c.Time), results)
	defer func() {
		stop()
		for range results { // until every job has ended
		}
	}()
	for pending := range results {
		r := <-pending
		if r.err != nil {
			return nil, r.err
		}
		c.next = r.number + 1
		c.tallies[r.family].add(r.level, r.outcome)
		if f := r.failure; f != nil && c.isNew(f) {
			f.Family, f.Seed, f.Number = c.Families[r.family].Name, c.Seed, r.number
			return f, nil
		}
	}
	return nil, context.Cause(ctx)
}

// launch starts the cases from first on, and closes results when all have ended.
func (c *Campaign) launch(ctx context.Context, first int, end time.Time, results chan<- chan result) {
	var jobs errgroup.Group
	jobs.SetLimit(c.Jobs)
	defer close(results)
	defer jobs.Wait()
	over := func() bool { return ctx.Err() != nil || time.Now().After(end) || c.Stuck() }
	for number := first; !over(); number++ {
		s, exists := c.schedule.slot(number)
		if !exists || c.allClosed() {
			return
		}
		pending := make(chan result, 1)
		results <- pending
		jobs.Go(func() error {
			r := result{slot: s, outcome: outcome{skipped: true}}
			if !over() && c.admits(s) {
				r.outcome, r.err = c.Families[s.family].try(ctx, c.Trial, s)
				c.adapt(s, r.outcome)
			}
			pending <- r
			return nil
		})
	}
}

func (c *Campaign) admits(s slot) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return s.level <= c.ceilings[s.family]
}

func (c *Campaign) allClosed() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Max(c.ceilings) < 0
}

// adapt keeps from the engine the levels that it would spend the campaign on.
func (c *Campaign) adapt(s slot, o outcome) {
	c.mu.Lock()
	defer c.mu.Unlock()
	ceiling := &c.ceilings[s.family]
	switch {
	case o.unsupported:
		*ceiling = -1
	case o.ending == judge.TooSlow, o.failure != nil && o.failure.Fault == judge.Hang:
		*ceiling = min(*ceiling, max(0, s.level-1))
	case o.took > c.Timeout/4: // the next level is several times harder
		*ceiling = min(*ceiling, s.level)
	}
}

// isNew reports whether f is unlike each fault so far, and remembers it. Faults
// of a reader differ by their quirk, unless they are the same crash.
func (c *Campaign) isNew(f *Failure) bool {
	bySymptom := f.Quirk == "" || f.Complaint != ""
	if slices.Contains(c.quirks, f.Quirk) || bySymptom && slices.Contains(c.symptoms, f.Symptom) {
		return false
	}
	if f.Quirk != "" {
		c.quirks = append(c.quirks, f.Quirk)
	}
	if bySymptom {
		c.symptoms = append(c.symptoms, f.Symptom)
	}
	return true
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
