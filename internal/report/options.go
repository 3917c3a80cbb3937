package report

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/results"
)

// A View chooses the tables of a report.
type View string

// The views.
const (
	Auto    View = "auto" // by the number of problems; CSV and JSON hold every run
	Runs    View = "runs"
	Summary View = "summary"
	Pivot   View = "pivot"
)

// Views returns every view, the default first.
func Views() []View { return []View{Auto, Runs, Summary, Pivot} }

// Options shape a report. The zero value is the default.
type Options struct {
	View          View
	Metric        analysis.Metric
	Rows, Columns analysis.Dimension // of the pivot view, which either implies
	Filter        analysis.Filter
	// Baselines and Scatter hold lists of engines, encodings or both.
	Baselines []string
	Scatter   []string

	Color bool // use ANSI colours in the table format
	Width int  // columns of the terminal, or 0 for none; the table format uses from 60 to 100
}

// Check returns the error that the options have whatever the experiment.
func (o Options) Check() error {
	_, err := o.withDefaults()
	return err
}

// CheckNames also holds the names in the options against a plan.
func (o Options) CheckNames(plan results.Plan) error {
	_, _, err := analyse(results.Experiment{Plan: plan}, o)
	return err
}

func (o Options) withDefaults() (Options, error) {
	o.View, o.Metric = cmp.Or(o.View, Auto), cmp.Or(o.Metric, analysis.Time)
	if !slices.Contains(Views(), o.View) {
		return o, fmt.Errorf("unknown view %q", o.View)
	}
	if o.Rows != "" || o.Columns != "" {
		if o.View != Auto && o.View != Pivot {
			return o, fmt.Errorf("--rows and --columns shape the pivot view, not the %s view", o.View)
		}
		o.View = Pivot
	}
	if o.Rows == "" {
		if o.Rows = analysis.Size; o.Columns.OfProblems() {
			o.Rows = analysis.Encoding
		}
	}
	if o.Columns == "" {
		if o.Columns = analysis.Encoding; o.Rows == analysis.Encoding {
			o.Columns = analysis.Size
		}
	}
	if o.Rows == o.Columns || o.Rows.OfProblems() && o.Columns.OfProblems() {
		return o, fmt.Errorf("rows by %s and columns by %s give one figure a row; choose engine or encoding for one of them, and something else for the other", o.Rows, o.Columns)
	}
	return o, nil
}

// analyse returns the filtered analysis, and the options with their defaults and names resolved.
func analyse(e results.Experiment, o Options) (*analysis.Analysis, Options, error) {
	o, err := o.withDefaults()
	if err != nil {
		return nil, o, err
	}
	if o.Filter, err = o.Filter.Resolve(e.Plan); err != nil {
		return nil, o, err
	}
	a, err := analysis.New(e)
	if err != nil {
		return nil, o, err
	}
	a = a.Select(o.Filter)
	if o.Baselines, err = analysis.ContenderNames("baseline", o.Baselines, a.Plan.Contenders); err != nil {
		return nil, o, err
	}
	if o.Scatter, err = analysis.ContenderNames("contender", o.Scatter, a.Plan.Contenders); err != nil {
		return nil, o, err
	}
	if len(o.Scatter) > 0 && len(duels(a, o.Scatter)) == 0 {
		return nil, o, errors.New("--scatter takes two engines that share an encoding, two encodings that share an engine, or two contenders such as 'gini pairwise,cadical product'")
	}
	return a, o, nil
}
