package main

import (
	"context"
	"fmt"
	"math/big"

	"github.com/spf13/cobra"

	"queens.test/queens.git/internal/engines"
	"queens.test/queens.git/internal/harness/experiment"
	"queens.test/queens.git/internal/oracle"
	"queens.test/queens.git/internal/results"
)

type countFlags struct {
	problem problemFlags
	engine  engineFlags
	stored  resultsFlags
}

func (a *app) countCommand() *cobra.Command {
	var f countFlags
	cmd := &cobra.Command{
		Use:   "count [PROBLEM]",
		Short: "Count the solutions",
		Long:  "Prints the number of solutions, and nothing else.\n\n" + problemHelp,
		Example: `  queens count 16
  queens count 12 --unique
  queens count 10 --engine gini --encoding pairwise+cols
  queens count 20 --results n20`,
		Args: takes(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error { return a.count(cmd, f, args) },
	}
	f.problem.add(cmd)
	a.addEngineFlags(cmd, &f.engine)
	kernelFlag(cmd, &f.engine.Kernel)
	f.stored.add(cmd)
	return cmd
}

func (a *app) count(cmd *cobra.Command, f countFlags, args []string) error {
	ctx := cmd.Context()
	entry, engine, err := a.engine(cmd, &f.engine)
	if err != nil {
		return err
	}
	p, err := a.problem(f.problem, args)
	if err != nil {
		return err
	}
	if f.stored != (resultsFlags{}) || a.planned != nil {
		contenders, err := engines.Contenders(ctx, []engines.Entry{entry}, []results.Encoding{{Name: f.engine.Encoding.String()}})
		if err != nil {
			return err
		}
		count, err := experiment.NewCount(oracle.Answer{Engine: engine, Problem: p, Note: func(string) {}}, contenders[0]) // the total gets its note
		if err != nil {
			return err
		}
		return a.storedCount(ctx, count, f.stored)
	}
	var total *big.Int
	if err := a.withProgress(ctx, "counting", func(ctx context.Context) (err error) {
		total, err = oracle.Answer{Engine: engine, Problem: p, Note: a.note}.Count(ctx)
		return err
	}); err != nil {
		return err
	}
	_, err = fmt.Fprintln(a.stdout, total)
	return err
}

func (a *app) storedCount(ctx context.Context, count experiment.Count, stored resultsFlags) error {
	if err := count.CanShard(); err != nil && (stored.sharded() || a.planned != nil) {
		return err
	}
	manifest := results.Manifest{Origin: a.origin(), Count: &count.Plan}
	if a.planned != nil {
		return a.planned(stored, manifest)
	}
	folder, err := stored.open(manifest)
	if err != nil {
		return err
	}
	if err := a.withProgress(ctx, "counting", func(ctx context.Context) error { return count.Run(ctx, folder, stored.shard, a.note) }); err != nil {
		return err
	}
	if stored.sharded() { // a part of a count looks too much like an answer
		a.noteShard(stored)
		return nil
	}
	return a.reportCount(ctx, folder)
}

func (a *app) reportCount(ctx context.Context, folder *results.Folder) error {
	total, err := experiment.Total(ctx, folder, a.note)
	if err == nil {
		_, err = fmt.Fprintln(a.stdout, total)
	}
	return err
}
