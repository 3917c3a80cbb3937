package report

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"queens.test/queens.git/internal/report/content"
	"queens.test/queens.git/internal/report/render"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/results"
)

func changes(t testing.TB, before, after results.Experiment, f Format, opts content.Options) string {
	t.Helper()
	var out strings.Builder
	r, err := OfChanges(before, after, opts)
	if err == nil {
		err = r.Write(&out, f, render.Screen{})
	}
	if err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestChanges(t *testing.T) {
	after := slowed(t, func(s *results.Sample) {
		if s.Contender == 1 && s.Problem == 1 && s.Repeat == 3 {
			stop(s, compare.Wrong, "it answers UNSAT")
		}
	})
	onGini := content.Options{Filter: analysis.Filter{Engines: []string{"gini"}}}
	golden(t, "changes.txt", changes(t, encodingStudy(t), after, Table, onGini))
	golden(t, "changes.csv", changes(t, encodingStudy(t), after, CSV, onGini))

	var got struct {
		Runs []struct {
			Encoding    string
			Significant bool
			NewFault    bool `json:"new_fault"`
		}
	}
	if err := json.Unmarshal([]byte(changes(t, encodingStudy(t), after, JSON, onGini)), &got); err != nil || len(got.Runs) != 12 {
		t.Fatalf("got %+v, %v", got, err)
	}
	for i, r := range got.Runs {
		if r.Significant != (r.Encoding == "compact+cols") || r.NewFault != (i == 4) {
			t.Errorf("run %d: got %+v", i, r)
		}
	}
}

func TestStudiesAreMatchedByNamesAndBoards(t *testing.T) {
	study := func(sizes []int, contenders ...results.Contender) results.Experiment {
		return madeUp(results.Plan{Problems: emptyBoards(t, sizes...), Contenders: slices.Insert(contenders, 0, native)}, nil)
	}
	rebuilt, renamed := gini, gini
	rebuilt.Version, renamed.Engine = "v2", "./new"
	moved := study([]int{9, 8}, gophersat, rebuilt)
	moved.Plan.Problems[1].Name = "eight.txt"
	before := study([]int{7, 8}, gini, gophersat)
	for want, after := range map[string]results.Experiment{
		"eight.txt  gini  ":              moved,
		"3 runs before and 3 after":      moved,
		"gini → ./new":                   study([]int{8}, renamed, gophersat),
		"left out: 4 runs before and 0 ": study([]int{8}, gini),
	} {
		if got := changes(t, before, after, Table, content.Options{}); !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
	otherGoal := study([]int{8}, gini)
	otherGoal.Plan.Goal = compare.First
	for want, after := range map[string]results.Experiment{
		"no problem in common":    study([]int{5}, gini),
		"no contender in common":  study([]int{8}, results.Contender{Engine: "a", Encoding: "b"}),
		"goal all, and the other": otherGoal,
	} {
		if _, err := OfChanges(before, after, content.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
