package content

import (
	"math/big"
	"testing"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/report/analysis"
)

func TestAnswerCell(t *testing.T) {
	some := compare.Boards{Count: 5}
	for _, c := range []struct {
		goal   compare.Goal
		result compare.Result
		want   string
	}{
		{compare.All, compare.Result{Count: big.NewInt(0)}, "0"},
		{compare.All, compare.Result{}, "-"},
		{compare.All, compare.Result{Valid: some}, "≥ 5"},
		{compare.First, compare.Result{Count: big.NewInt(1)}, "SAT"},
		{compare.First, compare.Result{Count: big.NewInt(0)}, "UNSAT"},
		{compare.First, compare.Result{}, "-"},
	} {
		if got := answerCell(c.goal, c.result); got != c.want {
			t.Errorf("%s, %+v: got %q, want %q", c.goal, c.result, got, c.want)
		}
	}
}

func TestAScaleHasOneUnitAndKeepsTwoDigits(t *testing.T) {
	for want, nanoseconds := range map[string][]float64{
		"t (ms) 4.16 769.00":     {4.16e6, 769e6},
		"t (s) 0.15 50.00":       {150e6, 50e9},
		"t (µs) 66.8 900.0":      {66.8e3, 900e3},
		"t (ms) 0.067 60000.000": {66.8e3, 60e9},
		"t (s) 120 3600":         {120e9, 3600e9},
		"t (ms) 0.00 2.00":       {0, 2e6},
	} {
		s := newScale(analysis.Nanoseconds, nanoseconds)
		if got := s.heading("t") + " " + s.format(nanoseconds[0]) + " " + s.format(nanoseconds[1]); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
