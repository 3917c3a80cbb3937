package check

import (
	"context"
	"slices"
	"strings"
	"time"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/harness/engines"
)

// shrinkTime bounds each of the two stages of shrinking.
func (c Campaign) shrinkTime() time.Duration { return max(8*time.Second, c.Time/4) }

// A shrinker holds the smallest failure so far.
type shrinker struct {
	Campaign
	best  Failure
	limit time.Duration // for one call
	end   time.Time
}

// Shrink returns a smaller failure of the same kind: first a smaller problem,
// and then, if one call is to blame, fewer clauses.
func (c Campaign) Shrink(ctx context.Context, original Failure) Failure {
	if original.Fault != Hang {
		return c.shrink(ctx, original, c.Timeout)
	}
	if c.Engine.Kind != engines.External { // the hung call cannot be killed, and would disturb the next
		return original
	}
	// Each success takes the whole limit, so a short one goes first. It may
	// mistake a slow start for a hang, so the result is confirmed at full length.
	for _, limit := range []time.Duration{c.Timeout / 20, c.Timeout / 4, c.Timeout} {
		small := c.shrink(ctx, original, limit)
		if again, err := c.repeat(ctx, small); err == nil && again != nil && again.Fault == Hang {
			return small
		}
	}
	return original
}

func (c Campaign) shrink(ctx context.Context, original Failure, limit time.Duration) Failure {
	s := &shrinker{Campaign: c, best: original, limit: limit, end: time.Now().Add(c.shrinkTime())}
	s.shrinkProblem(ctx)
	if c.Engine.NewSolver != nil && original.Fault != WrongSet {
		if _, lists := c.Engine.NewSolver().(backends.Lister); !lists {
			s.end = time.Now().Add(c.shrinkTime())
			s.shrinkClauses(ctx)
		}
	}
	s.best.Unfinished = s.over(ctx)
	return s.best
}

// repeat returns what the engine does wrong where it failed before, or nil.
func (c Campaign) repeat(ctx context.Context, f Failure) (*Failure, error) {
	if f.alone {
		return c.failureOn(ctx, f.formula, c.Timeout)
	}
	_, again, err := c.try(ctx, f.Case, c.Timeout, time.Time{})
	return again, err
}

func (s *shrinker) over(ctx context.Context) bool { return ctx.Err() != nil || time.Now().After(s.end) }

// accept keeps a failure of the same kind.
func (s *shrinker) accept(f *Failure) bool {
	if f == nil || f.Fault != s.best.Fault || f.reply.ending() != s.best.reply.ending() {
		return false
	}
	f.Number = s.best.Number
	s.best = *f
	return true
}

func (s *shrinker) tryCase(ctx context.Context, k Case) bool {
	if s.over(ctx) {
		return false
	}
	_, failure, err := s.try(ctx, k, s.limit, s.end)
	return err == nil && s.accept(failure)
}

func (s *shrinker) tryProblem(ctx context.Context, n int, c board.Constraints) bool {
	p, err := board.New(n, c)
	return err == nil && s.tryCase(ctx, Case{p, s.best.Case.Encoding, s.best.Case.Shuffle, s.best.Case.Untidy})
}

func (s *shrinker) shrinkProblem(ctx context.Context) {
	plain := Case{Problem: s.best.Case.Problem, Encoding: "pairwise"}
	if strings.Contains(s.best.Case.Encoding, "+cols") {
		plain.Encoding += "+cols"
	}
	if k := s.best.Case; k.Encoding != plain.Encoding || k.Shuffle != nil || k.Untidy {
		s.tryCase(ctx, plain)
	}
	for n := 1; n < s.best.Case.Problem.Size(); n++ {
		if s.tryProblem(ctx, n, board.Constraints{}) || s.tryProblem(ctx, n, corner(s.best.Case.Problem, n)) {
			break
		}
	}
	over := func() bool { return s.over(ctx) }
	n, c := s.best.Case.Problem.Size(), s.best.Case.Problem.Constraints()
	c.Queens = minimise(over, c.Queens, func(rest []board.Square) bool {
		return s.tryProblem(ctx, n, board.Constraints{Queens: rest, Blocked: c.Blocked, Excluded: c.Excluded})
	})
	c.Blocked = minimise(over, c.Blocked, func(rest []board.Square) bool {
		return s.tryProblem(ctx, n, board.Constraints{Queens: c.Queens, Blocked: rest, Excluded: c.Excluded})
	})
	minimise(over, c.Excluded, func(rest []board.Diagonal) bool {
		return s.tryProblem(ctx, n, board.Constraints{Queens: c.Queens, Blocked: c.Blocked, Excluded: rest})
	})
}

// corner returns the constraints on the top left n×n squares.
func corner(p board.Problem, n int) board.Constraints {
	c := board.Constraints{Queens: slices.DeleteFunc(p.Constraints().Queens, func(q board.Square) bool { return max(q.Row, q.Col) >= n })}
	for i := range n * n {
		if s := (board.Square{Row: i / n, Col: i % n}); p.Forbids(s) {
			c.Blocked = append(c.Blocked, s)
		}
	}
	return c
}

// minimise drops ever smaller runs of items while the rest still fails, after
// Zeller and Hildebrandt's delta debugging.
func minimise[T any](over func() bool, items []T, fails func([]T) bool) []T {
	for run := len(items); run > 0; run /= 2 {
		for start := 0; start < len(items) && !over(); {
			if rest := slices.Concat(items[:start], items[min(start+run, len(items)):]); fails(rest) {
				items = rest
			} else {
				start += run
			}
		}
	}
	return items
}
