package fuzz

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"queens.test/queens.git/internal/fuzz/fault"
	"queens.test/queens.git/internal/fuzz/judge"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat/program"
)

// Replayed says how the solver did on one stored input.
type Replayed struct {
	Name string `json:"name"`
	// Verdict is Agree, a fault, Setup for an input that cannot be used, or the reason for no conclusion.
	Verdict run.Verdict `json:"-"`
	Detail  string      `json:"detail"` // a whole sentence

	found Found // if there is a fault
	alone bool  // no other input is replayed
}

// Replay gives the solver each stored input under the paths, so many at once.
// A path is a bundle, a formula, a benchmark set, or a folder of those.
func (f *Fuzzer) Replay(ctx context.Context, paths []string, jobs int) (Report, error) {
	inputs := findStored(paths)
	work, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	results := make([]chan Replayed, len(inputs))
	for i := range results {
		results[i] = make(chan Replayed, 1)
	}
	go func() {
		var running errgroup.Group
		running.SetLimit(jobs)
		for i, in := range inputs {
			running.Go(func() error {
				replayed, err := f.replay(work, in)
				if err != nil {
					stop(err)
				}
				results[i] <- replayed
				return nil
			})
		}
	}()

	var replays []Replayed
	var faults []Found
	for _, result := range results {
		replayed := <-result
		if replayed.Verdict == "" { // the replay has been stopped
			continue
		}
		replayed.alone = len(inputs) == 1
		f.display.Replayed(replayed)
		replays = append(replays, replayed)
		if replayed.Verdict.Fault() {
			faults = append(faults, replayed.found)
		}
	}
	if err := context.Cause(work); err != nil {
		if len(faults) == 0 || ctx.Err() != nil {
			return Report{}, err
		}
		f.display.Note("the replay ended early: " + err.Error())
	}
	report := f.newReport(ctx, faults)
	report.Replays, report.Verdict = replays, gravest(replays)
	return report, nil
}

// gravest lets a fault outrank an input that cannot be used, and that a lack of conclusion.
func gravest(replays []Replayed) run.Verdict {
	verdict := run.Agree
	for _, r := range replays {
		switch {
		case r.Verdict.Fault():
			return r.Verdict
		case r.Verdict == run.Setup:
			verdict = run.Setup
		case r.Verdict != run.Agree && verdict == run.Agree:
			verdict = run.Unchecked
		}
	}
	return verdict
}

// replay runs one stored input. Its error is about the solver's command or the machine, and so ends the whole replay.
func (f *Fuzzer) replay(ctx context.Context, in stored) (Replayed, error) {
	if ctx.Err() != nil {
		return Replayed{}, context.Cause(ctx)
	}
	c, err := f.load(ctx, in)
	if err != nil {
		return Replayed{Name: in.path, Verdict: run.Setup, Detail: err.Error()}, nil
	}
	failure, o, err := f.provoke(ctx, c)
	r, name := Replayed{Name: in.path, Verdict: o.Verdict}, f.judge.Engine.Name
	switch {
	case errors.Is(err, judge.ErrWrongExpectation):
		r.Verdict, r.Detail = run.Setup, "the manifest has the wrong answer for "+in.path+": the opposite answer has been proved"
	case err != nil:
		return Replayed{}, err
	case failure != nil:
		r.found = Found{Bundle: f.bundle(failure, folder{dir: in.path})}
		if c.bundle != nil {
			r.found.Dir = in.path
		}
		r.Detail = fmt.Sprintf("Fault in %s: %s%s: %s", name, failure.Kind, r.found.withOptions(), failure.Detail)
	case o.isRefusal():
		r.Verdict, r.Detail = run.Agree, o.Cause
	case o.Verdict != run.Agree:
		r.Detail = "No conclusion: " + f.whyNoConclusion(o) + "."
	case c.bundle != nil && c.bundle.Rate.showedOnce():
		r.Detail = fmt.Sprintf("No fault now: %s answers rightly. The fault may not be gone, because this input has never shown it a second time.", name)
	case c.bundle != nil:
		r.Detail = fmt.Sprintf("The fault is gone: %s answers rightly.", name)
	default:
		r.Detail = fmt.Sprintf("No fault: %s answers rightly.", name)
	}
	return r, nil
}

