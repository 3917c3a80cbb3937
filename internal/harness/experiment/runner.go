package experiment

import (
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"queens.test/queens.git/board"
	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/backtrack"
	"queens.test/queens.git/internal/engines"
	"queens.test/queens.git/internal/harness/encoder"
	"queens.test/queens.git/internal/results"
	"queens.test/queens.git/internal/run/machine"
)

// hopeless says why no engine could reach the goal on p, if that is plain from the start.
func hopeless(p board.Problem, goal compare.Goal) error {
	if err := backtrack.CheckSize(p); err != nil && goal != compare.First {
		return fmt.Errorf("nothing is run, because %w; --goal first compares one solution", err)
	}
	return nil
}

// A runner is a Comparison under way.
type runner struct {
	Comparison
	shelf results.Shelf
	slots chan struct{} // one for each job
	step  func()
}

// complete fills in and settles the samples of one problem.
func (r runner) complete(ctx context.Context, samples []results.Sample) error {
	defer settle(r.Plan, samples)
	if !slices.ContainsFunc(samples, pending) {
		return nil
	}
	p := r.Plan.Problems[samples[0].Problem].Board
	if cause := hopeless(p, r.Plan.Goal); cause != nil {
		return r.skip(samples, cause)
	}
	workshop := &encoder.Workshop{Problem: p, Timeout: r.Plan.Timeout, Memory: r.Plan.Memory}
	defer workshop.Close()
	referee, formulas, err := r.prepare(ctx, workshop, samples)
	if err != nil {
		return err
	}
	runs, ctx := errgroup.WithContext(ctx)
	for i := range samples {
		if s := &samples[i]; pending(*s) {
			r.slots <- struct{}{}
			runs.Go(func() error {
				defer func() { <-r.slots }()
				return r.judge(ctx, referee, workshop, formulas[s.Contender], s)
			})
		}
	}
	return runs.Wait()
}

func (r runner) skip(samples []results.Sample, cause error) error {
	for i := range samples {
		if s := &samples[i]; pending(*s) {
			if err := r.record(s, compare.Result{Verdict: compare.Unsupported, Detail: cause.Error()}); err != nil {
				return err
			}
		}
	}
	return nil
}

// prepare runs the reference and the encoders. Neither the boards nor the
// formulas are stored, so on resuming they run again.
func (r runner) prepare(ctx context.Context, w *encoder.Workshop, samples []results.Sample) (*compare.Referee, map[int]*encoder.Formula, error) {
	r.slots <- struct{}{}
	defer func() { <-r.slots }()
	reference, err := r.contender(samples[0], "")
	if err != nil {
		return nil, nil, err
	}
	// --memory is for the engines. It raises the harness's own allowance, and never lowers it.
	opts := compare.Options{Goal: r.Plan.Goal, Timeout: r.Plan.Timeout, Memory: max(r.Plan.Memory, 1<<30)}
	referee, err := compare.NewReferee(ctx, w.Problem, opts, reference)
	if err == nil && pending(samples[0]) {
		err = r.record(&samples[0], referee.Reference())
	}
	formulas := make(map[int]*encoder.Formula)
	for _, s := range samples {
		if c := r.Plan.Contenders[s.Contender]; err == nil && pending(s) && c.Encoder != nil {
			formulas[s.Contender], err = w.Make(ctx, results.Encoding{Name: c.Encoding, Encoder: c.Encoder})
		}
	}
	return referee, formulas, err
}

// judge runs one sample. The formula is nil for a built-in encoding.
func (r runner) judge(ctx context.Context, referee *compare.Referee, w *encoder.Workshop, formula *encoder.Formula, s *results.Sample) error {
	path := ""
	if formula != nil {
		path, s.Audit, s.EncoderTime, s.Inputs = formula.Path, formula.Audit, formula.Took, formula.Inputs
		if formula.Failed != nil {
			return r.record(s, *formula.Failed)
		}
	}
	contender, err := r.contender(*s, path)
	if err != nil {
		return err
	}
	result, err := referee.Judge(ctx, contender)
	if err == nil && formula != nil {
		result, err = w.Blame(ctx, formula, result)
	}
	if err != nil {
		return err
	}
	return r.record(s, result)
}

func (r runner) contender(s results.Sample, formula string) (compare.Contender, error) {
	spec := engines.Spec{Contender: r.Plan.Contenders[s.Contender], Formula: results.Raw(formula), Threads: r.Plan.Threads, Memory: r.Plan.Memory}
	if len(r.Plan.Seeds) > 0 {
		spec.Seed = &r.Plan.Seeds[s.Repeat]
	}
	engine, err := r.Open(spec)
	return compare.Contender{Name: spec.String(), Engine: engine}, err
}

func (r runner) record(s *results.Sample, result compare.Result) error {
	result.Name = r.Plan.Contenders[s.Contender].String()
	s.Result, s.CPU, s.Jobs = result, machine.CPU(), r.Jobs
	defer r.step()
	return r.shelf.Save(*s)
}
