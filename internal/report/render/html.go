package render

import (
	_ "embed" // for the page
	"html/template"
	"io"
	"strings"

	"queens.test/queens.git/internal/draw"
	"queens.test/queens.git/internal/report/content"
	"queens.test/queens.git/internal/table"
	"queens.test/queens.git/internal/text/printable"
)

//go:embed page.html
var pageTemplate string

// A Figure is a plot on a web page.
type Figure struct {
	Name string
	// Wide is SVG for a wide window. Narrow is for a phone, if the plot has several panels.
	Wide, Narrow template.HTML
}

// HTML writes one page, with no scripts and nothing to load.
func HTML(w io.Writer, d content.Document, figures []Figure) error {
	// Parsed here, not at start-up, which every child process would pay for.
	page, err := template.New("page").Funcs(template.FuncMap{
		"plain":     printable.Line,
		"laidOut":   headed,
		"anchor":    labelOf,
		"bold":      func(s layout, row, column int) bool { return s.Bold[table.Cell{Row: row, Column: column}] },
		"breakable": func(title string) []string { return strings.SplitAfter(printable.Line(title), "+") },
		// The picture escapes the text in it.
		"board": func(e content.Exhibit) template.HTML {
			return template.HTML(draw.MarkedSVG(e.Problem, e.Queens, e.Marks))
		},
		"align": cellClass,
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return page.Execute(w, struct {
		content.Document
		Figures []Figure
	}{d, figures})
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
