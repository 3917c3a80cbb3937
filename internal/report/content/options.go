package content

import (
	"cmp"
	"fmt"
	"slices"

	"queens.test/queens.git/internal/report/analysis"
)

// A View chooses the tables of a report.
type View string

// The views.
const (
	Auto    View = "auto" // a short report that suits the study; CSV and JSON hold every run
	Runs    View = "runs"
	Summary View = "summary"
	Pivot   View = "pivot"
	Full    View = "full" // every table, with the engines' ranking and the reference's rows
)

// Views returns every view, the default first.
func Views() []View { return []View{Auto, Runs, Summary, Pivot, Full} }

// Options shape a report. The zero value is the default.
type Options struct {
	View          View
	Metric        analysis.Metric
	Rows, Columns analysis.Dimension // of the pivot view, which either implies
	Filter        analysis.Filter
	// Baselines and Scatter hold lists of engines, encodings or both.
	Baselines []string
	Scatter   []string
}

// Check returns the error that the options have whatever the experiment.
func (o Options) Check() error {
	_, err := o.withDefaults()
	return err
}

func (o Options) withDefaults() (Options, error) {
	o.View, o.Metric = cmp.Or(o.View, Auto), cmp.Or(o.Metric, analysis.Time)
	if !slices.Contains(Views(), o.View) {
		return o, fmt.Errorf("unknown view %q", o.View)
	}
	if !slices.Contains(analysis.Metrics(), o.Metric) {
		return o, fmt.Errorf("unknown metric %q", o.Metric)
	}
	if o.Rows != "" || o.Columns != "" {
		if o.View != Auto && o.View != Pivot {
			return o, fmt.Errorf("--rows and --columns shape the pivot view, not the %s view", o.View)
		}
		o.View = Pivot
	}
	switch {
	case o.Rows == "" && o.Columns.OfProblems():
		o.Rows = analysis.Encoding
	case o.Rows == "":
		o.Rows = analysis.Size
	}
	switch {
	case o.Columns == "" && o.Rows == analysis.Encoding:
		o.Columns = analysis.Size
	case o.Columns == "":
		o.Columns = analysis.Encoding
	}
	if o.Rows == o.Columns || o.Rows.OfProblems() && o.Columns.OfProblems() {
		return o, fmt.Errorf("rows by %s and columns by %s give one figure a row; choose engine or encoding for one of them, and something else for the other", o.Rows, o.Columns)
	}
	return o, nil
}
