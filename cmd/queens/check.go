package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"queens.test/queens.git/internal/engines"
	"queens.test/queens.git/internal/fuzz"
	"queens.test/queens.git/internal/fuzz/judge"
	"queens.test/queens.git/internal/text/printable"
	"queens.test/queens.git/native"
)

// trialFlags are what check and shrink share.
type trialFlags struct {
	solver  solverFlags
	timeout time.Duration
	out     string
	format  trialFormat
}

type trialFormat string

const trialText, trialJSON trialFormat = "text", "json"

func (a *app) addTrialFlags(cmd *cobra.Command, f *trialFlags, outUsage string) {
	f.timeout, f.format = 5*time.Second, trialText
	a.addSolverFlags(cmd, &f.solver)
	durationFlag(cmd, &f.timeout, "timeout", "the limit of one call")
	cmd.Flags().StringVar(&f.out, "out", "", outUsage)
	formatFlag(cmd, &f.format, "the form of the report", []trialFormat{trialText, trialJSON})
}

func (a *app) trial(f trialFlags) (fuzz.Trial, error) {
	if len(f.solver.user) > 1 {
		return fuzz.Trial{}, errors.New("only one solver can be checked at a time")
	}
	entry, err := a.entry(f.solver)
	if err != nil {
		return fuzz.Trial{}, err
	}
	if entry.Name == engines.Reference && entry.Kind == engines.Backtracker {
		return fuzz.Trial{}, errors.New("native is what solvers are checked against; --engine naive holds the two backtrackers against each other")
	}
	return fuzz.Trial{Judge: judge.New(entry, f.timeout), Reference: native.Engine{Threads: 1}}, nil
}

type checkFlags struct {
	trialFlags
	plan           fuzz.Plan
	seed           *uint64
	families, skip []string
	keepGoing      bool
	replay         []string
}

func (a *app) checkCommand() *cobra.Command {
	f := checkFlags{seed: new(uint64(1)), plan: fuzz.Plan{Time: 30 * time.Second, Jobs: 1}}
	var families strings.Builder
	for _, family := range fuzz.Families() {
		fmt.Fprintf(&families, "\n  %-12s %s", family.Name, family.About)
	}
	cmd := &cobra.Command{
		Use:   "check (--engine E | --solver COMMAND)",
		Short: "Hunt for a formula on which a solver is wrong",
		Long: `Runs a seeded campaign of cases whose answers are known without a SAT solver. At the
first wrong answer, bad proof, crash or hang it shrinks the case, saves a bundle and
exits 1. An engine gets those of these families that suit it:
` + families.String(),
		Example: `  queens check --solver './my-solver {cnf}'
  queens check --solver './my-solver {cnf} {proof}' --time 5m --jobs 8 --keep-going
  queens check --engine cadical --skip edge,untidy --seed 7 --format json
  queens check --solver './my-solver {cnf}' --replay queens-failure-1`,
		Args: takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error { return a.check(cmd.Context(), f) },
	}
	a.addTrialFlags(cmd, &f.trialFlags, "save the bundle in `DIR`, or in DIR-2 and so on if that has one (default queens-failure-N)")
	seedFlag(cmd, &f.seed, "seed", "the seed of the campaign (default 1)")
	durationFlag(cmd, &f.plan.Time, "time", "how long to go on")
	numberFlag(cmd, &f.plan.Jobs, "jobs", "cases to run side by side", maxThreads)
	cmd.Flags().StringSliceVar(&f.families, "families", nil, "run only these `FAMILIES`")
	cmd.Flags().StringSliceVar(&f.skip, "skip", nil, "leave out these `FAMILIES`")
	cmd.Flags().BoolVar(&f.keepGoing, "keep-going", false, "go on after a fault, and report each distinct one once")
	cmd.Flags().StringArrayVar(&f.replay, "replay", nil, "run only the failure of the bundle in `DIR`; may be repeated")
	for _, flag := range []string{"families", "skip"} {
		complete(cmd, flag, completeList(func(string) []string { return fuzz.FamilyNames() }))
	}
	return cmd
}

