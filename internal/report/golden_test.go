package report

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"queens.test/queens.git/internal/report/content"

	"queens.test/queens.git/internal/results"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func TestGolden(t *testing.T) {
	for _, c := range []struct {
		file       string
		experiment results.Experiment
		format     Format
		view       content.View
	}{
		{"simple.txt", simple(t), Table, content.Auto},
		{"simple.json", simple(t), JSON, content.Auto},
		{"repeated.txt", repeated(t), Table, content.Auto},
		{"repeated.tex", repeated(t), LaTeX, content.Auto},
		{"repeated.csv", repeated(t), CSV, content.Auto},
		{"faulty.txt", faulty(t), Table, content.Auto},
		{"faulty.md", faulty(t), Markdown, content.Auto},
		{"faulty-summary.txt", faulty(t), Table, content.Summary},
		{"faulty-summary.csv", faulty(t), CSV, content.Summary},
		{"transition.txt", transition(t, 8), Table, content.Auto},
		{"study.txt", encodingStudy(t), Table, content.Summary},
		{"pivot.md", encodingStudy(t), Markdown, content.Pivot},
		{"pivot.csv", encodingStudy(t), CSV, content.Pivot},
		{"foreign.txt", foreign(t), Table, content.Auto},
		{"awkward.txt", awkward(t), Table, content.Auto},
	} {
		golden(t, c.file, written(t, c.experiment, c.format, content.Options{View: c.view}))
	}
}

func golden(t *testing.T, file, got string) {
	t.Helper()
	path := filepath.Join("testdata", file)
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if want, err := os.ReadFile(path); err != nil || got != string(want) {
		t.Errorf("%s differs (%v); go test -update rewrites it. Got\n%s", path, err, got)
	}
}
