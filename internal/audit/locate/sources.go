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

// readings returns those that can differ for this formula.
func (s *searcher) readings() []reading {
	return slices.DeleteFunc([]reading{{false, false}, {true, false}, {false, true}, {true, true}}, func(r reading) bool {
		return r.afterUnits && !s.hasUnit || r.skipPositive && !r.afterUnits && !s.hasPositivePair
	})
}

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
	found := s.sources(ctx, solver, clauses)
	inRows := found.inClauses(clauses, func(clause []cnf.Lit) bool { return len(clause) > 1 })
	// A unit clause is a row of one square, or else it only fixes an auxiliary variable.
	inUnits := found.inClauses(clauses, func(clause []cnf.Lit) bool { return len(clause) == 1 })
	// "One of these squares, or the line is empty" is no row. Only its own clause excludes the last literal.
	inTrueRows := found.inClauses(clauses, func(clause []cnf.Lit) bool {
		return len(clause) > 1 && !slices.ContainsFunc(clause, func(l cnf.Lit) bool { return found.excludersOf(l) < len(clause) })
	})
	s.pools[r] = []pool{
		{inRows, true},
		{inTrueRows, true},
		{sortedSet(slices.Concat(inRows, inUnits)), true},
		{s.busiest(found, solver), false},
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

// sources are the literals that no other implies. Its tables go by [sources.slot].
type sources struct {
	list      []cnf.Lit
	is        []bool
	excluders []int32 // for any literal, how many sources imply its negation
}

func (s sources) slot(l cnf.Lit) int        { return len(s.is)/2 + int(l) }
func (s sources) excludersOf(l cnf.Lit) int { return int(s.excluders[s.slot(l)]) }

// sources finds the sources among the literals of some clauses. Of several that
// imply each other, it takes the one in the most clauses, as a square lies on four lines.
func (s *searcher) sources(ctx context.Context, solver *deduce.Solver, clauses *cnf.Formula) sources {
	slots := 2*s.Formula.Variables() + 1
	found := sources{is: make([]bool, slots), excluders: make([]int32, slots)}
	for clause := range clauses.Clauses() {
		for _, l := range clause {
			found.is[found.slot(l)], found.is[found.slot(-l)] = true, true
		}
	}
	for _, v := range s.used {
		found.list = append(found.list, v, -v)
	}
	slices.SortStableFunc(found.list, func(a, b cnf.Lit) int { return cmp.Compare(s.occurrences[b.Var()], s.occurrences[a.Var()]) })

	var implied []cnf.Lit
	forEachImplied := func(visit func(source, other cnf.Lit)) {
		for _, l := range found.list {
			if found.is[found.slot(l)] && ctx.Err() == nil {
				implied, _ = solver.Implied(implied[:0], l)
				for _, other := range implied {
					visit(l, other)
				}
			}
		}
	}
	forEachImplied(func(source, other cnf.Lit) { found.is[found.slot(other)] = other == source })
	forEachImplied(func(_, other cnf.Lit) { found.excluders[found.slot(-other)]++ })
	found.list = slices.DeleteFunc(found.list, func(l cnf.Lit) bool { return !found.is[found.slot(l)] })
	return found
}

// inClauses returns the literals of the wanted clauses that consist of sources, as a row does.
func (s sources) inClauses(f *cnf.Formula, wanted func(clause []cnf.Lit) bool) []cnf.Lit {
	var lits []cnf.Lit
	for clause := range f.Clauses() {
		if !slices.ContainsFunc(clause, func(l cnf.Lit) bool { return !s.is[s.slot(l)] }) && wanted(clause) {
			lits = append(lits, clause...)
		}
	}
	return sortedSet(lits)
}

// busiest returns the sources that have more than half as many excluders as any.
// Three or four lines exclude a square, and at most one an auxiliary variable.
func (s *searcher) busiest(found sources, solver *deduce.Solver) []cnf.Lit {
	most := 0
	for _, l := range found.list {
		most = max(most, found.excludersOf(l))
	}
	isBusy := func(l cnf.Lit) bool { return found.excludersOf(l) > most/2 }
	var squares, implied []cnf.Lit
	for _, square := range found.list {
		if !isBusy(square) {
			continue
		}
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
