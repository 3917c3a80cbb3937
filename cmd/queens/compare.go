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
	"queens.test/queens.git/internal/results"
)

type compareFlags struct {
	problem                 problemFlags
	engines, encodings      []string
	encoders, preprocessors []string
	brought                 broughtFlags
	plan                    results.Plan
	shuffle                 *uint64
	jobs                    int
	stored                  resultsFlags
	report                  reportFlags
}

func (a *app) compareCommand() *cobra.Command {
	f := compareFlags{plan: results.Plan{Goal: compare.All, Timeout: time.Minute, Threads: 1, Repeat: 1}, jobs: 1}
	cmd := &cobra.Command{
		Use:   "compare PROBLEM...",
		Short: "Hold solvers and encodings against the native backtracker",
		Long: `Runs each engine, with each encoding, on each problem, and holds its boards against
the native backtracker's. Each run has a process of its own.

` + problemHelp + `
compare also takes ranges (4..12), folders and .tar.gz archives, and a range
in --diagonals.`,
		Example: `  queens compare 8
  queens compare 4..10 --engines gini,cadical --encodings pairwise,sequential+cols
  queens compare 8 --solver './my-solver {cnf}'
  queens compare 20..60:20 --goal first --encoder 'mine=./enc.py {n}' --encodings compact+cols \
      --repeat 7 --shuffle 1 --results study --plots figures`,
		Args: takes(1, math.MaxInt),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(f.brought) > 0 && !cmd.Flags().Changed("engines") {
				f.engines = nil
			}
			if len(f.encoders) > 0 && !cmd.Flags().Changed("encodings") {
				f.encodings = nil
			}
			return a.compare(cmd.Context(), f, args)
		},
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&f.engines, "engines", []string{engines.Reference, "gini", "gophersat"}, "the engines `A,B`; native always runs")
	f.brought.add(cmd, "; repeatable")
	flags.StringSliceVar(&f.encodings, "encodings", []string{encode.Encoding{}.String()}, "the encodings, each "+encodingUsage)
	flags.StringArrayVar(&f.encoders, "encoder", nil, "an encoder of your own, as `[NAME=]COMMAND`: it gets {n}, or {problem} as a CSPLib file, and writes DIMACS to standard output or {out}; repeatable")
	flags.StringArrayVar(&f.preprocessors, "preprocess", nil, "also pass each encoding through `[NAME=]COMMAND`, which reads {cnf} and writes {out}, and keeps the board's variables; repeatable")
	complete(cmd, "engines", completeList(func(string) []string { return a.catalog.Names() }))
	complete(cmd, "encodings", completeList(encodingChoices))
	choiceFlag(cmd, &f.plan.Goal, "goal", "what to ask for", []compare.Goal{compare.All, compare.Count, compare.First})
	durationFlag(cmd, &f.plan.Timeout, "timeout", "time limit of each run")
	memoryFlag(cmd, &f.plan.Memory, "memory limit of each run, such as 2GiB")
	numberFlag(cmd, &f.plan.Repeat, "repeat", "run each contender N times, interleaved", 10_000)
	seedFlag(cmd, &f.shuffle, "shuffle", "shuffle the formulas, with another seed for each repeat")
	numberFlag(cmd, &f.plan.Threads, "threads", "threads in each run", maxThreads)
	numberFlag(cmd, &f.jobs, "jobs", "runs at once; timings suffer above 1", maxThreads)
	f.problem.add(cmd)
	f.stored.add(cmd)
	f.report.add(cmd)
	return cmd
}

func (a *app) compare(ctx context.Context, f compareFlags, args []string) error {
	plan, err := a.comparePlan(ctx, f, args)
	if err != nil {
		return err
	}
	if err := f.report.options.CheckNames(plan); err != nil {
		return err
	}
	manifest := results.Manifest{Origin: a.origin(), Compare: &plan}
	if a.planned != nil {
		return a.planned(f.stored, manifest)
	}
	if err := f.report.prepare(); err != nil {
		return err
	}
	folder, err := f.stored.open(manifest)
	if err != nil {
		return err
	}
	comparison := experiment.Comparison{
		Plan: plan, Origin: manifest.Origin, Folder: folder, Shard: f.stored.shard, Jobs: f.jobs, Note: a.note,
		Open: func(s engines.Spec) (compare.Engine, error) { return worker.Engine(a.catalog, s) },
	}
	var e results.Experiment
	if err := a.withProgress(ctx, "comparing", func(ctx context.Context) (err error) {
		e, err = comparison.Run(ctx)
		return err
	}); err != nil {
		return err
	}
	if f.stored.sharded() {
		if a.noteShard(f.stored); len(e.Samples) == 0 {
			return nil
		}
	}
	return a.writeReport(e, f.report)
}

func (a *app) comparePlan(ctx context.Context, f compareFlags, args []string) (results.Plan, error) {
	plan := f.plan
	entries, err := mapOrFail(append([]string{engines.Reference}, f.engines...), a.catalog.Find)
	if err != nil {
		return plan, err
	}
	for _, open := range f.brought {
		entry, err := open()
		if err != nil {
			return plan, err
		}
		entries = append(entries, entry)
	}
	if len(f.encodings)+len(f.encoders) == 0 {
		return plan, errors.New("--encodings is empty")
	}
	builtin, err := mapOrFail(f.encodings, encode.Parse)
	if err != nil {
		return plan, err
	}
	encodings, err := encoder.Encodings(builtin, f.encoders, f.preprocessors)
	if err != nil {
		return plan, err
	}
	problems, err := a.problems(f.problem, args)
	if err != nil {
		return plan, err
	}
	for _, p := range problems {
		plan.Problems = append(plan.Problems, results.Problem{Name: results.Name(p.Name), Board: p.Problem})
	}
	if plan.Contenders, err = engines.Contenders(ctx, entries, encodings); err != nil {
		return plan, err
	}
	if f.shuffle != nil {
		plan.Seeds = experiment.Seeds(*f.shuffle, plan.Repeat)
	}
	return plan, experiment.CheckSize(plan)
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
