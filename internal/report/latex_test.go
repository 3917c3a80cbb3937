package report

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"queens.test/queens.git/internal/files"
	"queens.test/queens.git/internal/report/content"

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
	body := written(t, e, LaTeX, content.Options{})
	for r := range rune(0x180) {
		body += table.EscapeLaTeX(string(r)) + " "
	}
	compiled(t, t.TempDir(), body)
}

func TestTablesAndFiguresFitThePage(t *testing.T) {
	dir := t.TempDir()
	var body strings.Builder
	for _, e := range []results.Experiment{encodingStudy(t), crowded(t), faulty(t), foreign(t), transition(t, 2)} {
		for _, opts := range []content.Options{{}, {View: content.Full}, {Columns: analysis.Engine}, {Rows: analysis.Encoding, Metric: analysis.Clauses}} {
			body.WriteString(written(t, e, LaTeX, opts) + "\\clearpage\n")
		}
	}
	body.WriteString(changes(t, encodingStudy(t), slowed(t, func(*results.Sample) {}), LaTeX, content.Options{}))
	fmt.Fprintf(&body, `\begin{table}\caption{The author's own float}%s\end{table}`, written(t, crowded(t), LaTeX, content.Options{Metric: analysis.Clauses, View: content.Pivot}))
	for i, e := range []results.Experiment{encodingStudy(t), crowded(t)} {
		r, err := OfStudy(e, content.Options{Scatter: []string{"gini,cadical"}})
		if err != nil {
			t.Fatal(err)
		}
		folder, outputs := fmt.Sprint("figures", i), r.PlotFiles(LaTeX)
		if err := cmp.Or(os.Mkdir(filepath.Join(dir, folder), 0o777), files.WriteSet(t.Context(), filepath.Join(dir, folder), outputs)); err != nil {
			t.Fatal(err)
		}
		for _, o := range outputs {
			if filepath.Ext(o.Name) == ".tex" {
				fmt.Fprintf(&body, "\\input{%s/%s}\n", folder, o.Name)
			}
		}
	}
	if log := compiled(t, dir, body.String()); strings.Contains(log, "Overfull") || strings.Contains(log, "too large") {
		t.Errorf("got\n%s", log)
	}
	if log := compiled(t, dir, `\noindent\rule{222pt}{1pt}`); !strings.Contains(log, "Overfull") {
		t.Errorf("a box wider than the column passes:\n%s", log)
	}
}

func TestATableStaysOneTabular(t *testing.T) {
	got := written(t, crowded(t), LaTeX, content.Options{Rows: analysis.Encoding, Metric: analysis.Clauses})
	if strings.Count(got, `\begin{tabular}`) != 1 {
		t.Errorf("got\n%s", got)
	}
}

func TestPDFSpellsMicroseconds(t *testing.T) {
	charts, _ := plotted(t, encodingStudy(t), content.Options{})
	pdf, err := charts["time"].PDF()
	cmd := exec.CommandContext(t.Context(), testkit.Program(t, "pdftotext"), "-", "-")
	cmd.Stdin = bytes.NewReader(pdf)
	if text, _ := cmd.Output(); err != nil || !regexp.MustCompile(`100[µμ]s`).Match(text) {
		t.Errorf("got %s, %v", text, err)
	}
}
