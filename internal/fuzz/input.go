package fuzz

import (
	"context"
	"slices"
	"time"

	"queens.test/queens.git/internal/fuzz/cases"
	"queens.test/queens.git/internal/fuzz/fault"
	"queens.test/queens.git/internal/fuzz/judge"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat/program"
)

// An input is what one case gives to the solver: a formula, a problem to list,
// or a trace of incremental calls. All else in this package treats them alike.
type input interface {
	// run gives the input to the solver once, with that limit for each call.
	run(ctx context.Context, j *judge.Judge, limit time.Duration) (outcome, error)
	// shouldBeQuick reports whether slowness is no excuse for passing the time limit.
	shouldBeQuick(ctx context.Context, j *judge.Judge) bool
	// reduce offers ever smaller inputs to the shrinker.
	reduce(ctx context.Context, s *shrinker)

	// originalFiles are what a bundle keeps of the input that first failed.
	originalFiles() bundleFiles
	// smallFiles are what it keeps of the shrunk input.
	smallFiles(ctx context.Context, j *judge.Judge, f fault.Finding) bundleFiles
	// describe fills in what the bundle in dir says of the shrunk input.
	describe(j *judge.Judge, b *Bundle, dir string)
}

// An outcome says how the solver did on one input. The zero outcome is that of a case that was left out.
type outcome struct {
	fault.Outcome
	input       input // as it was run, with the solver's replies
	took        time.Duration
	satisfiable bool         // in truth, which matters if the solver gave no answer
	answers     Answers      // they count only if the verdict is Agree
	oddity      cases.Oddity // without which the solver is right
}

// try runs an input with the whole time limit, and decides whether passing the
// limit is a hang. A hang must show twice, because a suspended process passes any limit once.
func try(ctx context.Context, j *judge.Judge, in input) (outcome, error) {
	o, err := in.run(ctx, j, j.Timeout)
	if err != nil || !o.Late {
		return o, err
	}
	if !o.input.shouldBeQuick(ctx, j) {
		return o, context.Cause(ctx)
	}
	if !j.Stuck() {
		o, err = o.input.run(ctx, j, secondLimit(j.Timeout, o.took))
	}
	if o.Late {
		o.Outcome = fault.Of(hang(j.Timeout))
	}
	return o, err
}

func hang(timeout time.Duration) fault.Finding {
	return fault.New(fault.Hang, "no answer within %v, on an input that should take a moment", timeout)
}

// secondLimit makes up for a busy machine, on which a solver that was at work
// has had only a part of the time. One that was asleep has used next to none.
func secondLimit(timeout, used time.Duration) time.Duration {
	const asleep, mostStretch = 30, 5
	if used <= timeout/asleep {
		return timeout
	}
	stretch := float64(timeout) / float64(used)
	return time.Duration(float64(timeout) * min(mostStretch, max(1, stretch)))
}

// A testCase is an input with its story.
type testCase struct {
	input input
	about string       // for the headline of a fault
	board *cases.Board // the N-Queens problem behind it, if there is one

	// If the input has an oddity, the control is the same input without it.
	oddity  cases.Oddity
	control input
}

// test tries a case. After a fault it tries the control, to see whether the
// oddity is to blame. If the solver has only refused a file that it need not
// take, the verdict is Unsupported.
func (c testCase) test(ctx context.Context, j *judge.Judge) (outcome, error) {
	o, err := try(ctx, j, c.input)
	if err != nil || !o.Verdict.Fault() || c.oddity == "" || j.Stuck() {
		return o, err
	}
	control, err := try(ctx, j, c.control)
	_, controlHasIt := control.Find(o.Findings[0].Symptom)
	switch {
	case err != nil, control.Verdict != run.Agree && !control.Verdict.Fault():
		return o, nil // the fault stands, though its cause stays open
	case controlHasIt && len(control.Findings) < len(o.Findings):
		return o, nil // the oddity brings a fault of its own, which must not be lost
	case control.Verdict.Fault():
		return control, nil // it is the plainer evidence
	}
	o.oddity = c.oddity
	if o.Findings[0].Refusal && c.oddity.MayBeRefused() {
		o.Outcome = refused(c.oddity)
	}
	return o, nil
}

func refused(o cases.Oddity) fault.Outcome {
	cause := "It refuses a file with " + string(o) + ". That is no fault, since the SAT Competition's format has no such files."
	return fault.Outcome{Verdict: run.Unsupported, Cause: cause}
}

// A failure is a fault, with the smallest input so far that shows it.
type failure struct {
	fault.Finding
	Origin
	input   input
	took    time.Duration
	choices program.Choices // for the {pick:…} and {seed} of the solver's command
	rate    *Rate           // nil unless the fault shows only sometimes
}

// An Origin says where a fault first showed.
type Origin struct {
	Seed   Seed         `json:"seed,omitempty"`
	Number int          `json:"case_number"`
	Family string       `json:"family,omitempty"` // empty for a user's file
	Case   string       `json:"case,omitempty"`
	Board  *cases.Board `json:"original,omitempty"`
	Oddity cases.Oddity `json:"reader,omitempty"` // without which the solver is right
}

// failures returns one for each finding.
func (o outcome) failures(origin Origin, choices program.Choices) (failures []*failure) {
	origin.Oddity = o.oddity
	for _, finding := range o.Findings {
		failures = append(failures, &failure{Finding: finding, Origin: origin, input: o.input, took: o.took, choices: slices.Clone(choices)})
	}
	return failures
}

// An identity is shared by the failures that count as one fault.
type identity struct {
	oddity  cases.Oddity
	symptom fault.Symptom
}

// identity goes by the oddity if one is to blame, since a misread file can end in any
// symptom. A sanitizer knows better, because it names the place.
func (f *failure) identity() identity {
	if f.Oddity != "" && f.Kind != fault.Sanitizer {
		return identity{oddity: f.Oddity}
	}
	return identity{symptom: f.Symptom}
}