func (a *app) check(ctx context.Context, f checkFlags) error {
	t, err := a.trial(f.trialFlags)
	if err != nil {
		return err
	}
	if len(f.replay) > 0 {
		return a.replay(ctx, t, f.replay, f.format)
	}
	f.plan.Seed = *f.seed
	if f.plan.Families, err = t.Choose(f.families, f.skip); err != nil {
		return err
	}
	campaign := t.Start(f.plan)
	faults, err := a.hunt(ctx, campaign, f)
	if err != nil && (len(faults) == 0 || ctx.Err() != nil) {
		return err
	} else if err != nil {
		a.note("the campaign ended early: " + err.Error())
	}
	report := campaign.Report(ctx, faults...)
	switch {
	case f.format == trialJSON:
		return concludeTrial(report, report.JSON(a.stdout))
	case len(faults) == 0 || f.keepGoing:
		return concludeTrial(report, report.Text(a.stdout))
	}
	return exitFault
}

// hunt runs the campaign, and hands back each fault as it is found.
func (a *app) hunt(ctx context.Context, c *fuzz.Campaign, f checkFlags) (faults []fuzz.Found, err error) {
	for len(faults) == 0 || f.keepGoing {
		var failure *fuzz.Failure
		err := a.withProgress(ctx, "checking", func(ctx context.Context) (err error) {
			failure, err = c.Next(ctx)
			return err
		})
		if failure == nil {
			return faults, err
		}
		found := a.handBack(ctx, c.Trial, failure, c.NewFolder(ctx, f.out), max(10*time.Second, c.Time/4), f.format)
		if faults = append(faults, found); f.keepGoing && f.format == trialText {
			fmt.Fprintln(a.stdout)
		}
	}
	return faults, ctx.Err()
}

// handBack announces a failure, shrinks it and saves it. The fault stands whatever cannot be written.
func (a *app) handBack(ctx context.Context, t fuzz.Trial, f *fuzz.Failure, folder fuzz.Folder, limit time.Duration, format trialFormat) (found fuzz.Found) {
	if format == trialText {
		fmt.Fprintln(a.stdout, t.Headline(f))
	}
	err := a.withProgress(ctx, "shrinking", func(ctx context.Context) (err error) {
		found, err = t.Shrink(ctx, f, folder, limit)
		return err
	})
	if format == trialText {
		_ = found.Text(a.stdout)
	}
	if err != nil {
		a.note("the bundle could not be saved: " + err.Error())
	}
	return found
}

func concludeTrial(r fuzz.Report, writeErr error) error {
	switch r.Verdict {
	case fuzz.Faulty:
		return exitFault
	case fuzz.Inconclusive:
		return conclude(exitInconclusive, writeErr)
	}
	return conclude(exitOK, writeErr)
}

// replay replays every bundle. A fault in one outranks an error in another.
func (a *app) replay(ctx context.Context, t fuzz.Trial, dirs []string, format trialFormat) error {
	var faults []fuzz.Found
	var errs []error
	for _, dir := range dirs {
		label := ""
		if len(dirs) > 1 {
			label = dir + ": "
		}
		failure, err := t.Replay(ctx, dir)
		if err != nil {
			errs = append(errs, fmt.Errorf("%s%w", label, err))
			continue
		}
		line := fmt.Sprintf("The fault is gone: %s answers this formula rightly.", t.Engine.Name)
		if failure != nil {
			faults = append(faults, t.Unshrunk(failure, dir))
			line = fmt.Sprintf("Fault in %s: %s: %s", t.Engine.Name, failure.Fault, failure.Detail)
		}
		if format == trialText {
			fmt.Fprintln(a.stdout, printable.Line(label+line))
		}
	}
	if len(errs) > 0 && len(faults) == 0 {
		return errors.Join(errs...)
	}
	for _, err := range errs {
		a.note(err.Error())
	}
	report := t.Report(ctx, faults...)
	if format == trialJSON {
		return concludeTrial(report, report.JSON(a.stdout))
	}
	return concludeTrial(report, nil)
}

// noFault reports that one input is answered rightly. The sentence takes the engine's name.
func (a *app) noFault(ctx context.Context, t fuzz.Trial, sentence string, format trialFormat) error {
	if format == trialJSON {
		return t.Report(ctx).JSON(a.stdout)
	}
	_, err := fmt.Fprintf(a.stdout, sentence, printable.Line(t.Engine.Name))
	return err
}
