// Package deduce draws conclusions from a formula, and trusts nothing but unit
// propagation. Its search learns clauses as any SAT solver does, but a model is
// checked against the formula, and "no model" stands only when each learned
// clause has been derived again by propagation on a copy that the search
// never touches. Start at [Solver]. propagator.go is the trusted part.
//
// The audit and every accusation rest on this package, so it shares no code with
// the solvers on trial, with package propagate, or with the proof checker.
package deduce

import (
	"context"
	"errors"
	"maps"
	"math"
	"slices"

	"queens.test/queens.git/encode/cnf"
)

// NoLimit is a number of conflicts that no search reaches.
const NoLimit = math.MaxInt

// ErrLimit is the error of a search that has used up its conflicts.
var ErrLimit = errors.New("the search has used up its conflicts")

var errUnfounded = errors.New("the audit's own search gave an answer that failed its check; this is a bug in queens")

// A Solver answers questions about one formula.
type Solver struct {
	formula *cnf.Formula
	trusted *propagator // the formula, and the lemmas that have been checked
	grounds [][]int32   // for each of those lemmas, the numbers of the clauses that it follows from
	search  *search     // made when first needed
	denied  lit         // an assumption that was false already, or 0
	seen    []bool      // by variable
}

// New returns a solver for f, which must not change. It has at least so many variables.
func New(f *cnf.Formula, variables int) *Solver {
	variables = max(variables, f.Variables())
	return &Solver{formula: f, trusted: newPropagator(f, variables), seen: make([]bool, variables+1)}
}

// Variables returns the number of variables.
func (s *Solver) Variables() int { return len(s.seen) - 1 }

// Refuted reports whether the formula is already known to have no model.
func (s *Solver) Refuted() bool { return s.trusted.refuted }

// Holds reports whether l is known to follow from the formula and the assumptions.
func (s *Solver) Holds(l cnf.Lit) bool { return s.trusted.holds[fromCNF(l)] }

// A Mark is a set of assumptions to return to.
type Mark int

// Mark returns the present assumptions.
func (s *Solver) Mark() Mark { return Mark(len(s.trusted.trail)) }

// Undo takes back what has been assumed since m.
func (s *Solver) Undo(m Mark) { s.trusted.undo(int(m)) }

// Since appends the literals that have come to hold since m.
func (s *Solver) Since(lits []cnf.Lit, m Mark) []cnf.Lit {
	for _, l := range s.trusted.trail[m:] {
		lits = append(lits, l.cnf())
	}
	return lits
}

// Assume makes the literals true, and propagates units. After a conflict it
// returns false, and [Solver.Undo] must come before anything else.
func (s *Solver) Assume(lits ...cnf.Lit) bool {
	p := s.trusted
	s.denied = 0
	if p.refuted {
		return false
	}
	for _, assumed := range lits {
		switch l := fromCNF(assumed); {
		case p.fails(l):
			s.denied = l
			return false
		case !p.holds[l]:
			p.assign(l, noClause)
		}
	}
	return p.propagate()
}

// Admits reports whether propagation finds no conflict in assuming the literals as well.
func (s *Solver) Admits(lits ...cnf.Lit) bool {
	defer s.Undo(s.Mark())
	return s.Assume(lits...)
}

// Implied appends the literals that propagation adds when the given ones are
// assumed as well. It reports whether there is no conflict, and appends nothing if there is one.
func (s *Solver) Implied(implied []cnf.Lit, lits ...cnf.Lit) ([]cnf.Lit, bool) {
	before := s.Mark()
	defer s.Undo(before)
	consistent := s.Assume(lits...)
	if !consistent {
		return implied, false
	}
	return s.Since(implied, before), true
}

// Guess completes the present assumptions to a model without search, or
// returns nil. It takes the preferred literals where it can.
func (s *Solver) Guess(preferred ...cnf.Lit) cnf.Model {
	defer s.Undo(s.Mark())
	choose := func(l cnf.Lit) bool {
		before := s.Mark()
		consistent := s.Assume(l)
		if consistent {
			return true
		}
		s.Undo(before)
		return s.Assume(-l)
	}
	for _, l := range preferred {
		if !choose(l) {
			return nil
		}
	}
	for v := cnf.Lit(1); int(v) <= s.Variables(); v++ {
		if !s.Holds(v) && !s.Holds(-v) && !choose(-v) {
			return nil
		}
	}
	return s.checkedModel(s.trusted)
}

