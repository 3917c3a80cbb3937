package fuzz

import (
	"context"
	"time"

	"queens.test/queens.git/internal/fuzz/fault"
	"queens.test/queens.git/internal/run"
)

// A Rate says how often a fault showed on the same input.
type Rate struct {
	Shown int `json:"shown"`
	Runs  int `json:"runs"`
}

// runsToShow returns the runs in which the fault is expected to show so many
// times, but no more than most. A fault without a rate shows in its first run.
func (r *Rate) runsToShow(times, most int) int {
	if r == nil {
		return 1
	}
	return min(most, 1+times*r.Runs/max(1, r.Shown))
}

// showedOnce reports whether no repetition has shown the fault. Its cause may then lie in earlier cases.
func (r *Rate) showedOnce() bool { return r != nil && r.Shown == 1 }

// A rate is measured on a few runs, and on many if any of those is right.
const (
	fewRuns, manyRuns = 10, 40
	repeatingTime     = 3 * time.Second
)

// measureRate runs the best input again, to see whether its fault always shows.
func (s *shrinker) measureRate(ctx context.Context) {
	best := &s.best
	j, err := s.judge.With(best.choices)
	if err != nil || best.Kind == fault.Hang || s.judge.Stuck() { // a hang has shown twice, and each run takes the whole limit
		return
	}
	rate := Rate{Shown: 1, Runs: 1}
	enough := func() bool {
		steady := rate.Shown == rate.Runs && best.rate == nil
		return rate.Runs >= manyRuns || rate.Runs >= fewRuns && steady
	}
	for start := time.Now(); !enough() && time.Since(start) < repeatingTime; rate.Runs++ {
		o, err := best.input.run(ctx, j, j.Timeout)
		if err != nil {
			return
		}
		if o.Verdict.Fault() {
			rate.Shown++
		}
	}
	switch {
	case rate.Shown < rate.Runs:
		best.rate = &rate
		best.Oddity = "" // the control may have passed by luck
	case rate.Runs >= manyRuns:
		best.rate = nil
	}
}

// repeat calls try until it gives anything but a right answer: least times, and
// up to most times while that is quick. A fault may show only sometimes without being known for that.
func repeat(least, most int, try func() (outcome, error)) (outcome, error) {
	start := time.Now()
	for runs := 1; ; runs++ {
		o, err := try()
		again := runs < least || runs < most && time.Since(start) < repeatingTime
		if err != nil || o.Verdict != run.Agree || !again {
			return o, err
		}
	}
}
