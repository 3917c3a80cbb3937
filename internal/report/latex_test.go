package report

import (
	"bytes"
	"cmp"
	"fmt"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/results"
	"queens.test/queens.git/internal/table"
)

// compiled returns the log of a two-column article with that body.
func compiled(t *testing.T, dir, body string) string {
	source := `\documentclass[twocolumn,a4paper]{article}\usepackage{booktabs,graphicx}\begin{document}` + "\n" + body + `\end{document}`
	if err := os.WriteFile(filepath.Join(dir, "paper.tex"), []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), testkit.Program(t, "pdflatex"), "-halt-on-error", "-interaction=nonstopmode", "-draftmode", "paper.tex")
	cmd.Dir = dir
	log, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, log)
	}
	return string(log)
}

func TestLaTeXCompiles(t *testing.T) {
	e := awkward(t)
	e.Plan.Contenders[0].Engine = strings.Repeat("W", 5000)
	body := written(t, e, LaTeX, Options{})
	for r := range rune(0x180) {
		body += table.EscapeLaTeX(string(r)) + " "
	}
	compiled(t, t.TempDir(), body)
}

func TestTablesAndPlotsFitAColumn(t *testing.T) {
	dir := t.TempDir()
	var body strings.Builder
	for _, e := range []results.Experiment{encodingStudy(t), crowded(t), faulty(t), foreign(t), transition(t, 2)} {
		for _, opts := range []Options{{}, {View: Summary}, {View: Pivot}, {Columns: analysis.Engine}, {Rows: analysis.Encoding, Metric: analysis.Clauses}} {
			body.WriteString(written(t, e, LaTeX, opts) + "\n")
		}
	}
	body.WriteString(changes(t, encodingStudy(t), slowed(t, func(*results.Sample) {}), LaTeX, Options{}))
	for i, e := range []results.Experiment{encodingStudy(t), crowded(t)} {
		plots, err := Plots(e, Options{Scatter: []string{"gini,cadical"}})
		if err != nil {
			t.Fatal(err)
		}
		for _, plot := range plots {
			name := fmt.Sprintf("%s%d.pdf", plot.Name, i)
			pdf, err := plot.PDF()
			if err := cmp.Or(err, os.WriteFile(filepath.Join(dir, name), pdf, 0o644)); err != nil {
				t.Fatal(err)
			}
			fmt.Fprintf(&body, "\n\\noindent\\includegraphics{%s}\n", name)
		}
	}
	if log := compiled(t, dir, body.String()); strings.Contains(log, "Overfull") {
		t.Errorf("got\n%s", log)
	}
	if log := compiled(t, dir, `\noindent\rule{222pt}{1pt}`); !strings.Contains(log, "Overfull") {
		t.Errorf("a box wider than the column passes:\n%s", log)
	}
}

func TestPDFSpellsMicroseconds(t *testing.T) {
	plots, err := Plots(encodingStudy(t), Options{})
	if err != nil {
		t.Fatal(err)
	}
	pdf, err := plots[0].PDF()
	cmd := exec.CommandContext(t.Context(), testkit.Program(t, "pdftotext"), "-", "-")
	cmd.Stdin = bytes.NewReader(pdf)
	if text, _ := cmd.Output(); err != nil || !regexp.MustCompile(`100[µμ]s`).Match(text) {
		t.Errorf("got %s, %v", text, err)
	}
}

func TestLaTeXDropsOnlyIdleColumns(t *testing.T) {
	unsatisfiable := madeUp(results.Plan{Problems: emptyBoards(t, 2, 3), Contenders: []results.Contender{native, gini}, Repeat: 2},
		func(s *results.Sample) { s.Verdict, s.Count = compare.Agree, new(big.Int) })
	got := written(t, unsatisfiable, LaTeX, Options{})
	if strings.Contains(got, "& timeouts") || strings.Contains(got, "& faults") || !strings.Contains(got, "& solutions") {
		t.Errorf("got\n%s", got)
	}
}
