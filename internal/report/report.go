// Package report shows the results of an experiment, as tables, data files, a
// web page and plots. docs/reports.md describes every figure.
package report

import (
	"bytes"
	"fmt"
	"io"
	"slices"

	"queens.test/queens.git/internal/harness/results"
	"queens.test/queens.git/internal/report/analysis"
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

// A View chooses between a row for each run and a row for each contender.
type View string

// The views.
const (
	Auto    View = "auto" // by the number of problems; CSV and JSON hold every run
	Runs    View = "runs"
	Summary View = "summary"
)

// Views returns every view, the default first.
func Views() []View { return []View{Auto, Runs, Summary} }

// Options shape a report. The zero value is the default.
type Options struct {
	View  View
	Color bool // use ANSI colours in the table format
	Width int  // columns of the terminal, or 0; the table format uses from 60 to 100 of them
}

// Write writes the report on e to w.
func Write(w io.Writer, e results.Experiment, f Format, opts Options) error {
	if opts.View == "" {
		opts.View = Auto
	}
	if !slices.Contains(Views(), opts.View) {
		return fmt.Errorf("unknown view %q", opts.View)
	}
	a, err := analysis.New(e)
	if err != nil {
		return err
	}
	var out bytes.Buffer // for the formats that are written in many pieces
	switch f {
	case Table:
		writeText(&out, newDocument(a, e.Origin, opts.View), opts)
	case Markdown:
		err = writeMarkdown(&out, newDocument(a, e.Origin, opts.View))
	case LaTeX:
		err = writeLaTeX(&out, newDocument(a, e.Origin, opts.View))
	case HTML:
		err = writeHTML(&out, newDocument(a, e.Origin, opts.View), a)
	case CSV:
		return writeCSV(w, a, opts.View)
	case JSON:
		return writeJSON(w, a, e.Origin, opts.View)
	default:
		err = fmt.Errorf("unknown format %q", f)
	}
	if err == nil {
		_, err = out.WriteTo(w)
	}
	return err
}
