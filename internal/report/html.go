package report

import (
	_ "embed" // for the page
	"html/template"
	"io"

	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/report/draw"
	"queens.test/queens.git/internal/report/table"
)

//go:embed page.html
var pageTemplate string

func writeHTML(w io.Writer, d document, a *analysis.Analysis) error {
	plots, err := plotsOf(a)
	if err != nil {
		return err
	}
	// Parsed here, not at start-up, which every child process would pay for.
	page, err := template.New("page").Funcs(template.FuncMap{
		"plain": table.Plain,
		// Both pictures escape the text in them.
		"plot":  func(p Plot) template.HTML { return template.HTML(p.SVG) },
		"board": func(e exhibit) template.HTML { return template.HTML(draw.MarkedSVG(e.problem, e.queens, e.marks)) },
		"align": cellClass,
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return page.Execute(w, struct {
		document
		Plots []Plot
	}{d, plots})
}

// cellClass lets only long names wrap, so that a narrow table scrolls instead of breaking its words.
func cellClass(column table.Column, cell string) string {
	const longName = 24
	switch {
	case column.Right:
		return "figure"
	case len(cell) > longName:
		return "long"
	}
	return "word"
}
