package experiment

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"queens.test/queens.git/board"
	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/engines"
	"queens.test/queens.git/internal/harness/encoder"
	"queens.test/queens.git/internal/results"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/native"
)

// hopeless says why no engine could reach the goal on p, if that is plain from the start.
func hopeless(p board.Problem, goal compare.Goal) error {
	if err := native.CheckSize(p); err != nil && goal != compare.First {
		return fmt.Errorf("nothing is run, because %w; --goal first compares one solution", err)
	}
	return nil
}

// A runner is a Comparison under way.
type runner struct {
	Comparison
	store results.SampleStore
	slots chan struct{} // one for each job
	step  func()        // called for each sample that is finished
}

// complete runs the missing samples of one problem, and then settles all their verdicts.
func (r runner) complete(ctx context.Context, samples []results.Sample) error {
	defer settle(r.Plan, samples)
	if !slices.ContainsFunc(samples, pending) {
		return nil
	}
	p := r.Plan.Problems[samples[0].Problem].Board
	if cause := hopeless(p, r.Plan.Goal); cause != nil {
		return r.skip(samples, cause)
	}
	shared := &preparation{encoders: encoder.NewRunner(r.Plan, p)}
	defer shared.encoders.Close()
	if err := r.prepare(ctx, shared, samples); err != nil {
		return err
	}
	runs, ctx := errgroup.WithContext(ctx)
	for i := range samples {
		if s := &samples[i]; pending(*s) {
			r.slots <- struct{}{}
			runs.Go(func() error {
				defer func() { <-r.slots }()
				return r.runSample(ctx, shared, s)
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

// A preparation is what all runs on one problem share.
type preparation struct {
	referee  *compare.Referee
	encoders *encoder.Runner
	formulas map[int]*encoder.Formula // by contender; nil for a built-in encoding
}

// prepare runs the reference and the encoders. Neither the boards nor the
// formulas are stored, so they run again when a study is resumed.
func (r runner) prepare(ctx context.Context, shared *preparation, samples []results.Sample) error {
	r.slots <- struct{}{}
	defer func() { <-r.slots }()
	reference, err := r.contender(samples[0], "")
	if err != nil {
		return err
	}
	// --memory is for the engines. It may raise the room for the reference's boards, and never lowers it.
	opts := compare.Options{Goal: r.Plan.Goal, Timeout: r.Plan.Timeout, Memory: max(r.Plan.Memory, 1<<30), UpToSymmetry: r.Plan.UpToSymmetry}
	run.Unsuspended(func() bool {
		shared.referee, err = compare.NewReferee(ctx, shared.encoders.Problem, opts, reference)
		return err != nil
	})
	if err == nil && pending(samples[0]) {
		err = r.record(&samples[0], shared.referee.Reference())
	}
	if err != nil {
		return err
	}
	shared.formulas = make(map[int]*encoder.Formula)
	for _, s := range samples {
		c := r.Plan.Contenders[s.Contender]
		if !pending(s) || c.Encoder == nil {
			continue
		}
		shared.formulas[s.Contender], err = shared.encoders.Make(ctx, results.Encoding{Name: c.Encoding, Encoder: c.Encoder})
		if err != nil {
			return err
		}
	}
	_, err = r.encoderCode.afterRun()
	return err
}

// runSample runs one contender once, and stores the result.
func (r runner) runSample(ctx context.Context, shared *preparation, s *results.Sample) (err error) {
	formula := shared.formulas[s.Contender]
	if formula != nil {
		s.Audit, s.EncoderTime, s.Formula, s.Warnings = formula.Audit, formula.Took, formula.Sum, formula.Warnings
		if formula.Failed != nil {
			return r.record(s, *formula.Failed)
		}
	}
	var result compare.Result
	run.Unsuspended(func() bool {
		result, err = r.judge(ctx, shared, *s)
		return err != nil || result.Verdict.Fault()
	})
	// A program that is being replaced fails in odd ways, so that is the first thing to tell.
	inputs, errChanged := r.watches[r.Plan.Contenders[s.Contender].Engine].afterRun()
	if err := cmp.Or(errChanged, err); err != nil {
		return err
	}
	s.Inputs = inputs
	return r.record(s, result)
}

func (r runner) judge(ctx context.Context, shared *preparation, s results.Sample) (compare.Result, error) {
	formula, path := shared.formulas[s.Contender], ""
	if formula != nil {
		path = formula.Path
	}
	contender, err := r.contender(s, path)
	if err != nil {
		return compare.Result{}, err
	}
	result, err := shared.referee.Judge(ctx, contender)
	if err != nil || formula == nil {
		return result, err
	}
	return shared.encoders.Blame(ctx, formula, result)
}

func (r runner) contender(s results.Sample, formula string) (compare.Contender, error) {
	spec := engines.Spec{Contender: r.Plan.Contenders[s.Contender], Formula: results.Raw(formula)}
	spec.Threads, spec.Memory, spec.Proofs = r.Plan.Threads, r.Plan.Memory, r.Plan.Proofs
	if len(r.Plan.Seeds) > 0 {
		spec.Seed = &r.Plan.Seeds[s.Repeat]
	}
	engine, err := r.Open(spec)
	return compare.Contender{Name: spec.String(), Engine: engine}, err
}

func (r runner) record(s *results.Sample, result compare.Result) error {
	result.Name = r.Plan.Contenders[s.Contender].String()
	s.Result, s.CPU, s.Jobs = result, results.CPU(), r.Jobs
	defer r.step()
	return r.store.Save(*s)
}
