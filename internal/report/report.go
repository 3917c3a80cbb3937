// Package report shows the results of an experiment, as tables, data files, a
// web page and plots. docs/reports.md describes every figure.
package report

import (
	"bytes"
	"fmt"
	"io"

	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/results"
	"queens.test/queens.git/internal/table"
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

// A subject is what a report is on: one study, or two.
type subject interface {
	document() document
	csv() table.Table
	json() ([]byte, error)
	charts() []namedChart
}

// A study is one experiment, as its options choose it.
type study struct {
	*analysis.Analysis
	origin results.Origin
	opts   Options
}

func newStudy(e results.Experiment, opts Options) (study, error) {
	a, opts, err := analyse(e, opts)
	return study{a, e.Origin, opts}, err
}

// Write writes the report on e to w.
func Write(w io.Writer, e results.Experiment, f Format, opts Options) error {
	s, err := newStudy(e, opts)
	if err != nil {
		return err
	}
	return write(w, f, s.opts, s)
}

func write(w io.Writer, f Format, opts Options, s subject) (err error) {
	var out bytes.Buffer // so that only the last write can fail
	switch f {
	case Table:
		writeText(&out, s.document(), opts)
	case Markdown:
		err = writeMarkdown(&out, s.document())
	case LaTeX:
		err = writeLaTeX(&out, s.document())
	case HTML:
		err = writeHTML(&out, s.document(), s.charts())
	case CSV:
		err = s.csv().CSV(&out)
	case JSON:
		var text []byte
		text, err = s.json()
		out.Write(text)
	default:
		err = fmt.Errorf("unknown format %q", f)
	}
	if err == nil {
		_, err = out.WriteTo(w)
	}
	return err
}
