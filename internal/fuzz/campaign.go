// Package fuzz puts an engine through a seeded campaign of cases with known
// answers, and shrinks each failure into a bundle that replays it.
//
// A family draws a case (package cases), a judge gives it to the engine (package
// judge), and a formula that shows a fault is made smaller (package reduce).
package fuzz

import (
	"context"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/fuzz/cases"
	"queens.test/queens.git/internal/fuzz/judge"
	"queens.test/queens.git/internal/run"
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
	reported map[likeness]bool
	refused  []cases.Oddity

	mu       sync.Mutex
	ceilings []int // by family, the highest level that is still given
}

// Start returns a campaign that has yet to run.
func (t Trial) Start(p Plan) *Campaign {
	c := &Campaign{Trial: t, Plan: p, schedule: t.newSchedule(p.Seed, p.Families), reported: map[likeness]bool{}}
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
	work, stop := followClock(ctx, start, c.Time)
	results := make(chan chan result, lookahead*c.Jobs)
	go c.launch(work, c.next, start.Add(c.Time), results)
	defer func() {
		stop()
		for range results { // until every job has ended
		}
	}()
	for pending := range results {
		r := <-pending
		c.next = r.number + 1
		// Another job may have run a case that one job alone would have been spared.
		if !c.admits(r.slot) {
			continue
		}
		if r.err != nil {
			return nil, r.err
		}
		c.adapt(r.slot, r.outcome)
		if r.refused != "" && !slices.Contains(c.refused, r.refused) {
			c.refused = append(c.refused, r.refused)
		}
		c.tallies[r.family].add(r.level, r.outcome)
		if f := r.failure; f != nil && !c.reported[f.likeness()] {
			c.reported[f.likeness()] = true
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
		if !exists || c.onlyClosedFrom(number) {
			return
		}
		pending := make(chan result, 1)
		results <- pending
		jobs.Go(func() error {
			r := result{slot: s, outcome: outcome{skipped: true}}
			if !over() && c.admits(s) {
				r.outcome, r.err = c.Families[s.family].try(ctx, c.Trial, s)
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

// onlyClosedFrom reports whether no case from that number on can be given to the engine.
func (c *Campaign) onlyClosedFrom(number int) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	open := func(p place) bool { return c.ceilings[p.family] >= 0 }
	return number >= c.schedule.delay+len(c.schedule.opening) && !slices.ContainsFunc(c.schedule.round, open)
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

// followClock reports the time that has passed as progress, until stop is called.
// Work under the new context reports none of its own.
func followClock(ctx context.Context, start time.Time, total time.Duration) (work context.Context, stop func()) {
	ctx, stop = context.WithCancel(ctx)
	go func() {
		for ticks := time.Tick(50 * time.Millisecond); ctx.Err() == nil && total > 0; <-ticks {
			run.Progress(ctx, int64(min(time.Since(start), total)), int64(total))
		}
	}()
	return run.WithProgress(ctx, func(int64, int64) {}), stop
}