func (f *Fuzzer) whyNoConclusion(o outcome) string {
	if o.Late {
		return fmt.Sprintf("no answer within %v, but the solver may only be slow; try a longer --timeout", f.judge.Timeout)
	}
	return o.Cause
}

// provoke runs a stored case until it fails, or until it would have if its fault
// were still there. The failure is nil if there is none.
func (f *Fuzzer) provoke(ctx context.Context, c storedCase) (*failure, outcome, error) {
	var b Bundle // it stays empty for a formula
	if c.bundle != nil {
		b = *c.bundle
	}
	choices, missing := f.template.Restore(b.Options)
	j, err := f.judge.With(choices)
	if err != nil {
		return nil, outcome{}, err
	}
	o, err := repeat(b.Rate.runsToShow(7, 300), c.mostRuns, func() (outcome, error) { return c.test(ctx, j) })
	switch {
	case err != nil:
		return nil, o, err
	case o.answers.NoProof > 0:
		o.Outcome = fault.Outcome{Verdict: run.Unchecked, Cause: "the answer is right, but the solver wrote no proof"}
	case o.Verdict.Fault() && o.Findings[0].Refusal && b.Oddity.MayBeRefused():
		o.Outcome, o.oddity = refused(b.Oddity), b.Oddity
	}
	if lack := f.lackToShow(b, o, missing); o.Verdict == run.Agree && lack != "" {
		o.Outcome = fault.Outcome{Verdict: run.Unchecked, Cause: lack}
	}
	if !o.Verdict.Fault() {
		if len(b.Environment) > 0 && !maps.Equal(b.Environment, sanitizerEnvironment()) {
			f.display.Note(fmt.Sprintf("%s was found with %s, which is not set so now", c.about, strings.Join(assignments(b.Environment), " ")))
		}
		return nil, o, nil
	}

	found := o.failures(Origin{Case: c.about}, choices)[0]
	if c.bundle != nil {
		if finding, same := o.Find(b.Symptom); same {
			found.Finding = finding
		}
		found.Origin, found.rate = b.Origin, b.Rate
		if found.Kind != b.Kind {
			found.Oddity = ""
		}
	}
	return found, o, nil
}

// lackToShow says what a replay has lacked to show the fault of a bundle, if anything.
// A right answer then does not mean that the fault is gone.
func (f *Fuzzer) lackToShow(b Bundle, o outcome, missing []program.Option) string {
	switch {
	case b.Program == "" || b.Program != f.programName(): // Another program need have neither its options nor its proofs.
		return ""
	case b.Kind == fault.BadProof && o.answers.Proofs == 0:
		return "the fault is in a proof, and this command has the solver write none; add {proof} to it"
	case len(missing) > 0:
		return fmt.Sprintf("the fault needs %s, which this command does not give to the solver; add it, or a {pick:…} that has it", listOptions(missing))
	}
	return ""
}

// ShrinkOptions say what to shrink, and how.
type ShrinkOptions struct {
	Path string        // a bundle or a formula; "-" is standard input
	Out  string        // the folder for the result; may be empty
	Time time.Duration // zero is no limit
}

// Shrink shrinks the failure of a bundle, or of a user's formula. The report has no fault if the solver is right.
func (f *Fuzzer) Shrink(ctx context.Context, opts ShrinkOptions) (Report, error) {
	c, err := f.load(ctx, stored{path: opts.Path, isBundle: isFolder(opts.Path)})
	if err != nil {
		return Report{}, err
	}
	// The user has seen the solver fail on this formula, so even a refusal is shrunk, and a rare fault is waited for.
	if c.bundle == nil {
		c.oddity, c.mostRuns = "", manyRuns
	}
	failure, o, err := f.provoke(ctx, c)
	switch {
	case err != nil:
		return Report{}, err
	case o.Verdict == run.Agree, o.isRefusal():
		return f.newReport(ctx, nil), nil
	case failure == nil:
		return Report{}, run.Errorf(run.Timeout, "no conclusion: %s", f.whyNoConclusion(o))
	}
	var folder folder
	if c.bundle != nil {
		folder = f.continuedFolder(ctx, failure, opts.Path, opts.Out)
	} else {
		folder = f.newFolder(ctx, opts.Out)
	}
	found := f.shrink(ctx, failure, folder, opts.Time, nil)
	f.display.Found(found)
	return f.newReport(ctx, []Found{found}), nil
}
