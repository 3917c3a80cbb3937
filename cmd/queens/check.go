package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"queens.test/queens.git/internal/harness/engines"
	"queens.test/queens.git/internal/verify/check"
	"queens.test/queens.git/native"
)

type checkFlags struct {
	solver      solverFlags
	campaign    check.Campaign
	seed        *uint64
	out, replay string
}

func (a *app) checkCommand() *cobra.Command {
	f := checkFlags{seed: new(uint64(1)), campaign: check.Campaign{Reference: native.Engine{Threads: 1}, Time: 30 * time.Second, Timeout: 5 * time.Second}}
	cmd := &cobra.Command{
		Use:   "check (--engine E | --solver COMMAND)",
		Short: "Hunt for a formula on which a solver is wrong",
		Long: `Runs a seeded campaign of problems, encodings and shuffles against the native
backtracker. At the first wrong answer, crash or hang it shrinks the formula, saves
a bundle and exits 1.`,
		Example: `  queens check --solver './my-solver {cnf}'
  queens check --engine cadical --time 5m --seed 7 --out failure
  queens check --solver './my-solver {cnf}' --replay failure`,
		Args: takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error { return a.check(cmd.Context(), f) },
	}
	a.addSolverFlags(cmd, &f.solver)
	seedFlag(cmd, &f.seed, "seed", "the seed of the campaign (default 1)")
	durationFlag(cmd, &f.campaign.Time, "time", "how long to go on")
	durationFlag(cmd, &f.campaign.Timeout, "timeout", "one call that takes longer is a hang")
	cmd.Flags().StringVar(&f.out, "out", "", "save the bundle in `DIR` (default a new folder queens-failure-N)")
	cmd.Flags().StringVar(&f.replay, "replay", "", "run only the failure of the bundle in `DIR`")
	return cmd
}

func (a *app) check(ctx context.Context, f checkFlags) (err error) {
	c := f.campaign
	c.Seed = *f.seed
	if c.Engine, err = a.entry(f.solver); err != nil {
		return err
	}
	if c.Engine.Name == engines.Reference {
		return errors.New("native is what solvers are checked against; --engine naive holds the two backtrackers against each other")
	}
	if f.replay != "" {
		return a.replay(ctx, c, f.replay)
	}
	var tally check.Tally
	var failure *check.Failure
	if err := a.withProgress(ctx, "checking", func(ctx context.Context) (err error) {
		tally, failure, err = c.Run(ctx)
		return err
	}); err != nil {
		return err
	}
	if failure != nil {
		return a.reportFailure(ctx, c, *failure, f.out)
	}
	code, finding := exitOK, "No fault found"
	if !tally.Conclusive() {
		code, finding = exitInconclusive, "Too little could be checked"
	}
	if tally.GaveUp > 0 {
		a.note(fmt.Sprintf("the solver gave up on %d more problems, which are not counted", tally.GaveUp))
	}
	_, err = fmt.Fprintf(a.stdout, "%s in %s (seed %d, %v).\nChecked %d problems up to N=%d: %d boards and %d UNSAT answers. That is no proof that it is right.\n",
		finding, c.Engine.Name, c.Seed, c.Time, tally.Problems, tally.Largest, tally.Boards, tally.Unsatisfiable)
	return conclude(code, err)
}

func (a *app) reportFailure(ctx context.Context, c check.Campaign, original check.Failure, dir string) error {
	fmt.Fprintf(a.stdout, "Fault in %s: %s, in case %d of seed %d (%v).\n", c.Engine.Name, original.Fault, original.Number, c.Seed, original.Case)
	small := c.Shrink(ctx, original)
	for n := 1; dir == ""; n++ {
		if _, err := os.Lstat(fmt.Sprint("queens-failure-", n)); err != nil {
			dir = fmt.Sprint("queens-failure-", n)
		}
	}
	bundle, err := c.Save(ctx, dir, original, small)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(a.stdout, "\n  smallest problem  %v\n  smallest formula  %s (variables: %d, clauses: %d)\n  what happens      %s\n  its output        %s\n  right answer      %s\n  replay            %s\n",
		small.Case, filepath.Join(dir, check.SmallFile), bundle.Variables, bundle.Clauses, bundle.Detail,
		filepath.Join(dir, "output.txt"), filepath.Join(dir, "expected.txt"), bundle.Replay)
	if small.Unfinished {
		a.note("time ran out while shrinking; a longer --time gives it more")
	}
	return conclude(exitFault, err)
}

func (a *app) replay(ctx context.Context, c check.Campaign, dir string) error {
	failure, err := c.Replay(ctx, dir)
	switch {
	case err != nil:
		return err
	case failure == nil:
		_, err = fmt.Fprintf(a.stdout, "The fault is gone: %s answers this formula rightly.\n", c.Engine.Name)
		return err
	}
	_, err = fmt.Fprintf(a.stdout, "Fault in %s: %s: %s\n", c.Engine.Name, failure.Fault, failure.Detail)
	return conclude(exitFault, err)
}
