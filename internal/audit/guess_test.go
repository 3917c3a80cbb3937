package audit

import (
	"math/rand/v2"
	"testing"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/audit/locate"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/sat/cnffile"
)

// unaided decides a formula that does not say where its board is.
func unaided(t *testing.T, f *cnf.Formula, p board.Problem) (Decision, error) {
	file := cnffile.File{File: cnf.File{Variables: f.Variables()}, Name: "f"}
	found, err := locate.Find(t.Context(), locate.Query{File: file, Formula: f, Problem: &p})
	if err != nil {
		t.Fatal(err)
	}
	return Decide(t.Context(), Subject{Formula: f, Board: found})
}

// permuted renames the first variables of a formula among themselves.
func permuted(rng *rand.Rand, f *cnf.Formula, count int) *cnf.Formula {
	to, clauses := rng.Perm(count), clausesOf(f)
	for _, clause := range clauses {
		for i, l := range clause {
			if int(l.Var()) <= count {
				clause[i] = l / l.Var() * cnf.Lit(to[l.Var()-1]+1)
			}
		}
	}
	return formulaOf(clauses)
}

func TestAModelWithoutItsMapIsNotBlamed(t *testing.T) {
	for n := 2; n <= 10; n++ {
		for _, spec := range []string{"log", "order"} {
			p := testkit.Empty(t, n)
			if d, err := unaided(t, encoded(t, spec, p, false).Formula, p); err == nil && d.Verdict() != Proved {
				t.Errorf("%s for size %d is blamed under %s", spec, n, d.Board.How)
			}
		}
	}
}

func TestAFullBoardDoesNotClearJustAnyFormula(t *testing.T) {
	full := testkit.Problem(t, 4, board.Constraints{Queens: board.Solution{1, 3, 0, 2}.Queens()})
	if d, err := unaided(t, encoded(t, "log", testkit.Empty(t, 4), false).Formula, full); err == nil {
		t.Errorf("%s, under %s", d.Summary(), d.Board.How)
	}
}

func TestARightFormulaIsNotBlamedForItsNumbering(t *testing.T) { renumber(t, 25) }

func TestManyRightFormulasAreNotBlamedForTheirNumbering(t *testing.T) {
	testkit.Long(t)
	renumber(t, 1200)
}

func renumber(t *testing.T, problems int) {
	rng := rand.New(rand.NewPCG(1, 0))
	for i, p := range testkit.RandomProblems(t, 1, problems, 10) {
		spec := pick(rng, builtins()) + pick(rng, []string{"", "+cols"}) + pick(rng, []string{"", "+prune"})
		s := encoded(t, spec, p, false)
		if d, err := unaided(t, s.Formula, p); s.Board.Layout.Direct() && (err != nil || d.Verdict() != Proved) {
			t.Errorf("%d: %s for size %d, %+v: %s, %v", i, spec, p.Size(), p.Constraints(), d.Summary(), err)
		}
		for name, f := range map[string]*cnf.Formula{
			"as it is":               s.Formula,
			"its squares permuted":   permuted(rng, s.Formula, len(s.Board.Layout.Lits())),
			"its variables permuted": permuted(rng, s.Formula, s.Formula.Variables()),
			"shuffled":               encoded(t, spec, p, true).Formula,
		} {
			if d, err := unaided(t, f, p); err == nil && d.Verdict() == Faulty {
				t.Errorf("%d: %s for size %d, %+v, %s, is blamed under %s", i, spec, p.Size(), p.Constraints(), name, d.Board.How)
			}
		}
	}
}
