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
	"queens.test/queens.git/internal/report/content"
	"queens.test/queens.git/internal/report/plots/chart"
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
		charts, got := plotted(t, c.experiment, content.Options{})
		for plot, drawn := range charts {
			svg, err := drawn.SVG(chart.Screen)
			if err := cmp.Or(err, xml.Unmarshal(svg, new(struct{}))); err != nil || len(svg) > 150_000 {
				t.Errorf("%s, %s: %d bytes, %v", name, plot, len(svg), err)
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestTitlesAndNotesAreInThePictureExceptOnPaper(t *testing.T) {
	charts, _ := plotted(t, awkward(t), content.Options{})
	for medium, want := range map[chart.Medium]bool{chart.Screen: true, chart.Paper: false} {
		svg, err := charts["time"].SVG(medium)
		for _, text := range []string{"against board size", "seed=1", "seed=2"} {
			if err != nil || bytes.Contains(svg, []byte(text)) != want {
				t.Errorf("medium %d, %q: %v", medium, text, err)
			}
		}
	}
}

func TestADisqualifiedEncoderHasNoLineInAnyPlot(t *testing.T) {
	e := foreign(t)
	charts, names := plotted(t, e, content.Options{})
	for name, c := range charts {
		for _, panel := range c.Panels {
			if len(panel.Series) != 2 || !slices.Contains(c.Notes, "Disqualified, and not shown: broken.") {
				t.Errorf("%s: %+v", name, c)
			}
		}
	}
	if !slices.Contains(names, "size") {
		t.Errorf("got only %v", names)
	}
}

func TestOnlyAnswersArePlottedAsTimes(t *testing.T) {
	plan := results.Plan{Problems: emptyBoards(t, 4, 5, 5, 5), Contenders: []results.Contender{native, gini, gophersat}}
	charts, _ := plotted(t, madeUp(plan, func(s *results.Sample) {
		s.Stats = compare.Stats{SolveTime: 7}
		switch {
		case s.Contender == 1 && s.Problem >= 2:
			stop(s, compare.Timeout, "")
		case s.Contender == 2 && s.Problem == 0:
			s.Verdict = compare.Wrong
		}
	}), content.Options{})
	times, cactus := charts["time"], charts["cactus"]
	if len(times.Panels) != 1 || len(cactus.Panels) != 1 || !slices.Contains(cactus.Notes, "Disqualified, and not shown: gophersat sequential.") {
		t.Fatalf("the wrong contender is plotted, or not named: %+v", cactus)
	}
	if got := times.Panels[0].Series[0].Points; got[0].Y != 7 || !math.IsInf(got[1].Y, 1) {
		t.Errorf("one solved problem of three gives a time: %v", got)
	}
	if got := times.Panels[0].Series[0].Stopped; !slices.Equal(got, []float64{5}) || times.Limit != float64(time.Minute) {
		t.Errorf("timeouts are marked at %v, %v", got, times.Limit)
	}
	if got := cactus.Panels[0].Series[0].Points; len(got) != 2 {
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
		charts, _ := plotted(t, madeUp(results.Plan{Goal: c.goal, Problems: c.problems, Contenders: []results.Contender{native, gini}}, nil), content.Options{})
		if got := charts["time"]; len(got.Panels[0].Series) != c.lines {
			t.Errorf("goal %s on %v: %+v", c.goal, c.problems, got)
		}
	}
}

func TestEachEngineHasAPanelAndEachEncodingAStyle(t *testing.T) {
	styles := make(map[string]int)
	for _, filter := range []analysis.Filter{{}, {Encodings: []string{"compact+cols,bitwise+cols"}}} {
		charts, _ := plotted(t, encodingStudy(t), content.Options{Filter: filter})
		panels := charts["time"].Panels
		if len(panels) != 2 || panels[0].Title != "gini" || panels[1].Title != "cadical" {
			t.Fatalf("got %+v", panels)
		}
		for _, series := range slices.Concat(panels[0].Series, panels[1].Series) {
			styles[series.Name] = cmp.Or(styles[series.Name], series.Style)
			if series.Style != styles[series.Name] {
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
		opts := content.Options{Scatter: []string{names}}
		_, err := OfStudy(encodingStudy(t), opts)
		if (err != nil) != (want == 0) {
			t.Fatalf("%s: got %v", names, err)
		}
		if err != nil {
			continue
		}
		charts, _ := plotted(t, encodingStudy(t), opts)
		if got := charts["scatter"].Panels[0].Series; len(got) != want || len(got[0].Points) != 3*7 {
			t.Errorf("%s: got %+v", names, got)
		}
	}
}
