package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"queens.test/queens.git/internal/fuzz"
	"queens.test/queens.git/internal/text/printable"
)

type shrinkFlags struct {
	fuzzFlags
	fuzz.ShrinkOptions
}

func (a *app) shrinkCommand() *cobra.Command {
	var f shrinkFlags
	cmd := &cobra.Command{
		Use:   "shrink (BUNDLE | FILE.cnf) (--solver COMMAND | --engine ENGINE)",
		Short: "Make a formula on which a solver fails smaller",
		Long: `Shrinks a bundle from "queens check", or any formula on which the solver fails, and
exits 1. It goes on until nothing more can be removed. Ctrl-C keeps the smallest so far.

A bundle is shrunk in place if the same build of the same solver fails in the same way.
Otherwise the result is a new bundle. A formula's file is never changed.`,
		Example: `  queens shrink queens-failure-1 --solver './my-solver {cnf}'
  queens shrink crash.cnf.xz --solver './my-solver {cnf}' --time 10m --out crash`,
		Args: takes(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			f.Path = args[0]
			return a.shrink(cmd.Context(), f)
		},
	}
	a.addFuzzFlags(cmd, &f.fuzzFlags, fuzzText, fuzzJSON)
	cmd.Flags().StringVar(&f.Out, "out", "", "save the result as a new bundle in `DIR`")
	durationFlag(cmd, &f.Time, "time", "stop after this long; by default there is no limit")
	return cmd
}

func (a *app) shrink(ctx context.Context, f shrinkFlags) error {
	fuzzer, err := a.fuzzer(f.fuzzFlags, 1)
	if err != nil {
		return err
	}
	report, err := fuzzer.Shrink(ctx, f.ShrinkOptions)
	if err != nil {
		return err
	}
	return a.concludeFuzzing(report, f.format, func(w io.Writer) error {
		if len(report.Faults) > 0 { // it has been shown
			return nil
		}
		_, err := fmt.Fprintf(w, "Nothing to shrink: %s answers rightly.\n", printable.Line(report.Engine))
		return err
	})
}
