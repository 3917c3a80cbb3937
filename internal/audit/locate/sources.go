package locate

import (
	"cmp"
	"context"
	"slices"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/deduce"
)

// A pool is a set of literals that may be the squares, in no known order.
type pool struct {
	lits []cnf.Lit // sorted
	// asked says that the formula asks for queens among these very literals.
	// Without that, one of them may be an auxiliary variable that only implies a square.
	asked bool
}

// A reading is a choice of the binary clauses through which one literal implies another.
type reading struct {
	// afterUnits simplifies the formula first. A totalizer's clauses are binary
	// only then, but the squares that a given queen attacks are gone.
	afterUnits bool
	// skipPositive leaves out the clauses that may ask for a queen in a row of two squares.
	skipPositive bool
}

var readings = []reading{{false, false}, {true, false}, {false, true}, {true, true}}

// sourcePools finds the squares of a formula whose variables and clauses are in
// no order. A queen implies auxiliary variables and empty squares, but no
// single literal implies a queen. So the squares are among the sources of the
// graph of implications.
func (s *searcher) sourcePools(ctx context.Context, r reading) []pool {
	if pools, known := s.pools[r]; known {
		return pools
	}
	clauses := s.Formula
	if r.afterUnits {
		clauses = simplified(clauses)
	}
	var binary cnf.Formula
	for clause := range clauses.Clauses() {
		if len(clause) == 2 && !(r.skipPositive && min(clause[0], clause[1]) > 0) {
			binary.AddClause(clause...)
		}
	}
	solver := deduce.New(&binary, s.Formula.Variables())
	isSource := s.sources(ctx, solver, clauses)
	inRows, inUnits := askedSources(clauses, isSource)
	s.pools[r] = []pool{
		{inRows, true},
		{sortedSet(slices.Concat(inRows, inUnits)), true},
		{s.busiestSources(ctx, solver, isSource), false},
	}
	return s.pools[r]
}

// simplified returns the clauses that unit propagation leaves open, without their false literals.
func simplified(f *cnf.Formula) *cnf.Formula {
	var out cnf.Formula
	solver := deduce.New(f, 0)
	for clause := range f.Clauses() {
		if !slices.ContainsFunc(clause, solver.Holds) {
			out.AddClause(slices.DeleteFunc(slices.Clone(clause), func(l cnf.Lit) bool { return solver.Holds(-l) })...)
		}
	}
	return &out
}

// A literalSet holds literals of the variables up to half its length.
type literalSet []bool

func (set literalSet) slot(l cnf.Lit) int     { return len(set)/2 + int(l) }
func (set literalSet) has(l cnf.Lit) bool     { return set[set.slot(l)] }
func (set literalSet) put(l cnf.Lit, in bool) { set[set.slot(l)] = in }

// sources returns the literals that no other implies. Of several that imply
// each other, it takes the one in the longest clause, as that may be a row.
func (s *searcher) sources(ctx context.Context, solver *deduce.Solver, clauses *cnf.Formula) literalSet {
	variables := s.Formula.Variables()
	longest := make([]int, variables+1)
	for clause := range clauses.Clauses() {
		for _, l := range clause {
			longest[l.Var()] = max(longest[l.Var()], len(clause))
		}
	}
	order := slices.Clone(s.used)
	slices.SortStableFunc(order, func(a, b cnf.Lit) int { return cmp.Compare(longest[b], longest[a]) })

	isSource := make(literalSet, 2*variables+1)
	for _, v := range order {
		isSource.put(v, longest[v] > 0)
		isSource.put(-v, longest[v] > 0)
	}
	var implied []cnf.Lit
	for _, v := range order {
		for _, l := range []cnf.Lit{v, -v} {
			if !isSource.has(l) || ctx.Err() != nil {
				continue
			}
			implied, _ = solver.Implied(implied[:0], l)
			for _, other := range implied {
				isSource.put(other, other == l)
			}
		}
	}
	return isSource
}

// askedSources returns the literals of the clauses that consist of sources, as
// a row does. Those of unit clauses come apart, as they may be mere constants.
func askedSources(f *cnf.Formula, isSource literalSet) (inRows, inUnits []cnf.Lit) {
	for clause := range f.Clauses() {
		if slices.ContainsFunc(clause, func(l cnf.Lit) bool { return !isSource.has(l) }) {
			continue
		}
		if len(clause) == 1 {
			inUnits = append(inUnits, clause...)
		} else {
			inRows = append(inRows, clause...)
		}
	}
	return sortedSet(inRows), inUnits
}

// busiestSources returns the sources that more than half as many others exclude
// as any. Three or four lines exclude a square, and at most one an auxiliary variable.
func (s *searcher) busiestSources(ctx context.Context, solver *deduce.Solver, isSource literalSet) []cnf.Lit {
	var sources, implied []cnf.Lit
	excluders := make([]int, len(isSource))
	excludersOf := func(l cnf.Lit) *int { return &excluders[isSource.slot(l)] }
	for _, v := range s.used {
		for _, l := range []cnf.Lit{v, -v} {
			if !isSource.has(l) || ctx.Err() != nil {
				continue
			}
			sources = append(sources, l)
			implied, _ = solver.Implied(implied[:0], l)
			for _, other := range implied {
				*excludersOf(-other)++
			}
		}
	}
	most := 0
	for _, l := range sources {
		most = max(most, *excludersOf(l))
	}
	isBusy := func(l cnf.Lit) bool { return *excludersOf(l) > most/2 }
	var squares []cnf.Lit
	for _, square := range slices.DeleteFunc(sources, func(l cnf.Lit) bool { return !isBusy(l) }) {
		// A link in a chain of at-least-one may imply a square. The square is in more clauses.
		implied, _ = solver.Implied(implied[:0], square)
		for _, other := range implied {
			if isBusy(other) && s.occurrences[other.Var()] > s.occurrences[square.Var()] {
				square = other
			}
		}
		squares = append(squares, square)
	}
	return sortedSet(squares)
}
