package check

import (
	"context"
	"slices"

	"queens.test/queens.git/encode/cnf"
)

type clauses [][]cnf.Lit

func (s *shrinker) clauses() clauses { return slices.Collect(s.best.formula.Clauses()) }

func (s *shrinker) tryClauses(ctx context.Context, list clauses, variables int) bool {
	// Many solvers refuse an empty formula or an empty clause, and that is another fault.
	if s.over(ctx) || len(list) == 0 || slices.ContainsFunc(list, func(c []cnf.Lit) bool { return len(c) == 0 }) {
		return false
	}
	f := new(cnf.Formula)
	for range variables {
		f.NewVar()
	}
	for _, clause := range list {
		f.AddClause(clause...)
	}
	failure, _ := s.failureOn(ctx, f, s.limit) // no conclusion is no failure
	if failure != nil {
		failure.Case = s.best.Case
	}
	return s.accept(failure)
}

// shrinkClauses drops clauses, variables and literals until none can go.
func (s *shrinker) shrinkClauses(ctx context.Context) {
	over := func() bool { return s.over(ctx) }
	try := func(list clauses) bool { return s.tryClauses(ctx, list, s.best.formula.Variables()) }
	if !try(s.clauses()) { // the fault needs the calls before it
		return
	}
	if s.best.Fault == FalseUnsat {
		s.fixToWitness(ctx, try)
	}
	for last := (*cnf.Formula)(nil); last != s.best.formula; {
		last = s.best.formula
		minimise(over, s.clauses(), func(rest [][]cnf.Lit) bool { return try(rest) })
		for _, v := range s.clauses().variables() {
			if list := s.clauses(); !over() && slices.Contains(list.variables(), v) {
				_ = try(list.assume(v)) || try(list.assume(-v))
			}
		}
		for i := 0; i < s.best.formula.Len() && !over(); i++ {
			list := s.clauses()
			minimise(over, list[i], func(rest []cnf.Lit) bool {
				list[i] = rest
				return try(list)
			})
		}
		if list := s.clauses(); len(list.variables()) < s.best.formula.Variables() {
			s.tryClauses(ctx, list.renumber(), 0)
		}
	}
}

// fixToWitness gives as many variables as it can the values of a model. Dropping
// clauses can make a formula far harder, but this makes it only easier.
func (s *shrinker) fixToWitness(ctx context.Context, try func(clauses) bool) {
	witness, known := s.truth(ctx, s.best.formula, s.limit)
	if !known {
		return
	}
	minimise(func() bool { return s.over(ctx) }, s.clauses().variables(), func(open []cnf.Lit) bool {
		isFixed := func(l cnf.Lit) bool { _, isOpen := slices.BinarySearch(open, l.Var()); return !isOpen }
		var rest clauses
		for _, clause := range s.clauses() {
			if !slices.ContainsFunc(clause, func(l cnf.Lit) bool { return isFixed(l) && witness.model.Holds(l) }) {
				rest = append(rest, slices.DeleteFunc(slices.Clone(clause), isFixed))
			}
		}
		return try(rest)
	})
}

func (list clauses) variables() []cnf.Lit {
	all := slices.Concat(list...)
	for i, l := range all {
		all[i] = l.Var()
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// assume returns the clauses that are left once l is true.
func (list clauses) assume(l cnf.Lit) (rest clauses) {
	for _, clause := range list {
		if !slices.Contains(clause, l) {
			rest = append(rest, slices.DeleteFunc(slices.Clone(clause), func(other cnf.Lit) bool { return other == -l }))
		}
	}
	return rest
}

// renumber closes the gaps between the variables.
func (list clauses) renumber() (renumbered clauses) {
	used := list.variables()
	for _, clause := range list {
		clause = slices.Clone(clause)
		for i, l := range clause {
			index, _ := slices.BinarySearch(used, l.Var())
			clause[i] = cnf.Lit(index+1) * (l / l.Var())
		}
		renumbered = append(renumbered, clause)
	}
	return renumbered
}
