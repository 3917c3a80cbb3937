// Package report shows the results of an experiment. docs/reports.md describes every figure.
//
// This file is the whole pipeline. Below it, package analysis computes the
// figures, content chooses the tables and the words, and render lays them out.
// Package plots makes the pictures, and export writes CSV and JSON.
package report

import (
	"bytes"
	"fmt"
	"html/template"
	"io"

	"queens.test/queens.git/internal/files"
	"queens.test/queens.git/internal/report/content"
	"queens.test/queens.git/internal/report/export"
	"queens.test/queens.git/internal/report/plots"
	"queens.test/queens.git/internal/report/plots/chart"
	"queens.test/queens.git/internal/report/render"
	"queens.test/queens.git/internal/results"
)

// A Format is a way to write a report.
type Format string

// The formats.
const (
	Table    Format = "table" // for a terminal
	Markdown Format = "markdown"
	CSV      Format = "csv"
	JSON     Format = "json"
	LaTeX    Format = "latex"
	HTML     Format = "html"
)

// Formats returns every format, the default first.
func Formats() []Format { return []Format{Table, Markdown, CSV, JSON, LaTeX, HTML} }

// A Report is on one study, or on the changes between two.
type Report struct {
	document  func(content.Medium) content.Document
	csv, json func(*bytes.Buffer) error
	plots     func() []plots.Plot
}

// OfStudy returns the report on e.
func OfStudy(e results.Experiment, opts content.Options) (Report, error) {
	s, err := content.NewStudy(e, opts)
	return Report{
		document: s.Document,
		csv:      func(out *bytes.Buffer) error { return export.StudyCSV(out, s) },
		json:     func(out *bytes.Buffer) error { return export.StudyJSON(out, s) },
		plots:    func() []plots.Plot { return plots.OfStudy(s) },
	}, err
}

// OfChanges returns the report on what changed from one experiment to another.
func OfChanges(before, after results.Experiment, opts content.Options) (Report, error) {
	c, err := content.NewContrast(before, after, opts)
	return Report{
		document: c.Document,
		csv:      func(out *bytes.Buffer) error { return export.ChangesCSV(out, c) },
		json:     func(out *bytes.Buffer) error { return export.ChangesJSON(out, c) },
		plots:    func() []plots.Plot { return plots.OfChanges(c) },
	}, err
}

// Write writes the report to w. The screen matters only to the [Table] format.
func (r Report) Write(w io.Writer, f Format, screen render.Screen) (err error) {
	var out bytes.Buffer // so that only the last write can fail
	switch f {
	case Table:
		render.Text(&out, r.document(content.Text), screen)
	case Markdown:
		err = render.Markdown(&out, r.document(content.Text))
	case LaTeX:
		err = render.LaTeX(&out, r.document(content.Paper))
	case HTML:
		err = r.writePage(&out)
	case CSV:
		err = r.csv(&out)
	case JSON:
		err = r.json(&out)
	default:
		err = fmt.Errorf("unknown format %q", f)
	}
	if err == nil {
		_, err = out.WriteTo(w)
	}
	return err
}

func (r Report) writePage(out *bytes.Buffer) error {
	var figures []render.Figure
	for _, p := range r.plots() {
		wide, err := p.SVG(chart.Screen)
		var narrow []byte
		if err == nil && p.Wide() {
			narrow, err = p.SVG(chart.Phone)
		}
		if err != nil {
			return err
		}
		// The charts escape their text.
		figures = append(figures, render.Figure{Name: p.Name, Wide: template.HTML(wide), Narrow: template.HTML(narrow)})
	}
	return render.HTML(out, r.document(content.WebPage), figures)
}

// PlotFiles returns the plots that go with a report in that format. Each is an
// SVG file. For LaTeX it is also a PDF file, and a figure with its caption.
func (r Report) PlotFiles(f Format) (outputs []files.Output) {
	for _, p := range r.plots() {
		if f != LaTeX {
			outputs = append(outputs, files.Bytes(p.Name+".svg", func() ([]byte, error) { return p.SVG(chart.Screen) }))
			continue
		}
		figure := func() ([]byte, error) {
			var out bytes.Buffer
			render.LaTeXFigure(&out, p.Name, p.Wide(), render.Caption{Title: p.Title, Notes: p.Notes})
			return out.Bytes(), nil
		}
		outputs = append(outputs,
			files.Bytes(p.Name+".svg", func() ([]byte, error) { return p.SVG(chart.Paper) }),
			files.Bytes(p.Name+".pdf", p.PDF),
			files.Bytes(p.Name+".tex", figure))
	}
	return outputs
}
