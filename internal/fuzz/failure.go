package fuzz

import (
	"context"
	"time"

	"queens.test/queens.git/internal/fuzz/cases"
	"queens.test/queens.git/internal/fuzz/judge"
)

// A Failure is a fault, with the smallest input so far that shows it.
type Failure struct {
	judge.Finding
	Origin
	evidence evidence
	rate     *Rate // nil unless the fault shows only sometimes
}

// An Origin says where a fault first showed.
type Origin struct {
	Seed   uint64       `json:"seed,string"`
	Number int          `json:"case_number"`
	Family string       `json:"family,omitempty"` // none for a user's file
	Case   string       `json:"case,omitempty"`
	Board  *cases.Board `json:"original,omitempty"`
	// Quirk is set for a fault of the engine's reader: what the formula has, without which it is answered rightly.
	Quirk cases.Oddity `json:"reader,omitempty"`
}

// excused reports whether f is only the clean refusal of a file that no solver has to take.
func (f *Failure) excused() bool { return f.Refusal && f.Quirk.MayBeRefused() }

// A likeness is shared by the failures that count as one fault.
type likeness struct {
	quirk   cases.Oddity
	symptom judge.Symptom
}

func (f *Failure) likeness() likeness {
	if f.Quirk != "" {
		return likeness{quirk: f.Quirk}
	}
	return likeness{symptom: f.Symptom}
}

// Evidence is an input that shows a fault: a formula, a problem to list, or a trace of calls.
type evidence interface {
	// try returns the failure that the engine shows on it now, or nil if it is right.
	try(context.Context, Trial) (*Failure, error)
	// shrink passes ever smaller failures with the symptom of s.best to s.keep.
	shrink(context.Context, *shrinker)
	// saveOriginal and saveSmall write the files of a bundle.
	saveOriginal(dir string) error
	saveSmall(ctx context.Context, t Trial, dir string) error
	// describe fills in what a bundle says of it.
	describe(b *Bundle, dir string)
}

// A Rate is how often a fault showed on the same input.
type Rate struct {
	Shown int `json:"shown"`
	Runs  int `json:"runs"`
}

// runsFor returns the runs in which the fault is expected to show so many times.
func (r *Rate) runsFor(times, most int) int {
	if r == nil {
		return 1
	}
	return min(most, 1+times*r.Runs/max(1, r.Shown))
}

// A rate is measured on a few runs, and on more if any of those is right.
const (
	fewRuns, manyRuns = 10, 40
	measuringTime     = 3 * time.Second
)

// measure sets the rate of f, which counts as one run that showed the fault.
func (t Trial) measure(ctx context.Context, f *Failure) {
	if f.Fault == judge.Hang || t.Stuck() { // each run takes the whole limit, and it has shown twice
		return
	}
	rate := Rate{Shown: 1, Runs: 1}
	enough := func() bool {
		return rate.Runs >= manyRuns || rate.Runs >= fewRuns && rate.Shown == rate.Runs && f.rate == nil
	}
	for start := time.Now(); !enough() && time.Since(start) < measuringTime; rate.Runs++ {
		again, err := f.evidence.try(ctx, t)
		if err != nil {
			return
		}
		if again != nil {
			rate.Shown++
		}
	}
	if rate.Shown < rate.Runs {
		f.rate, f.Quirk = &rate, "" // the control may have passed by luck
	} else if rate.Runs >= manyRuns {
		f.rate = nil
	}
}

// insist returns the first failure of least tries, and of up to most while they
// are quick: a fault may show only sometimes without being known for that.
func insist(least, most int, try func() (*Failure, error)) (f *Failure, err error) {
	start := time.Now()
	for i := 0; f == nil && err == nil && (i < least || i < most && time.Since(start) < measuringTime); i++ {
		f, err = try()
	}
	return f, err
}
