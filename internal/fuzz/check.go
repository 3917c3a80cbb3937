package fuzz

import (
	"cmp"
	"context"
	"time"
)

// Options say which cases a campaign has, when it ends, and what becomes of a fault.
type Options struct {
	Families []string // only these, if there are any
	Skip     []string // the names of families and oddities to leave out
	Seed     Seed

	// No case starts after Time, and there are at most so many Cases. Zero is no limit.
	// With a number of Cases, which cases are run does not depend on the solver's speed.
	Time  time.Duration
	Cases int
	Jobs  int // cases at once

	KeepGoing bool   // after a fault
	Out       string // the folder for a bundle; empty for queens-failure-N
}

// leastShrinkTime is how long a fault is shrunk, unless a quarter of the campaign's time is more.
const leastShrinkTime = 10 * time.Second

// Check runs a campaign. It shrinks and saves each new fault as it is found.
func (f *Fuzzer) Check(ctx context.Context, opts Options) (Report, error) {
	c, err := f.newCampaign(opts)
	if err != nil {
		return Report{}, err
	}
	var faults []Found
	for len(faults) == 0 || opts.KeepGoing {
		var next *failure
		err = f.display.Stage(ctx, "checking", func(ctx context.Context) (err error) {
			next, err = c.nextFault(ctx)
			return err
		})
		if next == nil {
			break
		}
		found := f.shrink(ctx, next, f.newFolder(ctx, opts.Out), max(leastShrinkTime, opts.Time/4), c.skipped)
		found.advice = c.advice(found.Origin)
		f.display.Found(found)
		faults = append(faults, found)
	}
	switch {
	case ctx.Err() != nil:
		return Report{}, context.Cause(ctx)
	case err != nil && len(faults) == 0:
		return Report{}, err
	case err != nil:
		f.display.Note("the campaign ended early: " + err.Error())
	}
	return c.report(ctx, faults), nil
}

// advice says how to get past a fault that will not be mended soon.
func (c *campaign) advice(o Origin) string {
	skip := "--skip " + cmp.Or(o.Oddity.Name(), o.Family) + " to leave out such cases"
	if c.KeepGoing {
		return "add " + skip
	}
	return "add --keep-going to look for other faults, or " + skip
}
