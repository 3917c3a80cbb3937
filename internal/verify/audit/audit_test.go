package audit

import (
	"slices"
	"strings"
	"testing"

	"queens.test/queens.git/board"
	"queens.test/queens.git/compare"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/dev/planted"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/native"
)

// audited encodes one problem, renames its variables, and holds that against another.
func audited(t *testing.T, encoded, meant board.Problem, rename func(cnf.Lit) cnf.Lit, reference compare.Engine) (Report, error) {
	t.Helper()
	var right, renamed cnf.Formula
	if _, err := (encode.Encoding{}).Encode(&right, encoded); err != nil {
		t.Fatal(err)
	}
	for clause := range right.Clauses() {
		var lits []cnf.Lit
		for _, l := range clause {
			if v := rename(l.Var()); v != 0 {
				lits = append(lits, v*(l/l.Var()))
			} else { // as a reader takes it
				renamed.AddClause(lits...)
				lits = nil
			}
		}
		renamed.AddClause(lits...)
	}
	layout, err := encode.NewLayout(meant, nil)
	if err != nil {
		t.Fatal(err)
	}
	return Job{Formula: &renamed, Layout: layout, Problem: meant, Reference: reference, Cap: 1000}.Run(t.Context())
}

func unchanged(v cnf.Lit) cnf.Lit { return v }

func TestAnotherNumberingEarnsAHint(t *testing.T) {
	six := testkit.Empty(t, 6)
	given := testkit.Problem(t, 6, board.Constraints{Queens: []board.Square{{Row: 0, Col: 1}}})
	for hint, c := range map[string]struct {
		encoded, meant board.Problem
		rename         func(cnf.Lit) cnf.Lit
	}{
		"for N=7. Is the size 6 right": {testkit.Empty(t, 7), six, unchanged},
		"for N=5. Is the size 6 right": {testkit.Empty(t, 5), six, unchanged},
		"variables count from 1":       {six, six, func(v cnf.Lit) cnf.Lit { return v - 1 }},
		"Variable 1 is in no clause":   {six, six, func(v cnf.Lit) cnf.Lit { return v + 6 }},
		"rows and columns swapped":     {given, given, func(v cnf.Lit) cnf.Lit { return (v-1)%6*6 + (v-1)/6 + 1 }},
	} {
		r, err := audited(t, c.encoded, c.meant, c.rename, native.Engine{})
		if err != nil || !slices.ContainsFunc(r.Hints, func(h string) bool { return strings.Contains(h, hint) }) {
			t.Errorf("want a hint with %q, got %q, %v", hint, r.Hints, err)
		}
	}
	if r, err := audited(t, six, given, unchanged, native.Engine{}); err != nil || !r.Faulty() || r.Hints != nil {
		t.Errorf("a forgotten queen is no numbering: %+v, %v", r, err)
	}
}

func TestAFaultyReferenceIsCaught(t *testing.T) {
	six := testkit.Empty(t, 6)
	for _, fault := range []string{"drops", "invents"} {
		if _, err := audited(t, six, six, unchanged, planted.Engines()[fault]); err == nil || run.Of(err).Kind != run.Wrong {
			t.Errorf("a reference that %s: %v", fault, err)
		}
	}
}
