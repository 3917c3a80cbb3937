package main

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/spf13/cobra"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/internal/engines"
	"queens.test/queens.git/internal/harness/encoder"
	"queens.test/queens.git/internal/harness/experiment"
	"queens.test/queens.git/internal/harness/worker"
	"queens.test/queens.git/internal/report/analysis"
	"queens.test/queens.git/internal/results"
)

type compareFlags struct {
	problem                 problemFlags
	engines, encodings      []string
	encoders, preprocessors []string
	user                    userEngineFlags
	plan                    results.Plan
	shuffle                 *uint64
	jobs                    int
	stored                  resultsFlags
	report                  reportFlags
}

func (a *app) compareCommand() storableCommand {
	f := compareFlags{plan: results.Plan{Goal: compare.All, Timeout: time.Minute, Threads: 1, Repeat: 1}, jobs: 1}
	cmd := &cobra.Command{
		Use:   "compare PROBLEM...",
		Short: "Check and time solvers and encodings against a backtracker",
		Long: `Runs each solver, with each encoding, on each problem. It compares the boards that
the solver finds with those of an independent backtracker, and shows the times.

` + problemHelp + `
It may also be a range (4..12 or 20..60:20), a folder or a .tar.gz archive.`,
		Example: `  queens compare 8
  queens compare 4..10 --engines gini,cadical --encodings pairwise,sequential+cols
  queens compare 8 --solver './my-solver {cnf}'
  queens compare 20..60:20 --goal first --encoder 'mine=./enc.py {n}' --encodings compact+cols \
      --repeat 7 --shuffle 1 --results study --plots figures`,
		Args: takes(1, math.MaxInt),
		RunE: func(cmd *cobra.Command, args []string) error { return a.compare(cmd, f, args) },
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&f.engines, "engines", []string{engines.Reference, "gini", "gophersat"}, "the built-in engines `A,B`; see \"queens list engines\". The reference, native, always runs")
	f.user.add(cmd, "; repeatable")
	flags.StringSliceVar(&f.encodings, "encodings", []string{encode.Encoding{}.String()}, "the built-in encodings `A,B`, such as commander:4,product+cols; see \"queens list encodings\"")
	encoderFlag(cmd, &f.encoders)
	flags.StringArrayVar(&f.preprocessors, "preprocess", nil, "also run each encoding through `[NAME=]COMMAND`, which reads {cnf} and writes {out}. It must keep the board's variables; repeatable")
	choiceFlag(cmd, &f.plan.Map, "map", "state the encoders' numbering, by rows as in variable N*row+col+1 or by columns", []string{"rows", "columns"})
	upToSymmetryFlag(cmd, &f.plan.UpToSymmetry)
	complete(cmd, "engines", completeList(func(string) []string { return a.catalog.Names() }))
	complete(cmd, "encodings", completeList(encodingChoices))
	choiceFlag(cmd, &f.plan.Goal, "goal", "find all solutions, their count, or the first", []compare.Goal{compare.All, compare.Count, compare.First})
	durationFlag(cmd, &f.plan.Timeout, "timeout", "time limit of each run")
	memoryFlag(cmd, &f.plan.Memory, "memory limit of each run, such as 2GiB")
	numberFlag(cmd, &f.plan.Repeat, "repeat", "take N samples of each run, to get a ranking", 10_000)
	seedFlag(cmd, &f.shuffle, "shuffle", "shuffle the formulas, with another seed for each repeat")
	flags.BoolVar(&f.plan.Proofs, "proofs", false, "have the solvers write proofs, to measure their size; --metric proof implies it")
	numberFlag(cmd, &f.plan.Threads, "threads", "threads in each run", maxThreads)
	numberFlag(cmd, &f.jobs, "jobs", "runs at once; more than 1 disturbs the timings", maxThreads)
	f.problem.add(cmd)
	cmd.MarkFlagsMutuallyExclusive("unique", "up-to-symmetry")
	f.stored.add(cmd)
	f.report.add(cmd)
	return storableCommand{cmd, &f.stored, func(args []string) (results.Manifest, error) {
		comparison, err := a.planComparison(cmd, f, args)
		return comparison.Manifest(), err
	}}
}

func (a *app) compare(cmd *cobra.Command, f compareFlags, args []string) error {
	comparison, err := a.planComparison(cmd, f, args)
	if err != nil {
		return err
	}
	if err := f.report.prepare(); err != nil {
		return err
	}
	if comparison.Folder, err = f.stored.open(cmd.Context(), comparison.Manifest()); err != nil {
		return err
	}
	var e results.Experiment
	err = a.withProgress(cmd.Context(), "comparing", func(ctx context.Context) (err error) {
		e, err = comparison.Run(ctx)
		return err
	})
	if err != nil {
		return err
	}
	if f.stored.sharded() {
		a.noteShard(f.stored)
	}
	if len(e.Samples) == 0 { // The shard has no problem.
		return nil
	}
	return a.writeReport(e, f.report)
}

func (a *app) planComparison(cmd *cobra.Command, f compareFlags, args []string) (experiment.Comparison, error) {
	// The user's own engines and encoders replace the default ones, unless those are asked for too.
	if len(f.user) > 0 && !cmd.Flags().Changed("engines") {
		f.engines = nil
	}
	if len(f.encoders) > 0 && !cmd.Flags().Changed("encodings") {
		f.encodings = nil
	}
	request, err := a.request(f, args)
	if err != nil {
		return experiment.Comparison{}, err
	}
	c, err := request.Plan(cmd.Context())
	if err != nil {
		return c, err
	}
	c.Origin, c.Shard, c.Jobs, c.Note = a.origin(), f.stored.shard, f.jobs, a.note
	c.Open = func(s engines.Spec) (compare.Engine, error) { return worker.Engine(a.catalog, s) }
	return c, f.report.checkNames(c.Plan)
}

// request looks up the names that the flags and arguments give.
func (a *app) request(f compareFlags, args []string) (r experiment.Request, err error) {
	r.Settings, r.Shuffle = f.plan, f.shuffle
	r.Settings.Proofs = f.plan.Proofs || f.report.options.Metric == analysis.Proof
	if r.Engines, err = mapOrFail(append([]string{engines.Reference}, f.engines...), a.catalog.Find); err != nil {
		return r, err
	}
	for _, open := range f.user {
		entry, err := open()
		if err != nil {
			return r, err
		}
		r.Engines = append(r.Engines, entry)
	}
	if len(f.encodings)+len(f.encoders) == 0 {
		return r, errors.New("--encodings is empty")
	}
	builtin, err := mapOrFail(f.encodings, encode.Parse)
	if err != nil {
		return r, err
	}
	if r.Encodings, err = encoder.Encodings(builtin, f.encoders, f.preprocessors); err != nil {
		return r, err
	}
	problems, err := a.problems(f.problem, args)
	for _, p := range problems {
		r.Problems = append(r.Problems, results.Problem{Name: results.Name(p.Name), Board: p.Problem})
	}
	return r, err
}

func mapOrFail[T any](words []string, parse func(string) (T, error)) ([]T, error) {
	items := make([]T, len(words))
	for i, word := range words {
		var err error
		if items[i], err = parse(word); err != nil {
			return nil, err
		}
	}
	return items, nil
}
