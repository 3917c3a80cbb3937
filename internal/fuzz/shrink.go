package fuzz

import (
	"cmp"
	"context"
	"time"
)

const (
	// saveEvery bounds the shrinking that is lost if the process is killed.
	saveEvery = time.Second
	// hastySave is how long the right answer is sought for a save that cannot wait.
	hastySave = 100 * time.Millisecond
)

// A shrinker holds the smallest failure so far, and keeps its folder up to date.
type shrinker struct {
	Trial
	best   Failure
	end    time.Time // zero if there is none
	folder Folder
	saved  time.Time
}

// Shrink makes f smaller for at most limit, or for as long as it gains if that
// is zero, and keeps the result in folder. It does so too if ctx ends. The error
// is that of saving, and the finding stands in spite of it.
func (t Trial) Shrink(ctx context.Context, f *Failure, folder Folder, limit time.Duration) (Found, error) {
	ctx, stop := followClock(ctx, time.Now(), limit)
	defer stop()
	s := &shrinker{Trial: t, best: *f, folder: folder}
	errOriginal := folder.saveOriginal(f)
	_ = s.save(ctx, hastySave) // the last save tells
	if t.measure(ctx, &s.best); s.best.rate != nil {
		_ = s.save(ctx, hastySave)
	}
	if limit > 0 {
		s.end = time.Now().Add(limit)
	}
	if !t.Stuck() {
		s.best.evidence.shrink(ctx, s)
	}
	unfinished := ctx.Err() != nil || limit > 0 && time.Now().After(s.end)
	t.measure(ctx, &s.best)
	patience := t.Timeout
	if ctx.Err() != nil {
		patience = hastySave
	}
	err := cmp.Or(errOriginal, s.save(ctx, patience))
	found := Found{Bundle: t.bundle(&s.best, folder), Unfinished: unfinished, goOn: t.command("shrink", folder.Dir)}
	if err == nil {
		found.Dir = folder.Dir
	}
	return found, err
}

// limited returns a context that ends with the time for shrinking.
func (s *shrinker) limited(ctx context.Context) (context.Context, context.CancelFunc) {
	if s.end.IsZero() {
		return context.WithCancel(ctx)
	}
	return context.WithDeadline(ctx, s.end)
}

// runs is how often a candidate is tried before it counts as answered rightly.
func (s *shrinker) runs() int { return s.best.rate.runsFor(2, 20) }

// keep takes a smaller failure.
func (s *shrinker) keep(ctx context.Context, f *Failure) {
	s.best.Finding, s.best.evidence = f.Finding, f.evidence
	if time.Since(s.saved) >= saveEvery {
		_ = s.save(ctx, hastySave) // the last save tells
	}
}

func (s *shrinker) save(ctx context.Context, patience time.Duration) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
	defer cancel()
	defer func() { s.saved = time.Now() }()
	return s.folder.save(ctx, s.Trial, &s.best)
}
