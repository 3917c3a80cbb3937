package experiment

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"queens.test/queens.git/board"
	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/backtrack"
	"queens.test/queens.git/internal/harness/engines"
	"queens.test/queens.git/internal/harness/machine"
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

type runner struct {
	Comparison
	slots chan struct{} // one for each job
	step  func()
	shelf results.Shelf
}

// complete fills in and settles the samples of one problem.
func (r runner) complete(ctx context.Context, samples []results.Sample) error {
	defer settle(samples)
	if !slices.ContainsFunc(samples, pending) {
		return nil
	}
	if cause := Hopeless(r.Plan.Problems[samples[0].Problem].Board, r.Plan.Goal); cause != nil {
		return r.skip(samples, cause)
	}
	// The reference's boards are not stored, so on resuming it runs again.
	referee, err := r.referee(ctx, samples[0])
	if err == nil && pending(samples[0]) {
		err = r.record(&samples[0], referee.Reference())
	}
	if err != nil {
		return err
	}
	runs, ctx := errgroup.WithContext(ctx)
	for i := 1; i < len(samples); i++ {
		if !pending(samples[i]) {
			continue
		}
		r.slots <- struct{}{}
		runs.Go(func() error {
			defer func() { <-r.slots }()
			return r.judge(ctx, referee, &samples[i])
		})
	}
	return runs.Wait()
}

// Hopeless says why no engine could reach the goal on p, if that is plain from the start.
func Hopeless(p board.Problem, goal compare.Goal) error {
	if err := backtrack.CheckSize(p); err != nil && goal != compare.First {
		return fmt.Errorf("nothing is run, because %w; --goal first compares one solution", err)
	}
	return nil
}

func (r runner) skip(samples []results.Sample, cause error) error {
	for i := range samples {
		if s := &samples[i]; pending(*s) {
			if err := r.record(s, compare.Result{Name: r.Plan.Contenders[s.Contender].String(), Verdict: compare.Unsupported, Detail: cause.Error()}); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r runner) referee(ctx context.Context, s results.Sample) (*compare.Referee, error) {
	reference, err := r.contender(s)
	if err != nil {
		return nil, err
	}
	r.slots <- struct{}{}
	defer func() { <-r.slots }()
	// --memory is for the engines. It raises the harness's own allowance, and never lowers it.
	opts := compare.Options{Goal: r.Plan.Goal, Timeout: r.Plan.Timeout, Memory: max(r.Plan.Memory, 1<<30)}
	return compare.NewReferee(ctx, r.Plan.Problems[s.Problem].Board, opts, reference)
}

func (r runner) judge(ctx context.Context, referee *compare.Referee, s *results.Sample) error {
	contender, err := r.contender(*s)
	if err != nil {
		return err
	}
	result, err := referee.Judge(ctx, contender)
	if err != nil {
		return err
	}
	return r.record(s, result)
}

func (r runner) contender(s results.Sample) (compare.Contender, error) {
	spec := engines.Spec{Contender: r.Plan.Contenders[s.Contender], Threads: r.Plan.Threads, Memory: r.Plan.Memory}
	if len(r.Plan.Seeds) > 0 {
		spec.Seed = &r.Plan.Seeds[s.Repeat]
	}
	engine, err := r.Open(spec)
	return compare.Contender{Name: spec.String(), Engine: engine}, err
}

func (r runner) record(s *results.Sample, result compare.Result) error {
	s.Result, s.CPU, s.Jobs = result, machine.CPU(), r.Jobs
	defer r.step()
	return r.shelf.Save(*s)
}
