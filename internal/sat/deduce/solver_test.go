package deduce

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"queens.test/queens.git/encode/cnf"
)

func randomLits(rng *rand.Rand, variables, count int) []cnf.Lit {
	lits := make([]cnf.Lit, count)
	for i := range lits {
		lits[i] = cnf.Lit((1 + rng.IntN(variables)) * (1 - 2*rng.IntN(2)))
	}
	return lits
}

// satisfiable tries every assignment.
func satisfiable(f *cnf.Formula, variables int, assumed []cnf.Lit) bool {
	m := make(cnf.Model, variables)
	for bits := range 1 << variables {
		for i := range m {
			m[i] = bits>>i&1 == 1
		}
		if !slices.ContainsFunc(assumed, func(l cnf.Lit) bool { return !m.Holds(l) }) && f.Falsified(m) < 0 {
			return true
		}
	}
	return false
}

func TestAnswersAndCoresMatchBruteForce(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	searched := 0
	for round := range 400 {
		variables := 3 + rng.IntN(7)
		var f cnf.Formula
		for range 3*variables + rng.IntN(4*variables) {
			f.AddClause(randomLits(rng, variables, []int{1, 2, 3, 4}[min(3, rng.IntN(40), 2+rng.IntN(2))])...)
		}
		s := New(&f, variables)
		for range 4 {
			assumed := randomLits(rng, variables, rng.IntN(3))
			m, err := s.Solve(t.Context(), NoLimit, assumed...)
			if want := satisfiable(&f, variables, assumed); err != nil || (m != nil) != want {
				t.Fatalf("round %d: got %v, %v; satisfiable is %t", round, m, err, want)
			}
			if m != nil {
				continue
			}
			var core cnf.Formula
			for _, i := range s.Core(assumed...) {
				core.AddClause(f.Clause(i)...)
			}
			if satisfiable(&core, variables, assumed) {
				t.Fatalf("round %d: the core has a model", round)
			}
		}
		if s.Searched() {
			searched++
		}
	}
	if searched < 40 {
		t.Errorf("only %d formulas needed the search", searched)
	}
}

// pigeons says that one pigeon more than there are holes has a hole of its own.
func pigeons(holes int) *cnf.Formula {
	var f cnf.Formula
	for pigeon := range holes + 1 {
		var somewhere []cnf.Lit
		for hole := range holes {
			in := cnf.Lit(pigeon*holes + hole + 1)
			somewhere = append(somewhere, in)
			for other := range pigeon {
				f.AddClause(-in, -cnf.Lit(other*holes+hole+1))
			}
		}
		f.AddClause(somewhere...)
	}
	return &f
}

func TestALimitedSearchGoesOnLater(t *testing.T) {
	s := New(pigeons(6), 0)
	stops := 0
	m, err := s.Solve(t.Context(), 100)
	for ; errors.Is(err, ErrLimit); stops++ {
		m, err = s.Solve(t.Context(), 100)
	}
	if m != nil || err != nil || stops == 0 || !s.Refuted() {
		t.Errorf("got %v, %v after %d stops", m, err, stops)
	}
}

func TestAFaultySearchIsCaught(t *testing.T) {
	for name, plant := range map[string]func(*search){
		"it gives up":         func(s *search) { s.refuted = true },
		"it invents a lemma":  func(s *search) { s.refuted, s.lemmas = true, [][]lit{{fromCNF(1)}, {fromCNF(-1)}} },
		"it forgets a clause": func(s *search) { clear(s.watches) },
	} {
		s := New(pigeons(4), 0)
		s.search = newSearch(s.formula, s.Variables())
		plant(s.search)
		if m, err := s.Solve(t.Context(), NoLimit); !errors.Is(err, errUnfounded) {
			t.Errorf("%s: got %v, %v", name, m, err)
		}
	}
}
