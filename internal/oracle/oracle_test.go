package oracle_test

import (
	"math/big"
	"strings"
	"testing"
	"time"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/dev/planted"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/oracle"
	"queens.test/queens.git/internal/run"
)

func TestPlantedFaultsAreCaught(t *testing.T) {
	blocked := testkit.Problem(t, 6, board.Constraints{Blocked: []board.Square{{Row: 0, Col: 1}}})
	for fault, want := range map[string]string{
		"drops": "lacks the solution", "repeats": "twice", "swaps": "twice", "denies": "there is one", "invents": "invalid board",
	} {
		for _, p := range []board.Problem{testkit.Empty(t, 6), blocked} {
			answer := oracle.Answer{Engine: planted.Engines()[fault], Problem: p}
			_, errCount := answer.Count(t.Context())
			var errList error
			for _, errList = range answer.Boards(t.Context(), run.All) {
			}
			for _, err := range []error{errCount, errList} {
				if err == nil || run.Of(err).Verdict != run.Wrong || !strings.Contains(err.Error(), want) {
					t.Errorf("%s on %v: got %v", fault, p.Constraints(), err)
				}
			}
		}
	}
}

func TestClaims(t *testing.T) {
	corner := board.Constraints{Blocked: []board.Square{{}}}
	for _, c := range []struct {
		problem        board.Problem
		count          int64
		checked, wrong bool
	}{
		{testkit.Problem(t, 8, corner), 88, true, false},
		{testkit.Problem(t, 8, corner), 107, false, true},
		{testkit.Empty(t, 3), 0, true, false},
		{testkit.Empty(t, 1000), 0, false, true},
		{testkit.Empty(t, 20), 39029188884, true, false},
		{testkit.Empty(t, 8).WithUnique(true), 92, false, true},
		{testkit.Empty(t, 40), 7, false, false},
	} {
		checked, err := oracle.Claim{Problem: c.problem, Count: big.NewInt(c.count), Patience: time.Minute}.Check(t.Context())
		if checked != c.checked || (err != nil) != c.wrong {
			t.Errorf("%d solutions of N=%d: got %v, %v", c.count, c.problem.Size(), checked, err)
		}
	}
}
