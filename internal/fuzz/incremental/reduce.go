package incremental

import (
	"context"
	"slices"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/fuzz/reduce"
)

// Reduce returns the shortest form of t that it finds before ctx ends. The
// function fails runs a candidate. If the fault shows, it returns the calls that
// were really made, which end at the fault.
func Reduce(ctx context.Context, t Trace, fails func(Trace) (made Trace, failed bool)) Trace {
	s := &reduction{best: t, test: fails}
	for before := -1; before != s.best.Calls(); {
		before = s.best.Calls()
		// Questions go first, because they cost the most and seldom matter.
		s.dropCalls(ctx, func(c call) bool { return c.function != add })
		s.dropCalls(ctx, func(call) bool { return true })
		s.dropVariables(ctx)
		s.dropLiterals(ctx)
		s.shortenChains(ctx)
	}
	s.fails(ctx, renumbered(s.best))
	return s.best
}

// A reduction holds the shortest failing trace so far.
type reduction struct {
	best Trace
	test func(Trace) (Trace, bool)
}

func (s *reduction) fails(ctx context.Context, candidate Trace) bool {
	if ctx.Err() != nil {
		return false
	}
	made, failed := s.test(candidate)
	if failed && made.Calls() <= s.best.Calls() {
		s.best = made
	}
	return failed
}

// drop minimises the parts of the best trace. keep makes a trace of those that remain.
func drop[T comparable](ctx context.Context, s *reduction, parts []T, keep func(remains map[T]bool) Trace) {
	reduce.Minimise(ctx, parts, func(rest []T) bool {
		remains := make(map[T]bool, len(rest))
		for _, part := range rest {
			remains[part] = true
		}
		return s.fails(ctx, keep(remains))
	})
}

func (s *reduction) dropCalls(ctx context.Context, may func(call) bool) {
	whole := s.best
	var indices []int
	for i, c := range whole {
		if may(c) {
			indices = append(indices, i)
		}
	}
	drop(ctx, s, indices, func(remains map[int]bool) (rest Trace) {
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
func (s *reduction) dropVariables(ctx context.Context) {
	whole := s.best
	drop(ctx, s, whole.variables(), func(remains map[cnf.Lit]bool) Trace {
		return whole.mapped(func(_ place, l cnf.Lit) (cnf.Lit, bool) { return l, remains[l.Var()] })
	})
}

func (s *reduction) dropLiterals(ctx context.Context) {
	whole := s.best
	var places []place
	for i, c := range whole {
		for j := range c.lits {
			places = append(places, place{i, j})
		}
	}
	drop(ctx, s, places, func(remains map[place]bool) Trace {
		return whole.mapped(func(p place, l cnf.Lit) (cnf.Lit, bool) { return l, remains[p] })
	})
}

// shortenChains replaces an implication by the merger of its two ends, which no dropping can do.
func (s *reduction) shortenChains(ctx context.Context) {
	for i := 0; i < len(s.best) && ctx.Err() == nil; {
		whole := s.best
		if c := whole[i]; c.function == add && len(c.lits) == 2 {
			s.fails(ctx, slices.Concat(whole[:i], whole[i+1:]).replaced(c.lits[1], -c.lits[0]))
		}
		if len(s.best) >= len(whole) {
			i++
		}
	}
}

func (t Trace) replaced(old, by cnf.Lit) Trace {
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
func renumbered(t Trace) Trace {
	variables := t.variables()
	return t.mapped(func(_ place, l cnf.Lit) (cnf.Lit, bool) {
		i, _ := slices.BinarySearch(variables, l.Var())
		return cnf.Lit(i+1) * (l / l.Var()), true
	})
}

// variables returns those that the trace names, in order.
func (t Trace) variables() (variables []cnf.Lit) {
	for _, c := range t {
		for _, l := range c.lits {
			variables = append(variables, l.Var())
		}
	}
	slices.Sort(variables)
	return slices.Compact(variables)
}

// mapped returns the calls with each literal replaced or left out.
func (t Trace) mapped(change func(place, cnf.Lit) (to cnf.Lit, keep bool)) Trace {
	changed := make(Trace, len(t))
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
