package experiment

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/engines"
	"queens.test/queens.git/internal/results"
	"queens.test/queens.git/internal/run"
)

// A Comparison is a plan with the means to carry it out. [Request.Plan] makes one.
type Comparison struct {
	Plan   results.Plan
	Origin results.Origin
	Open   func(engines.Spec) (compare.Engine, error)
	Folder *results.Folder // may be nil
	Shard  Shard           // of the problems, so that rivals run on the same machine
	Jobs   int
	Note   func(string) // told what the user should know before the wait

	watches     map[string]*watch // by the name of the engine
	encoderCode *watch
}

// Manifest returns what a results folder says of the comparison.
func (c Comparison) Manifest() results.Manifest {
	return results.Manifest{Origin: c.Origin, Compare: &c.Plan}
}

// Run returns the shard's part of the experiment, and runs the samples that are not stored.
func (c Comparison) Run(ctx context.Context) (results.Experiment, error) {
	e := results.Experiment{Plan: c.Plan, Origin: c.Origin}
	if c.Folder != nil && c.Folder.Compare.Samples() == c.Plan.Samples() {
		e.Origin = c.Folder.Origin // so that a resumed study reads as "report" shows it
	}
	store := c.Folder.SampleStore(c.Plan)
	for problem := range c.Plan.Problems {
		if !c.Shard.holds(problem) {
			continue
		}
		samples, err := store.Load(problem)
		if err != nil {
			return e, err
		}
		e.Samples = append(e.Samples, samples...)
	}
	for _, s := range e.Samples {
		if !pending(s) {
			e.Reused++
		}
	}
	c.announce(e)

	var done atomic.Int64
	total := int64(len(e.Samples) - e.Reused)
	r := runner{Comparison: c, store: store, slots: make(chan struct{}, c.Jobs)}
	r.step = func() { run.Progress(ctx, done.Add(1), total) }
	problems, working := errgroup.WithContext(ctx)
	problems.SetLimit(c.Jobs)
	for samples := range slices.Chunk(e.Samples, c.Plan.Repeat*len(c.Plan.Contenders)) {
		if working.Err() == nil {
			problems.Go(func() error { return r.complete(working, samples) })
		}
	}
	if err := problems.Wait(); err != nil {
		// Other shards may be running those contenders, so a shard withdraws none.
		if run.Of(err).Verdict == run.Setup && c.Folder != nil && c.Shard == (Shard{}) {
			err = errors.Join(err, c.Folder.Withdraw())
		}
		return e, keepFault(e.Plan, e.Samples, err)
	}
	return e, ctx.Err()
}

func (c Comparison) announce(e results.Experiment) {
	if c.Jobs > 1 {
		c.Note(fmt.Sprintf("%d runs share the machine at once, so timings suffer", c.Jobs))
	}
	noteResumed(c.Note, e.Reused, len(e.Samples), "samples")
	for _, p := range c.Plan.Problems {
		if cause := hopeless(p.Board, c.Plan.Goal); cause != nil {
			c.Note(fmt.Sprintf("on problem %s %v", p.Name, cause))
			return
		}
	}
}

func noteResumed(note func(string), stored, of int, noun string) {
	if stored > 0 {
		note(fmt.Sprintf("%d of %d %s are stored already, and are not run again", stored, of, noun))
	}
}
