package audit

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/sat"
	"queens.test/queens.git/native"
)

// mutations each change one thing in the clauses of a formula.
var mutations = map[string]func(rng *rand.Rand, clauses [][]cnf.Lit, s Subject) [][]cnf.Lit{
	"drop a clause": func(rng *rand.Rand, clauses [][]cnf.Lit, _ Subject) [][]cnf.Lit {
		i := rng.IntN(len(clauses))
		return slices.Delete(clauses, i, i+1)
	},
	"flip a literal": func(rng *rand.Rand, clauses [][]cnf.Lit, _ Subject) [][]cnf.Lit {
		if clause := pick(rng, clauses); len(clause) > 0 {
			clause[rng.IntN(len(clause))] *= -1
		}
		return clauses
	},
	"add a clause": func(rng *rand.Rand, clauses [][]cnf.Lit, s Subject) [][]cnf.Lit {
		var clause []cnf.Lit
		for range 1 + rng.IntN(4) {
			l := cnf.Lit(1 + rng.IntN(s.Formula.Variables()))
			if squares := s.Board.Layout.Lits(); rng.IntN(2) == 0 && len(squares) > 0 {
				l = pick(rng, squares)
			}
			clause = append(clause, l*pick(rng, []cnf.Lit{-1, -1, -1, 1}))
		}
		return append(clauses, clause)
	},
	"reuse an auxiliary": func(rng *rand.Rand, clauses [][]cnf.Lit, s Subject) [][]cnf.Lit {
		var auxiliaries []cnf.Lit
		for v, squares := cnf.Lit(1), s.Board.Layout.Lits(); int(v) <= s.Formula.Variables(); v++ {
			if !slices.Contains(squares, v) && !slices.Contains(squares, -v) {
				auxiliaries = append(auxiliaries, v)
			}
		}
		if len(auxiliaries) == 0 {
			return clauses
		}
		from, to := pick(rng, auxiliaries), pick(rng, auxiliaries)
		for _, clause := range clauses {
			for i, l := range clause {
				if l.Var() == from {
					clause[i] = l / from * to
				}
			}
		}
		return clauses
	},
}

func pick[T any](rng *rand.Rand, items []T) T { return items[rng.IntN(len(items))] }

// mutant returns a right formula of size 4 to 9, ours or another's, with a mutation or two.
func mutant(t *testing.T, rng *rand.Rand) (s Subject, story string) {
	p := testkit.Empty(t, 4+min(rng.IntN(6), rng.IntN(8)))
	if constrained := testkit.RandomProblems(t, rng.Uint64(), 1, 9)[0]; rng.IntN(3) == 0 && constrained.Size() >= 4 {
		p = constrained
	}
	p = p.WithUnique(rng.IntN(5) == 0)
	if story = pick(rng, slices.Sorted(maps.Keys(styles))); rng.IntN(3) == 0 {
		s = written(t, story, p)
	} else {
		story = pick(rng, builtins()) + pick(rng, []string{"", "+cols"}) + pick(rng, []string{"", "+prune"})
		s = encoded(t, story, p, rng.IntN(2) == 0)
	}
	story = fmt.Sprintf("%s for size %d, %+v", story, p.Size(), p.Constraints())
	clauses := clausesOf(s.Formula)
	for left := 1 + rng.IntN(5)/4; left > 0 && len(clauses) > 0; left-- {
		name := pick(rng, slices.Sorted(maps.Keys(mutations)))
		clauses, story = mutations[name](rng, clauses, s), story+", "+name
	}
	s.Formula = formulaOf(clauses)
	return s, story
}

func holdAgainstListing(t *testing.T, seed uint64, mutants int) {
	rng := rand.New(rand.NewPCG(seed, 0))
	verdicts := make(map[Verdict]int)
	for i := range mutants {
		s, story := mutant(t, rng)
		s.Formula = withBoardDeclared(s)
		p := s.Board.Problem
		d, err := s.decide(t.Context(), time.Hour)
		if err != nil {
			t.Fatalf("mutant %d, %s: %v", i, story, err)
		}
		verdicts[d.Verdict()]++
		boards, extra := listed(t, s)
		solutions := testkit.Collect(t, native.Engine{}.Solutions(t.Context(), p))
		missing := boards < len(solutions)
		if extra && d.Missing == nil {
			missing = slices.ContainsFunc(solutions[:min(40, len(solutions))], func(b board.Solution) bool { return !allows(t, s, b.Queens()) })
		}
		if extra != (d.Extra != nil) || extra == d.noExtra.Proved || missing != (d.Missing != nil) || missing == d.noneMissing.Proved {
			t.Fatalf("mutant %d, %s: listing has extra %t and missing %t, but %s", i, story, extra, missing, d.Summary())
		}
		if e := d.Extra; e != nil {
			if _, invalid := sat.CheckedBoard(p, e.Queens); invalid == nil || !allows(t, s, e.Queens) {
				t.Fatalf("mutant %d, %s: %v is no extra board", i, story, e.Queens)
			}
		}
		if e := d.Missing; e != nil {
			if _, invalid := sat.CheckedBoard(p, e.Queens); invalid != nil || allows(t, s, e.Queens) {
				t.Fatalf("mutant %d, %s: %v is no missing board", i, story, e.Queens)
			}
		}
	}
	if t.Log(verdicts); min(verdicts[Proved], verdicts[Faulty]) < mutants/5 {
		t.Errorf("too few of the mutations are harmless, or harmful: %v", verdicts)
	}
}

// Each half of the rule for the rows and for the columns is there or not, and only counting can make up for it.
func TestCountingClaimsNoMoreThanListing(t *testing.T) {
	right := 0
	for halves := range 16 {
		d := newDraft(5)
		d.direct()
		d.guard(d.diagonals())
		for i, family := range [][][]board.Square{d.rows(), d.cols()} {
			if halves>>i&1 == 1 {
				d.demand(family)
			}
			if halves>>i&4 == 4 {
				d.guard(family)
			}
		}
		s := d.subject(t, testkit.Empty(t, 5))
		decision, err := Decide(t.Context(), s)
		if _, extra := listed(t, s); err != nil || extra != (decision.Verdict() == Faulty) {
			t.Errorf("halves %04b: listing has extra %t, but %s, %v", halves, extra, decision.Summary(), err)
		}
		if decision.Verdict() == Proved {
			right++
		}
	}
	if right < 7 {
		t.Errorf("only %d are proved, but counting gives 7", right)
	}
}

// withBoardDeclared returns the formula with all variables of the board, even those that a mutation left in no clause.
func withBoardDeclared(s Subject) *cnf.Formula {
	for _, l := range s.Board.Layout.Lits() {
		for s.Formula.Variables() < int(l.Var()) {
			s.Formula.NewVar()
		}
	}
	return s.Formula
}

func TestVerdictsOnMutantsMatchListing(t *testing.T) { holdAgainstListing(t, 1, 150) }

func TestVerdictsOnManyMutantsMatchListing(t *testing.T) {
	testkit.Long(t)
	holdAgainstListing(t, 2, 2500)
}
