package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"queens.test/queens.git/internal/harness/experiment"
	"queens.test/queens.git/internal/harness/slurm"
	"queens.test/queens.git/internal/results"
)

type submitFlags struct {
	shards       int
	wait, dryRun bool
	options      []string
	report       reportFlags
}

func (a *app) submitCommand() *cobra.Command {
	var f submitFlags
	cmd := &cobra.Command{
		Use:   "submit --shards K [flags] -- count|compare ... --results DIR",
		Short: "Run a count or a comparison as a Slurm job array",
		Long: `Submits one task for each shard that has work left, so a second call submits only
what is missing. The nodes must see this program, this folder and DIR at the same
paths. Logs go to DIR/logs.`,
		Example: `  queens submit --shards 100 --partition short --time 2:00:00 -- count 22 --results n22
  queens submit --shards 8 --wait -- compare instances --results study`,
		Args: takes(2, 1<<30),
		RunE: func(cmd *cobra.Command, args []string) error { return a.submit(cmd.Context(), f, args) },
	}
	flags := cmd.Flags()
	flags.SetInterspersed(false)
	numberFlag(cmd, &f.shards, "shards", "how many tasks share the work", experiment.MaxShards)
	_ = cmd.MarkFlagRequired("shards") // It fails only for a flag that does not exist.
	flags.BoolVar(&f.wait, "wait", false, "wait for the tasks, and then report")
	flags.BoolVar(&f.dryRun, "dry-run", false, "print the script, and submit nothing")
	for _, name := range []string{"partition", "time", "account", "cpus-per-task", "mem"} {
		flags.Func(name, "the `VALUE` of sbatch's --"+name, func(text string) error {
			f.options = append(f.options, "--"+name+"="+text)
			return nil
		})
	}
	flags.Func("sbatch", "any other `OPTION` for sbatch, such as --sbatch=--exclusive; repeatable", func(text string) error {
		f.options = append(f.options, text)
		return nil
	})
	f.report.add(cmd)
	return cmd
}

// A storableCommand can say what it would store without running, so that it can be submitted.
type storableCommand struct {
	*cobra.Command
	stored   *resultsFlags
	manifest func(args []string) (results.Manifest, error)
}

// plan checks the command line of a count or a comparison, and returns what it would store.
func (a *app) plan(ctx context.Context, args []string) (dir string, m results.Manifest, err error) {
	task := *a
	task.args, task.stdin = args, noInput{}
	var cmd storableCommand
	switch args[0] {
	case "count":
		cmd = task.countCommand()
	case "compare":
		cmd = task.compareCommand()
	default:
		return "", m, fmt.Errorf("only count and compare can be submitted, not %q", args[0])
	}
	cmd.SetContext(ctx)
	acceptPlainFormat(cmd.Command)
	if err := cmd.ParseFlags(args[1:]); err != nil {
		return "", m, fmt.Errorf("%w (see queens %s --help)", err, args[0])
	}
	operands := cmd.Flags().Args()
	err = cmp.Or(cmd.ValidateArgs(operands), cmd.ValidateFlagGroups(), refuseEmptyValues(cmd.Command, operands))
	if err == nil {
		m, err = cmd.manifest(operands)
	}
	switch {
	case err != nil:
	case cmd.stored.sharded():
		err = errors.New("leave out --shard; submit adds it")
	case cmd.stored.dir == "":
		err = errors.New("the submitted command needs --results DIR, where the shards meet")
	}
	return cmd.stored.dir, m, err
}

type noInput struct{}

func (noInput) Read([]byte) (int, error) {
	return 0, errors.New("a submitted command has no standard input")
}

func (a *app) submit(ctx context.Context, f submitFlags, args []string) error {
	dir, manifest, err := a.plan(ctx, args)
	if err != nil {
		return err
	}
	if manifest.Compare != nil {
		if err := f.report.checkNames(*manifest.Compare); err != nil {
			return err
		}
	}
	job, err := slurm.Submission{Manifest: manifest, Results: dir, Args: args, Shards: f.shards, Options: f.options}.Plan(ctx)
	switch {
	case err != nil:
	case job == nil:
		a.note("every shard is done, so nothing is submitted")
	case f.dryRun:
		err = job.WriteScript(a.stdout)
	default:
		a.note(fmt.Sprintf("submitting shards %s of %d", job.Array, f.shards))
		err = job.Submit(ctx, f.wait, a.stderr)
	}
	if err != nil || !f.wait || f.dryRun {
		return err
	}
	return a.report(dir, f.report)
}
