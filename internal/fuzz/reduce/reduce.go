// Package reduce makes a formula smaller while some property of it holds.
//
// Start reading at [Search.Run]. passes.go has the ways to make a formula
// smaller, and [Minimise] is the delta debugging on which they rest.
package reduce

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/formula"
)

const (
	// coarse is the number of groups in which a first pass takes clauses or variables.
	coarse = 16
	// finer is how many times more groups each later pass has.
	finer = 8
	// oneByOne is so many groups that each has one item.
	oneByOne = math.MaxInt32
	// shuffles is how many new orders are tried for one that keeps the property.
	shuffles = 100
	// clausesPerRestart sets how often a formula is shuffled without gain before it is final.
	clausesPerRestart = 8
)

// A Search is the reduction of one formula.
type Search struct {
	// Holds tests a formula. The last for which it is true is the smallest.
	Holds func(formula.Formula) bool
	// Guide returns values to which variables may be fixed, such as a model, or nil.
	Guide func(formula.Formula) cnf.Model
	Rand  *rand.Rand
	// Counts says that a variable goes once it is fixed. Left free, it would double the models.
	Counts bool

	best formula.Formula
}

// Run reduces f until nothing more can go, or ctx ends.
func (s *Search) Run(ctx context.Context, f formula.Formula) formula.Formula {
	s.best = f
	if f.Text != nil && !s.try(ctx, f.With(f.Clauses)) {
		s.dropText(ctx)
		return s.best
	}
	s.descend(ctx)
	// A fault deep in a search comes and goes with the order of the clauses, so
	// another order has other clauses to spare.
	for stale := 0; stale < len(s.best.Clauses)/clausesPerRestart && s.shuffle(ctx); stale++ {
		before := len(s.best.Clauses)
		s.descend(ctx)
		if len(s.best.Clauses) < before {
			stale = -1
		}
	}
	return s.best
}

// descend goes through the passes from the cheapest, and starts again after each that gains.
func (s *Search) descend(ctx context.Context) {
	inSoMany := func(groups int, pass func(context.Context, int)) func(context.Context) {
		return func(ctx context.Context) { pass(ctx, groups) }
	}
	var passes []func(context.Context)
	// Clauses are dropped last, because that can make a formula far harder.
	// On a large formula a pass that takes things one by one would use up the time
	// alone. So every pass gets its turn before the groups become smaller.
	for groups := coarse; groups == coarse || groups*finer < len(s.best.Clauses); groups *= finer {
		passes = append(passes, inSoMany(groups, s.fixVariables), inSoMany(groups, s.mergeVariables), inSoMany(groups, s.dropClauses), s.dropUnused)
	}
	passes = append(passes,
		inSoMany(oneByOne, s.fixVariables), inSoMany(oneByOne, s.dropClauses), s.assumeEach, inSoMany(oneByOne, s.mergeVariables), s.dropLiterals)
	for i := 0; i < len(passes) && ctx.Err() == nil; i++ {
		before := s.best.Size()
		passes[i](ctx)
		if s.best.Size().Less(before) && i > 0 {
			i = -1
		}
	}
}

// try takes f if it has the property. It never brings in an empty formula or an
// empty clause: many solvers fail on those, and that is another fault.
func (s *Search) try(ctx context.Context, f formula.Formula) bool {
	emptied := len(f.Clauses) == 0 && len(s.best.Clauses) > 0 || f.Variables == 0 && s.best.Variables > 0
	unusual := emptied || f.HasEmptyClause() && !s.best.HasEmptyClause()
	if ctx.Err() != nil || unusual || s.best.Size().Less(f.Size()) || !s.Holds(f) {
		return false
	}
	s.best = f
	return true
}

func (s *Search) shuffle(ctx context.Context) bool {
	for i := 0; i < shuffles && ctx.Err() == nil; i++ {
		if s.try(ctx, s.best.Shuffled(s.Rand)) {
			return true
		}
	}
	return false
}

// inGroups minimises items that are taken in so many runs.
func inGroups[T any](ctx context.Context, items []T, groups int, holds func([]T) bool) {
	if len(items) > 0 {
		runs := slices.Collect(slices.Chunk(items, 1+(len(items)-1)/groups))
		Minimise(ctx, runs, func(rest [][]T) bool { return holds(slices.Concat(rest...)) })
	}
}
