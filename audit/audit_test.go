package audit_test

import (
	"errors"
	"slices"
	"testing"

	"queens.test/queens.git/audit"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/dev/testkit"
)

func encoded(t *testing.T, name string, n int) (*cnf.Formula, encode.Layout) {
	e, err := encode.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	var f cnf.Formula
	layout, err := e.Encode(&f, testkit.Empty(t, n))
	if err != nil {
		t.Fatal(err)
	}
	return &f, layout
}

func TestAMissingBoardNamesItsClause(t *testing.T) {
	f, _ := encoded(t, "sequential", 6)
	f.AddClause(-5) // No queen on (0,4), which keeps a board of the only class.
	p := testkit.Empty(t, 6)
	r, err := audit.Formula(t.Context(), f, p, audit.Options{})
	if err != nil || r.Verdict != audit.Faulty || r.Extra != nil || !slices.Equal(r.Missing.Clauses, []int{f.Len() - 1}) {
		t.Fatalf("got %+v, %v", r, err)
	}
	if r, err := audit.Formula(t.Context(), f, p, audit.Options{UpToSymmetry: true}); err != nil || r.Verdict != audit.Proved {
		t.Errorf("up to symmetry: got %+v, %v", r, err)
	}
}

func TestABoardThatCannotBeFoundNeedsALayout(t *testing.T) {
	f, layout := encoded(t, "log", 8)
	p := testkit.Empty(t, 8)
	if _, err := audit.Formula(t.Context(), f, p, audit.Options{}); !errors.Is(err, audit.ErrNoBoard) {
		t.Errorf("without a layout: got %v", err)
	}
	if r, err := audit.Formula(t.Context(), f, p, audit.Options{Layout: &layout}); err != nil || r.Verdict != audit.Proved || r.Propagation.Attacks {
		t.Errorf("with its layout: got %+v, %v", r, err)
	}
	if _, err := audit.Formula(t.Context(), f, testkit.Empty(t, 9), audit.Options{Layout: &layout}); err == nil {
		t.Error("a layout of another size was taken")
	}
}
