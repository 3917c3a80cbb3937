package report

import (
	_ "embed" // for the page
	"html/template"
	"io"
	"strings"

	"queens.test/queens.git/internal/draw"
	"queens.test/queens.git/internal/report/chart"
	"queens.test/queens.git/internal/table"
	"queens.test/queens.git/internal/text/printable"
)

//go:embed page.html
var pageTemplate string

// A figure is a plot for a wide window, and another for a narrow one if it has several panels.
type figure struct {
	Name         string
	Wide, Narrow template.HTML // the charts escape their text
}

func writeHTML(w io.Writer, d document, charts []namedChart) error {
	var figures []figure
	for _, c := range charts {
		wide, err := c.SVG(chart.Wide)
		var narrow []byte
		if err == nil && len(c.Panels) > 1 {
			narrow, err = c.SVG(chart.Narrow)
		}
		if err != nil {
			return err
		}
		figures = append(figures, figure{c.name, template.HTML(wide), template.HTML(narrow)})
	}
	// Parsed here, not at start-up, which every child process would pay for.
	page, err := template.New("page").Funcs(template.FuncMap{
		"plain":     printable.Line,
		"laidOut":   forPage,
		"bold":      func(s section, row, column int) bool { return s.Bold[table.Cell{Row: row, Column: column}] },
		"breakable": func(title string) []string { return strings.SplitAfter(printable.Line(title), "+") },
		// The picture escapes the text in it.
		"board": func(e exhibit) template.HTML { return template.HTML(draw.MarkedSVG(e.problem, e.queens, e.marks)) },
		"align": cellClass,
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return page.Execute(w, struct {
		document
		Figures []figure
	}{d, figures})
}

// forPage puts the minor columns last, where a narrow window scrolls to them.
func forPage(s section) section {
	s = s.headed()
	major, minor := s.where(func(j int) bool { return !s.Columns[j].Minor }), s.where(func(j int) bool { return s.Columns[j].Minor })
	s.Table = s.Pick(append(major, minor...))
	return s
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
