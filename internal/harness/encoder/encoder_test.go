//go:build unix

package encoder

import (
	"errors"
	"math/big"
	"testing"

	"queens.test/queens.git/board"
	"queens.test/queens.git/compare"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/results"
)

func TestAFloodCostsOneFormula(t *testing.T) {
	testkit.Long(t)
	for _, command := range []string{"yes c {n}", `sh -c "yes c {n} >{out}"`, `sh -c "yes {n} >&2"`} {
		w := Runner{Problem: testkit.Empty(t, 4)}
		f, err := w.Make(t.Context(), results.Encoding{Name: "flood", Encoder: &results.Encoder{Command: results.Raw(command)}})
		if w.Close(); err != nil || f.Failed == nil || f.Failed.Verdict != compare.NoFormula {
			t.Errorf("%s: got %+v, %v", command, f, err)
		}
	}
}

// The formula lacks the board 1 3 0 2, and allows two queens on a diagonal.
func TestBlameOnAnUnprovedFormula(t *testing.T) {
	p := testkit.Empty(t, 4)
	w := Runner{Problem: p}
	defer w.Close()
	f, err := w.Make(t.Context(), results.Encoding{Name: "pairwise", Encoder: new(results.Encoder)})
	layout, errLayout := encode.NewLayout(p, nil)
	if err := errors.Join(err, errLayout, w.store(f, testkit.Formula(-2, 0, -1, -4, 0), layout)); err != nil {
		t.Fatal(err)
	}
	one := func(columns ...int) compare.Boards {
		return compare.Boards{Count: 1, Queens: board.Solution(columns).Queens()}
	}
	ended := big.NewInt(1)
	for name, c := range map[string]struct {
		result compare.Result
		want   compare.Verdict
	}{
		"lacks a forbidden board":   {compare.Result{Count: ended, Missing: one(1, 3, 0, 2)}, compare.WrongFormula},
		"lacks an allowed board":    {compare.Result{Count: ended, Missing: one(2, 0, 3, 1)}, compare.Wrong},
		"lists an allowed mistake":  {compare.Result{Invalid: one(0, 1, 2, 3)}, compare.WrongFormula},
		"lists a forbidden mistake": {compare.Result{Invalid: one(1, 1, 1, 1)}, compare.Wrong},
		"repeats a board":           {compare.Result{Count: ended, Duplicate: one(2, 0, 3, 1)}, compare.Wrong},
		"gives a false model":       {compare.Result{}, compare.Wrong},
		"gives another count":       {compare.Result{Count: ended}, compare.Unchecked},
	} {
		c.result.Verdict = compare.Wrong
		for audit, want := range map[results.Audit]compare.Verdict{results.Unproved: c.want, results.Proved: compare.Wrong} {
			f.Audit = audit
			if got, err := w.Blame(t.Context(), f, c.result); err != nil || got.Verdict != want {
				t.Errorf("a solver that %s, on a formula that is %s: got %+v, %v", name, audit, got, err)
			}
		}
	}
}
