package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/files"
	"queens.test/queens.git/internal/harness/experiment"
	"queens.test/queens.git/internal/report"
	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/report/content"
	"queens.test/queens.git/internal/report/render"
	"queens.test/queens.git/internal/results"
)

type reportFlags struct {
	format  report.Format
	options content.Options
	plots   string
}

func (f *reportFlags) add(cmd *cobra.Command) {
	o := &f.options
	f.format, o.View, o.Metric = report.Table, content.Auto, analysis.Time
	formatFlag(cmd, &f.format, "how to write the report", report.Formats())
	choiceFlag(cmd, &o.View, "view", "the tables to show; auto is short, and full has everything", content.Views())
	choiceFlag(cmd, &o.Metric, "metric", "what to rank and plot by", analysis.Metrics())
	choiceFlag(cmd, &o.Rows, "rows", "a pivot table's rows (default size)", analysis.Dimensions())
	choiceFlag(cmd, &o.Columns, "columns", "a pivot table's columns (default encoding)", analysis.Dimensions())
	flags := cmd.Flags()
	flags.StringArrayVar(&o.Baselines, "baseline", nil, "give ratios to the engine or encoding `NAME` in place of the best")
	flags.StringVar(&f.plots, "plots", "", "also save the plots in `DIR`: as SVG, and with --format latex also as PDF and as figures to \\input")
	flags.StringArrayVar(&o.Scatter, "scatter", nil, "plot `A,B` against each other: two engines, two encodings, or 'ENGINE ENCODING' twice")
}

// prepare finds bad flags, and a bad path for the plots, before the work and not after.
func (f reportFlags) prepare() error {
	if err := f.options.Check(); err != nil {
		return err
	}
	if len(f.options.Baselines) > 0 && (f.format == report.CSV || f.options.View == content.Runs) {
		return errors.New("--baseline is for rankings and pivot tables; CSV and the runs view have no ratios to it")
	}
	if f.plots != "" {
		return os.MkdirAll(f.plots, 0o777)
	}
	if len(f.options.Scatter) > 0 && f.format != report.HTML {
		return errors.New("--scatter needs --plots DIR or --format html")
	}
	return nil
}

func (a *app) reportCommand() *cobra.Command {
	var f reportFlags
	cmd := &cobra.Command{
		Use:   "report DIR [AFTER]",
		Short: "Show stored results, or what changed between two, without running anything",
		Long: `Shows what "compare" or "count" stored with --results DIR. If the work is not
finished, it lists the missing shards and exits 3. A known fault always exits 1.

With two folders it shows what changed from the first to the second. The exit
code is then that of the second.`,
		Example: `  queens report study
  queens report study --format html > study.html
  queens report study --view pivot --format latex --plots figures > table.tex
  queens report study --engines gini --baseline pairwise+cols --view summary
  queens report before after`,
		Args: takes(1, 2),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 2 {
				return a.reportChanges(args[0], args[1], f)
			}
			return a.report(args[0], f)
		},
	}
	f.add(cmd)
	flags, filter := cmd.Flags(), &f.options.Filter
	flags.StringArrayVar(&filter.Engines, "engines", nil, "show only the engines `A,B`")
	flags.StringArrayVar(&filter.Encodings, "encodings", nil, "show only the encodings `A,B`")
	flags.StringArrayVar(&filter.Problems, "problems", nil, "show only the problems `A,B`: names, patterns with *, sizes, or ranges such as 20..60")
	return cmd
}

func (a *app) report(dir string, f reportFlags) error {
	folder, err := results.Open(dir)
	if err != nil {
		return err
	}
	if folder.Count != nil {
		return a.reportCount(context.Background(), folder)
	}
	if err := f.prepare(); err != nil {
		return err
	}
	e, err := experiment.Load(folder)
	if err != nil {
		return a.unfinished(e, f, err)
	}
	return a.writeReport(e, f)
}

// unfinished returns the error of loading e, unless its finished part has a fault to show.
func (a *app) unfinished(e results.Experiment, f reportFlags, err error) error {
	if !analysis.Verdict(e.Samples).Fault() {
		return err
	}
	code := a.writeReport(e, f)
	a.note("the part that is finished already shows a fault")
	for line := range strings.SplitSeq(err.Error(), "\n") {
		a.note(line)
	}
	return code
}

func (a *app) reportChanges(beforeDir, afterDir string, f reportFlags) error {
	if err := f.prepare(); err != nil {
		return err
	}
	before, errBefore := loadStudy(beforeDir)
	after, errAfter := loadStudy(afterDir)
	if _, incomplete := errors.AsType[*experiment.Incomplete](errBefore); errBefore != nil && !incomplete {
		return errBefore
	}
	if err := cmp.Or(errAfter, errBefore); err != nil {
		return a.unfinished(after, f, err)
	}
	changes, err := report.OfChanges(before, after, f.options)
	if err != nil {
		return err
	}
	return a.show(changes, after, f)
}

func loadStudy(dir string) (results.Experiment, error) {
	folder, err := results.Open(dir)
	if err != nil {
		return results.Experiment{}, err
	}
	if folder.Count != nil {
		return results.Experiment{}, fmt.Errorf("%s holds a count; only the results of compare can be held against each other", dir)
	}
	e, err := experiment.Load(folder)
	if err != nil {
		err = fmt.Errorf("%s: %w", dir, err)
	}
	return e, err
}

// checkNames finds a name in the flags that the plan lacks, before the work and not after.
func (f reportFlags) checkNames(plan results.Plan) error {
	_, err := content.NewStudy(results.Experiment{Plan: plan}, f.options)
	return err
}

func (a *app) writeReport(e results.Experiment, f reportFlags) error {
	r, err := report.OfStudy(e, f.options)
	if err != nil {
		return err
	}
	return a.show(r, e, f)
}

// show writes the report and saves its plots, and returns the exit code of e.
// Once a fault has been written, plots that cannot be saved do not hide it.
func (a *app) show(r report.Report, e results.Experiment, f reportFlags) error {
	code := verdictCode(analysis.Verdict(e.Samples))
	writeErr := r.Write(a.stdout, f.format, render.Screen{Color: a.color(), Width: width(a.stdout)})
	if f.plots != "" && (writeErr == nil || errors.Is(writeErr, syscall.EPIPE)) {
		err := a.savePlots(r.PlotFiles(f.format), f)
		if err != nil && code != exitFault {
			return err
		}
		if err != nil {
			a.note(err.Error())
		}
	}
	return conclude(code, writeErr)
}

func (a *app) savePlots(outputs []files.Output, f reportFlags) error {
	if len(outputs) == 0 {
		a.note("there is nothing to plot; a plot needs several problems")
		return nil
	}
	if err := files.WriteSet(context.Background(), f.plots, outputs); err != nil {
		return err
	}
	for _, o := range outputs {
		a.note("saved " + filepath.Join(f.plots, o.Name))
	}
	return nil
}

func verdictCode(v compare.Verdict) exitCode {
	switch {
	case v.Fault():
		return exitFault
	case v != compare.Agree:
		return exitInconclusive
	}
	return exitOK
}
