package fuzz

import (
	"cmp"
	"context"
	"time"

	"queens.test/queens.git/internal/engines"
	"queens.test/queens.git/internal/fuzz/cases"
	"queens.test/queens.git/internal/fuzz/fault"
	"queens.test/queens.git/internal/fuzz/judge"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat/formula"
	"queens.test/queens.git/internal/sat/program"
)

const (
	// saveEvery bounds the shrinking that is lost if the process is killed.
	saveEvery = time.Second
	// hastySave is how long the right answer is sought for a save that cannot wait.
	hastySave = 100 * time.Millisecond
)

// A shrinker holds the smallest failure so far, and keeps its bundle up to date.
// The failure's input proposes smaller inputs, and [shrinker.fails] tries them.
type shrinker struct {
	*Fuzzer
	best    failure
	shrunk  bool           // best is no longer the original
	limit   time.Duration  // for one call
	skipped cases.Oddities // no candidate may bring in one of these
	folder  folder
	saved   time.Time
	giveUp  context.CancelFunc
}

// shrink makes the failure smaller for at most limit, or for as long as it
// gains if that is zero. It saves the result in the folder, even if ctx ends.
func (f *Fuzzer) shrink(ctx context.Context, original *failure, folder folder, limit time.Duration, skipped cases.Oddities) Found {
	s := &shrinker{Fuzzer: f, best: *original, skipped: skipped, folder: folder}
	var unfinished bool
	err := f.display.Stage(ctx, "shrinking", func(ctx context.Context) error {
		ctx, stop := followClock(ctx, limit)
		defer stop()
		errOriginal := folder.saveOriginal(original)
		_ = s.save(ctx, hastySave) // an error will come again in the last save
		s.measureRate(ctx)
		unfinished = s.reduceWithin(ctx, limit)
		s.measureRate(ctx)
		patience := confirmTime
		if ctx.Err() != nil {
			patience = hastySave
		}
		return cmp.Or(errOriginal, s.save(ctx, patience))
	})
	found := Found{
		Bundle: f.bundle(&s.best, folder), Unfinished: unfinished, ClausesBefore: f.bundle(original, folder).Clauses,
		shrinkFurther: f.command("shrink", nil, folder.dir),
	}
	if err != nil { // the fault stands all the same
		f.display.Note("the bundle could not be saved: " + err.Error())
		return found
	}
	found.Dir = folder.dir
	return found
}

// reduceWithin reports whether the time ran out before the reduction was done.
func (s *shrinker) reduceWithin(ctx context.Context, limit time.Duration) (unfinished bool) {
	limited := ctx
	if limit > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, limit)
		defer cancel()
	}
	work, giveUp := context.WithCancel(limited)
	defer giveUp()
	s.giveUp = giveUp
	switch {
	case s.judge.Stuck():
	case s.best.Kind != fault.Hang:
		// A smaller input can be far harder, and is then not worth the wait.
		s.limit = min(s.judge.Timeout, time.Second+10*s.best.took)
		s.best.input.reduce(work, s)
	case s.judge.Engine.Kind == engines.External: // a hung call in this process cannot be killed
		original := s.best
		s.limit = s.hangLimit(work)
		s.best.input.reduce(work, s)
		if s.shrunk && !s.stillHangs(ctx) {
			s.best = original
		}
	}
	return limited.Err() != nil
}

// hangLimit is the time after which a candidate counts as hung. It is short,
// because each success takes all of it. So it may mistake a slow answer for a hang.
func (s *shrinker) hangLimit(ctx context.Context) time.Duration {
	timeout, start := s.judge.Timeout, time.Now()
	reply, _ := s.judge.Ask(ctx, judge.Question{Formula: formula.New(formula.Clause{1})}, timeout/2)
	if reply.Late { // it hangs on everything
		return timeout / 20
	}
	startUp := time.Since(start)
	return min(timeout, timeout/20+4*startUp)
}

// stillHangs confirms a shrunk hang with the whole time limit.
func (s *shrinker) stillHangs(ctx context.Context) bool {
	j, err := s.judge.With(s.best.choices)
	if err != nil {
		return false
	}
	o, _ := s.best.input.run(ctx, j, j.Timeout) // an error shows no hang
	return o.Late && o.input.shouldBeQuick(ctx, j)
}

// fails reports whether the candidate shows the fault. If so, it is the new best.
func (s *shrinker) fails(ctx context.Context, candidate input) bool {
	return s.failsWith(ctx, candidate, s.best.choices)
}

// failsWith is fails with other options for the solver.
func (s *shrinker) failsWith(ctx context.Context, candidate input, choices program.Choices) bool {
	var o outcome
	var finding fault.Finding
	shown := false
	for i := 0; i < s.best.rate.runsToShow(2, 20) && !shown; i++ {
		o, finding, shown = s.runOnce(ctx, candidate, choices)
	}
	// A fault that has always shown must do so twice, or it would be shrunk into one that seldom does.
	if shown && s.best.rate == nil && s.best.Kind != fault.Hang {
		_, _, shown = s.runOnce(ctx, o.input, choices)
	}
	if shown {
		s.best.choices = choices
		s.keep(ctx, o.input, finding)
	}
	return shown
}

// runOnce runs an input, and looks for the symptom of the best failure.
func (s *shrinker) runOnce(ctx context.Context, in input, choices program.Choices) (o outcome, finding fault.Finding, shown bool) {
	if s.judge.Stuck() {
		s.giveUp()
	}
	j, err := s.judge.With(choices)
	if err != nil || ctx.Err() != nil {
		return o, finding, false
	}
	o, _ = in.run(ctx, j, s.limit) // an error shows no fault
	if s.best.Kind == fault.Hang {
		return o, s.best.Finding, o.Late
	}
	finding, shown = o.Find(s.best.Symptom)
	return o, finding, shown
}

// keep takes a smaller failure. A hang is not saved until it is confirmed.
func (s *shrinker) keep(ctx context.Context, in input, finding fault.Finding) {
	s.best.input, s.best.Finding, s.shrunk = in, finding, true
	if finding.Kind != fault.Hang && time.Since(s.saved) >= saveEvery {
		_ = s.save(ctx, hastySave) // an error will come again in the last save
	}
}

// save writes the bundle. It looks for the right answer for at most patience.
func (s *shrinker) save(ctx context.Context, patience time.Duration) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
	defer cancel()
	err := s.saveBundle(ctx, &s.best, s.folder)
	s.saved = time.Now()
	return err
}

// followClock reports the time that has passed as progress, until stop is called.
func followClock(ctx context.Context, total time.Duration) (work context.Context, stop func()) {
	ctx, stop = context.WithCancel(ctx)
	start := time.Now()
	go func() {
		for total > 0 {
			select {
			case <-ctx.Done():
				return
			case <-time.After(50 * time.Millisecond):
				run.Progress(ctx, int64(time.Since(start)), int64(total))
			}
		}
	}()
	return run.WithoutProgress(ctx), stop
}
