package incremental

import (
	"context"
	"errors"
	"slices"

	"queens.test/queens.git/backends/gini"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/fuzz/shrink"
)

// hangShare is the part of the time limit that counts as a hang in shrinking, where each success takes all of it.
const hangShare = 20

// Shrink returns the shortest trace with the same fault that it finds before ctx ends.
func (t Trial) Shrink(ctx context.Context, original *Failure) *Failure {
	if original.Fault != Hang {
		return t.shrink(ctx, original)
	}
	if original.library == nil { // the hung call cannot be killed, and would disturb the next
		return original
	}
	small := Trial{t.NewSolver, t.Timeout / hangShare}.shrink(ctx, original)
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		ctx = context.WithoutCancel(ctx)
	}
	// It may be only a slow start, or a formula that has become hard.
	if slow, err := (Trial{gini.New, t.Timeout / 2}).play(ctx, small.trace); slow != nil || err != nil {
		return original
	}
	if again, _ := t.Again(ctx, small); again != nil && again.Fault == Hang {
		return again
	}
	return original
}

// A shrinker holds the smallest failure so far.
type shrinker struct {
	Trial
	best *Failure
}

func (t Trial) shrink(ctx context.Context, original *Failure) *Failure {
	s := &shrinker{t, original}
	for before := -1; before != s.best.Calls(); {
		before = s.best.Calls()
		// Other questions go first: they cost the most, and seldom matter.
		s.dropCalls(ctx, func(c call) bool { return c.function != add })
		s.dropCalls(ctx, func(call) bool { return true })
		s.dropVariables(ctx)
		s.dropLiterals(ctx)
		s.shortenChains(ctx)
	}
	s.fails(ctx, renumbered(s.best.trace))
	return s.best
}

// fails plays a trace, and keeps it if it has the same fault.
func (s *shrinker) fails(ctx context.Context, calls trace) bool {
	if ctx.Err() != nil {
		return false
	}
	f, _ := s.play(ctx, calls) // an error shows no fault
	if f == nil || f.Fault != s.best.Fault || f.exit != s.best.exit {
		return false
	}
	if f.Case = s.best.Case; f.Calls() <= s.best.Calls() {
		s.best = f
	}
	return true
}

// drop minimises the parts of the best trace. keep makes a trace of those that remain.
func drop[T comparable](ctx context.Context, s *shrinker, parts []T, keep func(remains map[T]bool) trace) {
	shrink.Minimise(ctx, parts, func(rest []T) bool {
		remains := make(map[T]bool, len(rest))
		for _, part := range rest {
			remains[part] = true
		}
		return s.fails(ctx, keep(remains))
	})
}

func (s *shrinker) dropCalls(ctx context.Context, may func(call) bool) {
	whole := s.best.trace
	var indices []int
	for i, c := range whole {
		if may(c) {
			indices = append(indices, i)
		}
	}
	drop(ctx, s, indices, func(remains map[int]bool) (rest trace) {
		for i, c := range whole {
			if remains[i] || !may(c) {
				rest = append(rest, c)
			}
		}
		return rest
	})
}

// A place is where a literal stands in a trace.
type place struct{ call, lit int }

// dropVariables takes a variable out of all calls at once, since to lose it in only one often loses the fault.
func (s *shrinker) dropVariables(ctx context.Context) {
	whole := s.best.trace
	drop(ctx, s, whole.variables(), func(remains map[cnf.Lit]bool) trace {
		return whole.mapped(func(_ place, l cnf.Lit) (cnf.Lit, bool) { return l, remains[l.Var()] })
	})
}

func (s *shrinker) dropLiterals(ctx context.Context) {
	whole := s.best.trace
	var places []place
	for i, c := range whole {
		for j := range c.lits {
			places = append(places, place{i, j})
		}
	}
	drop(ctx, s, places, func(remains map[place]bool) trace {
		return whole.mapped(func(p place, l cnf.Lit) (cnf.Lit, bool) { return l, remains[p] })
	})
}

// shortenChains replaces an implication by the merger of its two ends, which no dropping can do.
func (s *shrinker) shortenChains(ctx context.Context) {
	for i := 0; i < len(s.best.trace) && ctx.Err() == nil; {
		whole := s.best.trace
		if c := whole[i]; c.function == add && len(c.lits) == 2 {
			s.fails(ctx, slices.Concat(whole[:i], whole[i+1:]).replaced(c.lits[1], -c.lits[0]))
		}
		if len(s.best.trace) >= len(whole) {
			i++
		}
	}
}

func (t trace) replaced(old, by cnf.Lit) trace {
	return t.mapped(func(_ place, l cnf.Lit) (cnf.Lit, bool) {
		switch l {
		case old:
			return by, true
		case -old:
			return -by, true
		}
		return l, true
	})
}

// renumbered closes the gaps between the variables, and keeps their order.
func renumbered(t trace) trace {
	variables := t.variables()
	return t.mapped(func(_ place, l cnf.Lit) (cnf.Lit, bool) {
		i, _ := slices.BinarySearch(variables, l.Var())
		return cnf.Lit(i+1) * (l / l.Var()), true
	})
}

// variables returns those that the trace names, in order.
func (t trace) variables() (variables []cnf.Lit) {
	for _, c := range t {
		for _, l := range c.lits {
			variables = append(variables, l.Var())
		}
	}
	slices.Sort(variables)
	return slices.Compact(variables)
}

// mapped returns the calls with each literal replaced or left out.
func (t trace) mapped(change func(place, cnf.Lit) (to cnf.Lit, keep bool)) trace {
	changed := make(trace, len(t))
	for i, c := range t {
		changed[i].function = c.function
		for j, l := range c.lits {
			if to, keep := change(place{i, j}, l); keep {
				changed[i].lits = append(changed[i].lits, to)
			}
		}
	}
	return changed
}
