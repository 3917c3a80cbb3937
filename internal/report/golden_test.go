package report

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"queens.test/queens.git/internal/results"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func TestGolden(t *testing.T) {
	for _, c := range []struct {
		file       string
		experiment results.Experiment
		format     Format
		view       View
	}{
		{"simple.txt", simple(t), Table, Auto},
		{"simple.json", simple(t), JSON, Auto},
		{"repeated.txt", repeated(t), Table, Auto},
		{"repeated.tex", repeated(t), LaTeX, Auto},
		{"repeated.csv", repeated(t), CSV, Auto},
		{"faulty.txt", faulty(t), Table, Auto},
		{"faulty.md", faulty(t), Markdown, Auto},
		{"faulty-summary.txt", faulty(t), Table, Summary},
		{"faulty-summary.csv", faulty(t), CSV, Summary},
		{"transition.txt", transition(t, 8), Table, Auto},
		{"study.txt", encodingStudy(t), Table, Summary},
		{"pivot.md", encodingStudy(t), Markdown, Pivot},
		{"pivot.csv", encodingStudy(t), CSV, Pivot},
		{"foreign.txt", foreign(t), Table, Auto},
		{"awkward.txt", awkward(t), Table, Auto},
	} {
		golden(t, c.file, written(t, c.experiment, c.format, Options{View: c.view}))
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
