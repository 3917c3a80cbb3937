package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/files"
	"queens.test/queens.git/internal/harness/experiment"
	"queens.test/queens.git/internal/harness/results"
	"queens.test/queens.git/internal/report"
	"queens.test/queens.git/internal/report/analysis"
)

type reportFlags struct {
	format report.Format
	view   report.View
	plots  string
}

func (f *reportFlags) add(cmd *cobra.Command) {
	f.format, f.view = report.Table, report.Auto
	choiceFlag(cmd, &f.format, "format", "how to write the report", report.Formats())
	choiceFlag(cmd, &f.view, "view", "a row for each run, or a summary; auto summarises above 20 problems", report.Views())
	cmd.Flags().StringVar(&f.plots, "plots", "", "also save the plots in `DIR`: as SVG, and with --format latex as PDF too")
}

// prepare makes the plots' folder, so that a bad path is found before the work and not after.
func (f reportFlags) prepare() error {
	if f.plots == "" {
		return nil
	}
	return os.MkdirAll(f.plots, 0o777)
}

func (a *app) reportCommand() *cobra.Command {
	var f reportFlags
	cmd := &cobra.Command{
		Use:   "report DIR",
		Short: "Show stored results without running anything",
		Long: `Shows what "compare" or "count" stored with --results DIR. If pieces are missing
it exits 3, and lists the shards that have them to do.`,
		Example: "  queens report study\n  queens report study --format html > study.html\n  queens report study --view summary --format latex --plots figures > table.tex",
		Args:    takes(1, 1),
		RunE:    func(_ *cobra.Command, args []string) error { return a.report(args[0], f) },
	}
	f.add(cmd)
	return cmd
}

func (a *app) report(dir string, f reportFlags) error {
	folder, err := results.Open(dir)
	if err != nil {
		return err
	}
	if folder.Count != nil {
		return a.writeTotal(folder)
	}
	e, err := experiment.Load(folder)
	if err != nil {
		if analysis.Verdict(e.Samples).Fault() {
			a.note("the part that is finished already shows a fault")
		}
		return err
	}
	if err := f.prepare(); err != nil {
		return err
	}
	return a.writeReport(e, f)
}

func (a *app) writeTotal(folder *results.Folder) error {
	total, err := experiment.Total(folder)
	if err == nil {
		_, err = fmt.Fprintln(a.stdout, total)
	}
	return err
}

func (a *app) writeReport(e results.Experiment, f reportFlags) error {
	err := report.Write(a.stdout, e, f.format, report.Options{View: f.view, Color: a.color(), Width: width(a.stdout)})
	if f.plots != "" {
		if err := a.savePlots(e, f); err != nil {
			return err
		}
	}
	return conclude(verdictCode(analysis.Verdict(e.Samples)), err)
}

func (a *app) savePlots(e results.Experiment, f reportFlags) error {
	plots, err := report.Plots(e)
	if err == nil && len(plots) == 0 {
		a.note("there is nothing to plot; a plot needs several problems")
	}
	for _, plot := range plots {
		path := filepath.Join(f.plots, plot.Name)
		err := a.save(path+".svg", func() ([]byte, error) { return plot.SVG, nil })
		if err == nil && f.format == report.LaTeX {
			err = a.save(path+".pdf", plot.PDF)
		}
		if err != nil {
			return err
		}
	}
	return err
}

func (a *app) save(path string, content func() ([]byte, error)) error {
	err := files.Write(path, func(w io.Writer) error {
		data, err := content()
		if err == nil {
			_, err = w.Write(data)
		}
		return err
	})
	if err == nil {
		a.note("saved " + path)
	}
	return err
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
