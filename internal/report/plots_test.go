package report

import (
	"bytes"
	"encoding/xml"
	"math"
	"slices"
	"testing"

	"queens.test/queens.git/board"
	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/harness/results"
	"queens.test/queens.git/internal/report/analysis"
)

func TestPlotsFollowTheData(t *testing.T) {
	two := results.Plan{Problems: emptyBoards(t, 4, 5), Contenders: []results.Contender{native, gini}}
	for name, c := range map[string]struct {
		experiment results.Experiment
		want       []string
	}{
		"one problem":   {simple(t), nil},
		"sizes":         {crowded(t), []string{"time", "cactus", "size"}},
		"markup":        {awkward(t), []string{"time", "cactus", "size"}},
		"constraints":   {transition(t, 1000), []string{"cactus", "satisfiable"}},
		"only timeouts": {madeUp(two, func(s *results.Sample) { stop(s, compare.Timeout, "") }), []string{"size"}},
		"no figures":    {madeUp(two, func(s *results.Sample) { s.Stats = compare.Stats{} }), nil},
	} {
		plots, err := Plots(c.experiment)
		var got []string
		for _, p := range plots {
			got = append(got, p.Name)
			if err := xml.Unmarshal(p.SVG, new(struct{})); err != nil || len(p.SVG) > 60_000 {
				t.Errorf("%s, %s: %d bytes, %v", name, p.Name, len(p.SVG), err)
			}
		}
		if err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, %v, want %v", name, got, err, c.want)
		}
	}
}

func TestPlotsSpellOutShortenedNames(t *testing.T) {
	plots, err := Plots(awkward(t))
	if err != nil || !bytes.Contains(plots[0].SVG, []byte("--seed=1")) || !bytes.Contains(plots[0].SVG, []byte("--seed=2")) {
		t.Errorf("the plot does not tell two long commands apart (%v)", err)
	}
}

func TestOnlyAnswersArePlottedAsTimes(t *testing.T) {
	plan := results.Plan{Problems: emptyBoards(t, 4, 5, 5, 5), Contenders: []results.Contender{native, gini, gophersat}}
	a, err := analysis.New(madeUp(plan, func(s *results.Sample) {
		s.Stats = compare.Stats{SolveTime: 7}
		switch {
		case s.Contender == 1 && s.Problem >= 2:
			stop(s, compare.Timeout, "")
		case s.Contender == 2 && s.Problem == 0:
			s.Verdict = compare.Wrong
		}
	}))
	if err != nil {
		t.Fatal(err)
	}
	times, cactus := timeChart(a), cactusChart(a)
	if len(times.Series) != 2 || len(cactus.Series) != 2 || !slices.Contains(cactus.Notes, "Disqualified: gophersat sequential") {
		t.Fatalf("the wrong contender is plotted, or not named: %+v", cactus)
	}
	if got := times.Series[1].Points; got[0].Y != 7 || !math.IsInf(got[1].Y, 1) {
		t.Errorf("one solved problem of three gives a time: %v", got)
	}
	if got := cactus.Series[1].Points; len(got) != 2 {
		t.Errorf("two solved problems give %v", got)
	}
}

func TestTheReferenceIsPlottedOnlyWhereItSearches(t *testing.T) {
	blocked := results.Problem{Name: "blocked", Board: testkit.Problem(t, 6, board.Constraints{Blocked: []board.Square{{}}})}
	for _, c := range []struct {
		goal     compare.Goal
		problems []results.Problem
		lines    int
	}{
		{compare.First, emptyBoards(t, 4, 5), 1},
		{compare.First, append(emptyBoards(t, 4), blocked), 2},
		{compare.All, emptyBoards(t, 4, 5), 2},
	} {
		a, err := analysis.New(madeUp(results.Plan{Goal: c.goal, Problems: c.problems, Contenders: []results.Contender{native, gini}}, nil))
		if err != nil {
			t.Fatal(err)
		}
		if got := timeChart(a); len(got.Series) != c.lines || len(got.Notes) != 2-c.lines {
			t.Errorf("goal %s on %v: %+v", c.goal, c.problems, got)
		}
	}
}
