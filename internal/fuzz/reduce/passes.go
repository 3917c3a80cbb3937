package reduce

import (
	"context"
	"slices"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/formula"
)

func (s *Search) dropClauses(ctx context.Context, groups int) {
	inGroups(ctx, s.best.Clauses, groups, func(rest []formula.Clause) bool { return s.try(ctx, s.best.With(rest)) })
}

// fixVariables gives variables the values of the guide. Dropping clauses can
// make a formula far harder, but this makes it only easier.
func (s *Search) fixVariables(ctx context.Context, groups int) {
	f := s.best
	guide := s.Guide(f)
	if guide == nil {
		return
	}
	used, _ := f.Occurring()
	inGroups(ctx, used, groups, func(open []cnf.Lit) bool {
		fixed := slices.DeleteFunc(slices.Clone(used), func(v cnf.Lit) bool {
			_, isOpen := slices.BinarySearch(open, v)
			return isOpen
		})
		return s.try(ctx, s.assumed(f, formula.Values(guide, fixed)...))
	})
}

// dropUnused closes gaps between the variables. A fault may need some of them.
func (s *Search) dropUnused(ctx context.Context) {
	f := s.best
	used, unused := f.Occurring()
	if len(unused) == 0 || s.try(ctx, f.Only(used)) {
		return
	}
	// Only their number is searched for, by bisection.
	for few, enough := 0, len(unused); enough-few > 1; {
		if middle := (few + enough) / 2; s.try(ctx, f.Only(slices.Concat(used, unused[:middle]))) {
			enough = middle
		} else {
			few = middle
		}
	}
}

// gains is try for a change that may have changed nothing.
func (s *Search) gains(ctx context.Context, f formula.Formula) bool {
	return f.Size().Less(s.best.Size()) && s.try(ctx, f)
}

func (s *Search) assumeEach(ctx context.Context) {
	used, _ := s.best.Occurring()
	for _, v := range slices.Backward(used) { // so that one that goes renumbers none to come
		if ctx.Err() == nil && !s.gains(ctx, s.assumed(s.best, v)) {
			s.gains(ctx, s.assumed(s.best, -v))
		}
	}
}

func (s *Search) assumed(f formula.Formula, lits ...cnf.Lit) formula.Formula {
	if f = f.Assume(lits...); !s.Counts {
		return f
	}
	return f.Only(slices.DeleteFunc(f.All(), func(v cnf.Lit) bool { return slices.Contains(lits, v) || slices.Contains(lits, -v) }))
}

// mergeVariables makes the two literals of a binary clause opposites, which shortens chains of implications.
func (s *Search) mergeVariables(ctx context.Context) {
	for i := 0; i < len(s.best.Clauses) && ctx.Err() == nil; i++ {
		if c := s.best.Clauses[i]; len(c) == 2 && c[0].Var() != c[1].Var() {
			s.gains(ctx, merged(s.best, c[0], -c[1]))
		}
	}
}

// merged puts kept in place of gone.
func merged(f formula.Formula, gone, kept cnf.Lit) formula.Formula {
	return f.Rename(f.Variables, func(v cnf.Lit) cnf.Lit {
		if v == gone.Var() {
			return kept * (gone / v)
		}
		return v
	}).Tidy()
}

func (s *Search) dropLiterals(ctx context.Context) {
	for i := 0; i < len(s.best.Clauses) && ctx.Err() == nil; i++ {
		Minimise(ctx, s.best.Clauses[i], func(rest []cnf.Lit) bool {
			clauses := slices.Clone(s.best.Clauses)
			clauses[i] = rest
			return s.try(ctx, s.best.With(clauses))
		})
	}
}
