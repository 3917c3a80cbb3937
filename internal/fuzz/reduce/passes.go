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
		middle := (few + enough) / 2
		if s.try(ctx, f.Only(slices.Concat(used, unused[:middle]))) {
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
	f = f.Assume(lits...)
	if !s.Counts {
		return f
	}
	isFixed := func(v cnf.Lit) bool { return slices.Contains(lits, v) || slices.Contains(lits, -v) }
	return f.Only(slices.DeleteFunc(f.All(), isFixed))
}

// mergeVariables makes the two literals of binary clauses opposites. That
// shortens chains of implications, which dropping a clause would only break.
func (s *Search) mergeVariables(ctx context.Context, groups int) {
	f := s.best
	guide := s.Guide(f)
	// A merger that the guide contradicts would most likely change the answer.
	pairs := slices.DeleteFunc(slices.Clone(f.Clauses), func(c formula.Clause) bool {
		return len(c) != 2 || len(guide) > 0 && guide.Holds(c[0]) == guide.Holds(c[1])
	})
	indices := make([]int, len(pairs))
	for i := range indices {
		indices[i] = i
	}
	inGroups(ctx, indices, groups, func(apart []int) bool {
		var merge []formula.Clause
		for i, pair := range pairs {
			if _, staysApart := slices.BinarySearch(apart, i); !staysApart {
				merge = append(merge, pair)
			}
		}
		return s.gains(ctx, merged(f, merge))
	})
}

// merged replaces one literal of each pair by the negation of the other.
func merged(f formula.Formula, pairs []formula.Clause) formula.Formula {
	replacement := make([]cnf.Lit, f.Variables+1) // by variable; 0 for one that stays
	var final func(l cnf.Lit) cnf.Lit
	final = func(l cnf.Lit) cnf.Lit {
		switch {
		case l < 0:
			return -final(-l)
		case replacement[l] == 0:
			return l
		}
		replacement[l] = final(replacement[l])
		return replacement[l]
	}
	for _, pair := range pairs {
		gone, kept := final(pair[0]), final(-pair[1])
		if gone < 0 {
			gone, kept = -gone, -kept
		}
		if gone != kept.Var() {
			replacement[gone] = kept
		}
	}
	return f.Rename(f.Variables, final).Tidy()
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
