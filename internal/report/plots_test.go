package report

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"maps"
	"math"
	"slices"
	"testing"
	"time"

	"queens.test/queens.git/board"
	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/results"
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
		"constraints":   {transition(t, 1000), []string{"cactus", "scatter", "satisfiable"}},
		"only timeouts": {madeUp(two, func(s *results.Sample) { stop(s, compare.Timeout, "") }), []string{"time", "size"}},
		"no figures":    {madeUp(two, func(s *results.Sample) { s.Stats = compare.Stats{} }), nil},
	} {
		plots, err := Plots(c.experiment, Options{})
		var got []string
		for _, p := range plots {
			got = append(got, p.Name)
			svg, err := p.SVG()
			if err := cmp.Or(err, xml.Unmarshal(svg, new(struct{}))); err != nil || len(svg) > 120_000 {
				t.Errorf("%s, %s: %d bytes, %v", name, p.Name, len(svg), err)
			}
		}
		if err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, %v, want %v", name, got, err, c.want)
		}
	}
}

func TestPlotsSpellOutShortenedNames(t *testing.T) {
	plots, err := Plots(awkward(t), Options{})
	if err != nil {
		t.Fatal(err)
	}
	if svg, err := plots[0].SVG(); !bytes.Contains(svg, []byte("seed=1")) || !bytes.Contains(svg, []byte("seed=2")) {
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
	times, cactus := metricChart(a, analysis.Time), cactusChart(a, analysis.Time)
	if len(times.Panels) != 2 || len(cactus.Panels) != 2 || !slices.Contains(cactus.Notes, "Disqualified: gophersat sequential") {
		t.Fatalf("the wrong contender is plotted, or not named: %+v", cactus)
	}
	if got := times.Panels[1].Series[0].Points; got[0].Y != 7 || !math.IsInf(got[1].Y, 1) {
		t.Errorf("one solved problem of three gives a time: %v", got)
	}
	if got := times.Panels[1].Series[0].Stopped; !slices.Equal(got, []float64{5}) || times.Limit != float64(time.Minute) {
		t.Errorf("timeouts are marked at %v, %v", got, times.Limit)
	}
	if got := cactus.Panels[1].Series[0].Points; len(got) != 2 {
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
		if got := metricChart(a, analysis.Time); len(got.Panels[0].Series) != c.lines {
			t.Errorf("goal %s on %v: %+v", c.goal, c.problems, got)
		}
	}
}

func TestEachEngineHasAPanelAndEachEncodingAStyle(t *testing.T) {
	styles := make(map[string]int)
	for _, filter := range []analysis.Filter{{}, {Encodings: []string{"compact+cols,bitwise+cols"}}} {
		s, err := newStudy(encodingStudy(t), Options{Filter: filter})
		if err != nil {
			t.Fatal(err)
		}
		panels := s.charts()[0].Panels
		if len(panels) != 2 || panels[0].Title != "gini" || panels[1].Title != "cadical" {
			t.Fatalf("got %+v", panels)
		}
		for _, series := range slices.Concat(panels[0].Series, panels[1].Series) {
			if styles[series.Name] = cmp.Or(styles[series.Name], series.Style); series.Style != styles[series.Name] {
				t.Errorf("%s has two styles", series.Name)
			}
			if band, median := series.Band[0], series.Points[0].Y; band.Low >= median || band.High <= median {
				t.Errorf("the band %v misses the median %v", band, median)
			}
		}
	}
	if len(slices.Compact(slices.Sorted(maps.Values(styles)))) != 4 {
		t.Errorf("got the styles %v", styles)
	}
}

func TestScatterPairsWhatTheNamesShare(t *testing.T) {
	for names, want := range map[string]int{
		"gini,cadical": 4, "pairwise+cols,bitwise+cols": 2, "gini pairwise+cols,cadical compact+cols": 1,
		"gini": 0, "gini,gini": 0, "gini,pairwise+cols": 0,
	} {
		s, err := newStudy(encodingStudy(t), Options{Scatter: []string{names}})
		if (err != nil) != (want == 0) {
			t.Fatalf("%s: got %v", names, err)
		}
		if err != nil {
			continue
		}
		if got := scatterChart(s.Analysis, analysis.Time, s.opts.Scatter).Panels[0].Series; len(got) != want || len(got[0].Points) != 3*7 {
			t.Errorf("%s: got %+v", names, got)
		}
	}
}
