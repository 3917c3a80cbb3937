package experiment

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/harness/engines"
	"queens.test/queens.git/internal/harness/results"
	"queens.test/queens.git/internal/run"
)

const maxSamples = 500_000

// CheckSize refuses a plan that has no runs, or more than a report can hold.
func CheckSize(plan results.Plan) error {
	if runs := plan.Samples(); runs < 1 || runs > maxSamples {
		return fmt.Errorf("the comparison has %d runs, repeats included; it must have from 1 to %d", runs, maxSamples)
	}
	return nil
}

// Seeds returns a shuffle seed for each repeat. The first is seed itself, so
// that "encode --shuffle" with any of them writes the formula of that repeat.
func Seeds(seed uint64, repeats int) []uint64 {
	rng := rand.New(rand.NewPCG(seed, 1))
	seeds := []uint64{seed}
	for len(seeds) < repeats {
		seeds = append(seeds, rng.Uint64()>>16) // small enough for any JSON reader
	}
	return seeds
}

// A Comparison is a plan with the means to carry it out.
type Comparison struct {
	Plan    results.Plan
	Open    func(engines.Spec) (compare.Engine, error)
	Folder  *results.Folder // may be nil
	Shard   Shard           // of the problems, so that rivals run on the same machine
	Jobs    int
	Resumed func(stored, of int) // told how many samples need not run
}

// Run returns the samples of the shard, and runs those that are not stored.
func (c Comparison) Run(ctx context.Context) ([]results.Sample, error) {
	var byProblem [][]results.Sample
	var total int64
	planned, shelf := 0, c.Folder.Shelf(c.Plan)
	for problem := range c.Plan.Problems {
		if !c.Shard.holds(problem) {
			continue
		}
		samples, err := shelf.Load(problem)
		if err != nil {
			return nil, err
		}
		byProblem, planned = append(byProblem, samples), planned+len(samples)
		for _, s := range samples {
			if pending(s) {
				total++
			}
		}
	}

	c.Resumed(planned-int(total), planned)

	var done atomic.Int64
	r := runner{Comparison: c, shelf: shelf, slots: make(chan struct{}, c.Jobs), step: func() { run.Progress(ctx, done.Add(1), total) }}
	run.Progress(ctx, 0, total)
	problems, working := errgroup.WithContext(ctx)
	problems.SetLimit(c.Jobs)
	for _, samples := range byProblem {
		if working.Err() == nil {
			problems.Go(func() error { return r.complete(working, samples) })
		}
	}
	if err := problems.Wait(); err != nil {
		return nil, err
	}
	return slices.Concat(byProblem...), ctx.Err()
}
