package fuzz

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"queens.test/queens.git/internal/fuzz/cases"
	"queens.test/queens.git/internal/fuzz/fault"
	"queens.test/queens.git/internal/fuzz/judge"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat/program"
)

// A campaign runs the cases of a schedule. Several may run at once, but they
// are counted in their order, so the result is the same for any number of jobs.
type campaign struct {
	*Fuzzer
	Options
	families []Family
	skipped  cases.Oddities
	schedule schedule

	next     int // the number of the first case that is not yet counted
	spent    time.Duration
	tallies  []Tally // by family
	seen     map[identity]bool
	waiting  []*failure // new faults that have yet to be handed out
	refusals []string   // what the solver has refused, as it may

	mu       sync.Mutex
	ceilings []int // by family, the highest level that the solver is still given
}

// closed is the ceiling of a family that the solver cannot take at all.
const closed = -1

func (f *Fuzzer) newCampaign(opts Options) (*campaign, error) {
	families, err := chooseFamilies(f.judge, opts)
	if err != nil {
		return nil, err
	}
	c := &campaign{
		Fuzzer: f, Options: opts, families: families, skipped: cases.OdditiesNamed(opts.Skip),
		schedule: newSchedule(opts.Seed.number(), families, f.judge.Counts()), seen: map[identity]bool{},
	}
	for _, family := range families {
		c.tallies = append(c.tallies, Tally{Family: family.Name, Levels: max(1, len(family.levels))})
		c.ceilings = append(c.ceilings, len(family.levels))
	}
	return c, nil
}

// nextFault runs until a fault shows that is unlike the earlier ones, and
// returns it. It returns nil when the campaign is over.
func (c *campaign) nextFault(ctx context.Context) (*failure, error) {
	if len(c.waiting) == 0 {
		if err := c.runUntilFault(ctx); err != nil {
			return nil, err
		}
	}
	if len(c.waiting) == 0 {
		return nil, nil
	}
	next := c.waiting[0]
	c.waiting = c.waiting[1:]
	return next, nil
}

// A result is what became of one slot of the schedule.
type result struct {
	slot
	outcome
	origin  Origin
	choices program.Choices
	err     error
}

// lookahead is how many cases each job may finish beyond one that is still running.
const lookahead = 64

func (c *campaign) runUntilFault(ctx context.Context) error {
	start := time.Now().Add(-c.spent) // the time for shrinking does not count
	defer func() { c.spent = time.Since(start) }()
	work, stop := context.WithCancel(run.WithoutProgress(ctx))
	results := make(chan chan result, lookahead*c.Jobs)
	go c.launch(work, c.next, start, results)
	defer func() {
		stop()
		for range results { // this waits until every job has ended
		}
	}()
	for pending := range results {
		if err := c.count(<-pending); err != nil {
			return err
		}
		if len(c.waiting) > 0 {
			return nil
		}
		if c.Cases > 0 {
			run.Progress(ctx, int64(c.next), int64(c.Cases))
		} else {
			run.Progress(ctx, int64(time.Since(start)), int64(c.Time))
		}
	}
	return context.Cause(ctx)
}

// launch starts the cases from first on. For each it sends a channel that will
// get the result. It closes results when all have ended.
func (c *campaign) launch(ctx context.Context, first int, start time.Time, results chan<- chan result) {
	var jobs errgroup.Group
	jobs.SetLimit(c.Jobs)
	defer close(results)
	defer jobs.Wait()
	over := func() bool {
		outOfTime := c.Time > 0 && time.Since(start) > c.Time
		return ctx.Err() != nil || outOfTime || c.judge.Stuck()
	}
	for number := first; !over() && c.hasCase(number); number++ {
		s, _ := c.schedule.slot(number)
		pending := make(chan result, 1)
		results <- pending
		jobs.Go(func() error {
			r := result{slot: s}
			if over() { // it has waited for a free job
				r.err = errOver
			} else if c.admits(s) {
				r = c.runCase(ctx, s)
			}
			pending <- r
			return nil
		})
	}
}

var errOver = errors.New("the campaign is over")

// hasCase reports whether the campaign has a case from that number on that the solver can be given.
func (c *campaign) hasCase(number int) bool {
	if c.Cases > 0 && number >= c.Cases {
		return false
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	isOpen := func(p place) bool { return c.ceilings[p.family] != closed }
	return number < c.schedule.delay+len(c.schedule.opening) || slices.ContainsFunc(c.schedule.round, isOpen)
}

func (c *campaign) runCase(ctx context.Context, s slot) (r result) {
	r.slot, r.choices = s, c.template.Draw(s.optionsRNG)
	family := c.families[s.family]
	drawn, err := family.draw(ctx, c.draw(s, c.skipped))
	if err != nil || drawn.input == nil {
		r.err = err
		return r
	}
	r.origin = Origin{Seed: c.Seed, Number: s.number, Family: family.Name, Case: drawn.about, Board: drawn.board}
	j, err := c.judge.With(r.choices)
	if err == nil {
		r.outcome, err = drawn.test(ctx, j)
	}
	switch options := c.template.Options(r.choices); {
	case errors.Is(err, judge.ErrWrongExpectation):
		r.err = run.Errorf(run.Wrong, "queens itself has the wrong answer to a case (%s); the solver is not to blame", drawn.about)
	case err != nil && len(options) > 0:
		r.err = fmt.Errorf("with %s: %w", listOptions(options), err)
	default:
		r.err = err
	}
	return r
}

// count takes in the result of the next case.
func (c *campaign) count(r result) error {
	if r.err == errOver {
		return nil
	}
	c.next = r.number + 1
	// Another job may have run a case that one job alone would have left out.
	if !c.admits(r.slot) {
		return nil
	}
	if r.err != nil {
		return r.err
	}
	c.adapt(r.slot, r.outcome)
	c.tallies[r.family].add(r.level, r.outcome)
	if r.isRefusal() && !slices.Contains(c.refusals, r.Cause) {
		c.refusals = append(c.refusals, r.Cause)
	}
	for _, f := range r.failures(r.origin, r.choices) {
		if !c.seen[f.identity()] {
			c.seen[f.identity()] = true
			c.waiting = append(c.waiting, f)
		}
	}
	return nil
}

func (c *campaign) admits(s slot) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return s.level <= c.ceilings[s.family]
}

// adapt keeps from a slow solver the levels on which it would spend the whole campaign.
func (c *campaign) adapt(s slot, o outcome) {
	c.mu.Lock()
	defer c.mu.Unlock()
	ceiling := &c.ceilings[s.family]
	_, hung := o.Find(fault.Symptom{Kind: fault.Hang})
	switch {
	case o.Verdict == run.Unsupported && !o.isRefusal():
		*ceiling = closed
	case c.Cases > 0: // the cases must be the same on every machine
	case o.Late, hung:
		*ceiling = min(*ceiling, max(0, s.level-1))
	case o.took > c.judge.Timeout/4: // the next level is several times harder
		*ceiling = min(*ceiling, s.level)
	}
}
