package main

import (
	"context"
	"os"
	"time"

	"github.com/spf13/cobra"

	"queens.test/queens.git/internal/fuzz"
)

type shrinkFlags struct {
	trialFlags
	time time.Duration
}

func (a *app) shrinkCommand() *cobra.Command {
	var f shrinkFlags
	cmd := &cobra.Command{
		Use:   "shrink (BUNDLE | FILE.cnf) (--engine E | --solver COMMAND)",
		Short: "Make a formula on which a solver fails smaller",
		Long: `Shrinks the failure of a bundle from "queens check", or any formula on which the
solver is wrong, crashes or hangs, and exits 1. It goes on until it gains no more.
Ctrl-C keeps the smallest so far. A bundle is shrunk in place if the same solver fails
in the same way. Otherwise it is left alone, as a file is, and a new bundle is made.`,
		Example: `  queens shrink queens-failure-1 --solver './my-solver {cnf}'
  queens shrink crash.cnf.xz --solver './my-solver {cnf}' --time 10m --out crash`,
		Args: takes(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error { return a.shrink(cmd.Context(), args[0], f) },
	}
	a.addTrialFlags(cmd, &f.trialFlags, "save the result as a new bundle in `DIR`")
	durationFlag(cmd, &f.time, "time", "stop after this long (default no limit)")
	return cmd
}

func (a *app) shrink(ctx context.Context, path string, f shrinkFlags) error {
	t, err := a.trial(f.trialFlags)
	if err != nil {
		return err
	}
	info, err := os.Stat(path)
	isBundle := err == nil && info.IsDir()
	var failure *fuzz.Failure
	if isBundle {
		failure, err = t.Replay(ctx, path)
	} else {
		failure, err = a.provoke(ctx, t, path)
	}
	if err != nil {
		return err
	}
	if failure == nil {
		return a.noFault(ctx, t, "Nothing to shrink: %s answers this formula rightly.\n", f.format)
	}
	var folder fuzz.Folder
	if isBundle {
		folder = t.Continue(ctx, failure, path, f.out)
	} else {
		folder = t.NewFolder(ctx, f.out)
	}
	found := a.handBack(ctx, t, failure, folder, f.time, f.format)
	if f.format == trialJSON {
		_ = t.Report(ctx, found).JSON(a.stdout) // the fault stands
	}
	return exitFault
}

func (a *app) provoke(ctx context.Context, t fuzz.Trial, path string) (*fuzz.Failure, error) {
	name, file, err := a.open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	failure, warnings, err := t.Provoke(ctx, name, file)
	for _, warning := range warnings {
		a.note(name + ": " + warning + "; the solver gets the clauses as plain DIMACS")
	}
	return failure, err
}