// GuessWith is Guess with the literals assumed as well.
func (s *Solver) GuessWith(lits ...cnf.Lit) cnf.Model {
	defer s.Undo(s.Mark())
	consistent := s.Assume(lits...)
	if !consistent {
		return nil
	}
	return s.Guess()
}

// checkedModel returns the propagator's assignment if it satisfies the formula, and otherwise nil.
func (s *Solver) checkedModel(p *propagator) cnf.Model {
	m := make(cnf.Model, s.Variables())
	for i := range m {
		m[i] = p.holds[2*i+2]
	}
	if s.formula.Falsified(m) >= 0 {
		return nil
	}
	return m
}

// Solve returns a model in which the literals are true, or nil if there is
// none. Nothing may be assumed, and no earlier [Mark] is valid afterwards.
// A call that ends in [ErrLimit] keeps what it has learned for the next.
func (s *Solver) Solve(ctx context.Context, conflicts int, lits ...cnf.Lit) (cnf.Model, error) {
	root := s.Mark()
	var m cnf.Model
	consistent := s.Assume(lits...)
	if consistent {
		m = s.Guess()
	}
	s.Undo(root)
	if !consistent || m != nil {
		return m, nil
	}
	if s.search == nil {
		s.search = newSearch(s.formula, s.Variables())
	}
	found, err := s.search.run(ctx, conflicts, lits)
	if err != nil {
		return nil, err
	}
	if !found {
		return nil, s.confirm(ctx, lits)
	}
	m = s.checkedModel(s.search.propagator)
	if m == nil || slices.ContainsFunc(lits, func(l cnf.Lit) bool { return !m.Holds(l) }) {
		return nil, errUnfounded
	}
	return m, nil
}

// Searched reports whether a lemma of the search has been needed.
func (s *Solver) Searched() bool { return len(s.grounds) > 0 }

// confirm derives the search's lemmas again, and with them a conflict from the literals.
func (s *Solver) confirm(ctx context.Context, lits []cnf.Lit) error {
	var negation []cnf.Lit
	for pending := &s.search.lemmas; len(*pending) > 0 && !s.Refuted(); *pending = (*pending)[1:] {
		if err := ctx.Err(); err != nil {
			return err
		}
		lemma := (*pending)[0]
		negation = negation[:0]
		for _, l := range lemma {
			negation = append(negation, l.not().cnf())
		}
		grounds, conflict := s.trace(negation)
		if !conflict {
			return errUnfounded
		}
		s.grounds = append(s.grounds, grounds)
		s.trusted.add(lemma)
	}
	if s.Admits(lits...) {
		return errUnfounded
	}
	return nil
}

// trace returns the numbers of the clauses through which the literals propagate to a conflict.
func (s *Solver) trace(lits []cnf.Lit) (numbers []int32, conflict bool) {
	defer s.Undo(s.Mark())
	consistent := s.Assume(lits...)
	if consistent {
		return nil, false
	}
	p := s.trusted
	var reached []int
	reach := func(lits ...lit) {
		for _, l := range lits {
			if !s.seen[l.variable()] {
				s.seen[l.variable()] = true
				reached = append(reached, l.variable())
			}
		}
	}
	follow := func(c ref) {
		if c != noClause {
			numbers = append(numbers, int32(p.number(c)))
			reach(p.literals(c)...)
		}
	}
	if s.denied != 0 {
		reach(s.denied)
	} else {
		follow(p.conflict)
	}
	for i := 0; i < len(reached); i++ {
		follow(p.reasons[reached[i]])
	}
	for _, v := range reached {
		s.seen[v] = false
	}
	return numbers, true
}

// Core returns the indices of clauses of the formula that together leave the
// literals no model, in order. [Solver.Solve] must have found that there is none.
func (s *Solver) Core(lits ...cnf.Lit) []int {
	pending, _ := s.trace(lits)
	taken := make(map[int]bool)
	for len(pending) > 0 {
		number := int(pending[len(pending)-1])
		pending = pending[:len(pending)-1]
		if !taken[number] && number >= s.formula.Len() {
			pending = append(pending, s.grounds[number-s.formula.Len()]...)
		}
		taken[number] = true
	}
	maps.DeleteFunc(taken, func(number int, _ bool) bool { return number >= s.formula.Len() })
	return slices.Sorted(maps.Keys(taken))
}
