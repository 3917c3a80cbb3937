package main

import (
	"context"
	"fmt"
	"math/big"

	"github.com/spf13/cobra"

	"queens.test/queens.git/internal/harness/experiment"
	"queens.test/queens.git/internal/oracle"
	"queens.test/queens.git/internal/results"
)

type countFlags struct {
	problem problemFlags
	engine  engineFlags
	stored  resultsFlags
}

func (a *app) countCommand() storableCommand {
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
	return storableCommand{cmd, &f.stored, func(args []string) (results.Manifest, error) {
		count, err := a.planCount(cmd, f, args)
		if err != nil {
			return results.Manifest{}, err
		}
		return results.Manifest{Origin: a.origin(), Count: &count.Plan}, count.CanShard()
	}}
}

func (a *app) count(cmd *cobra.Command, f countFlags, args []string) error {
	if f.stored != (resultsFlags{}) {
		return a.storedCount(cmd, f, args)
	}
	_, engine, err := a.engine(cmd, &f.engine)
	if err != nil {
		return err
	}
	p, err := a.problem(f.problem, args)
	if err != nil {
		return err
	}
	var total *big.Int
	err = a.withProgress(cmd.Context(), "counting", func(ctx context.Context) (err error) {
		total, err = oracle.Answer{Engine: engine, Problem: p, Note: a.note}.Count(ctx)
		return err
	})
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(a.stdout, total)
	return err
}

func (a *app) planCount(cmd *cobra.Command, f countFlags, args []string) (experiment.Count, error) {
	entry, engine, err := a.engine(cmd, &f.engine)
	if err != nil {
		return experiment.Count{}, err
	}
	p, err := a.problem(f.problem, args)
	if err != nil {
		return experiment.Count{}, err
	}
	// The note that a count is unchecked comes with the total, so it is dropped here.
	return experiment.NewCount(cmd.Context(), entry, f.engine.Encoding, oracle.Answer{Engine: engine, Problem: p, Note: func(string) {}})
}

func (a *app) storedCount(cmd *cobra.Command, f countFlags, args []string) error {
	ctx := cmd.Context()
	count, err := a.planCount(cmd, f, args)
	if err == nil && f.stored.sharded() {
		err = count.CanShard()
	}
	if err != nil {
		return err
	}
	folder, err := f.stored.open(ctx, results.Manifest{Origin: a.origin(), Count: &count.Plan})
	if err != nil {
		return err
	}
	err = a.withProgress(ctx, "counting", func(ctx context.Context) error { return count.Run(ctx, folder, f.stored.shard, a.note) })
	if err != nil {
		return err
	}
	if f.stored.sharded() { // A part of a count is not printed, since it looks like an answer.
		a.noteShard(f.stored)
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
