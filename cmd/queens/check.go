package main

import (
	"context"
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"queens.test/queens.git/internal/fuzz"
)

type checkFlags struct {
	fuzzFlags
	fuzz.Options
	replay []string
}

func (a *app) checkCommand() *cobra.Command {
	f := checkFlags{Options: fuzz.Options{Seed: "1", Time: 30 * time.Second, Jobs: 1}}
	var families strings.Builder
	for _, family := range fuzz.Families() {
		fmt.Fprintf(&families, "\n  %-12s %s", family.Name, family.About)
	}
	cmd := &cobra.Command{
		Use:   "check (--solver COMMAND | --engine ENGINE)",
		Short: "Fuzz a solver: look for a formula on which it is wrong",
		Long: `Gives a solver thousands of formulas whose answers are known. At the first wrong answer,
bad proof, crash, sanitizer report or hang, it shrinks the formula, saves it in a folder
called a bundle, and exits 1. It exits 3 if too little could be checked.

In the solver's command, {pick:A|B|C} is one of its choices, drawn anew for each case.
An empty choice drops the word. {seed} is a random number.

A solver gets those of these families of cases that suit it:
` + families.String(),
		Example: `  queens check --solver './my-solver {cnf}'
  queens check --solver './my-solver --phase={pick:0|1} {pick:|--no-elim} {cnf} {proof}'
  queens check --solver './my-solver {cnf}' --cases 5000 --seed "$COMMIT" --format junit
  queens check --solver './my-solver {cnf}' --skip empty-clause --keep-going
  queens check --solver './my-solver {cnf}' --replay regressions/`,
		Args: takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if f.Cases > 0 && !cmd.Flags().Changed("time") {
				f.Time = 0
			}
			return a.check(cmd.Context(), f)
		},
	}
	a.addFuzzFlags(cmd, &f.fuzzFlags, fuzzText, fuzzJSON, fuzzJUnit)
	flags := cmd.Flags()
	durationFlag(cmd, &f.Time, "time", "how long to go on")
	numberFlag(cmd, &f.Cases, "cases", "run this many cases, the same on any machine, in place of a time limit", math.MaxInt32)
	flags.StringVar((*string)(&f.Seed), "seed", string(f.Seed), "any `WORD` from which the cases follow, such as a commit's hash")
	numberFlag(cmd, &f.Jobs, "jobs", "how many cases to run at once", maxThreads)
	flags.StringSliceVar(&f.Families, "families", nil, "run only these `FAMILIES`")
	flags.StringSliceVar(&f.Skip, "skip", nil, "leave out the families and oddities with these `NAMES`; a fault's message gives the name")
	flags.BoolVar(&f.KeepGoing, "keep-going", false, "go on after a fault, and report each distinct fault once")
	flags.StringVar(&f.Out, "out", "", "save the bundle in `DIR`, or in DIR-2 and so on if that is taken (default queens-failure-N)")
	flags.StringArrayVar(&f.replay, "replay", nil, "do not fuzz, but run the bundle, formula, benchmark set or folder of those at `PATH`; may be repeated")
	complete(cmd, "families", completeList(func(string) []string { return fuzz.FamilyNames() }))
	complete(cmd, "skip", completeList(func(string) []string { return fuzz.SkipNames() }))
	return cmd
}

func (a *app) check(ctx context.Context, f checkFlags) error {
	fuzzer, err := a.fuzzer(f.fuzzFlags, f.Jobs)
	if err != nil {
		return err
	}
	if len(f.replay) > 0 {
		report, err := fuzzer.Replay(ctx, f.replay, f.Jobs)
		if err != nil {
			return err
		}
		return a.concludeFuzzing(report, f.format, report.ReplaySummary)
	}
	report, err := fuzzer.Check(ctx, f.Options)
	if err != nil {
		return err
	}
	return a.concludeFuzzing(report, f.format, func(w io.Writer) error {
		switch {
		case len(report.Faults) == 0:
		case f.KeepGoing:
			fmt.Fprintln(w)
		default: // the one fault has been shown, and there is no more to say
			return nil
		}
		return report.Text(w)
	})
}
