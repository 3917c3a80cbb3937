// Package slurm writes and submits the job array of a sharded experiment.
package slurm

import (
	"context"
	"fmt"
	"io"
	"os/exec"
	"strings"

	"queens.test/queens.git/internal/text/shellwords"
)

// A Job is an array in which each task runs one shard.
type Job struct {
	Array   string   // the shards to run, as sbatch takes them
	Shards  int      // how many there are in all
	Dir     string   // where the command runs
	Logs    string   // a folder
	Options []string // for sbatch, such as "--time=10"
	Program string
	Args    []string // beginning with the subcommand
}

// Script returns the batch script, which needs no further options.
func (j Job) Script() (string, error) {
	var script strings.Builder
	script.WriteString("#!/bin/sh\n")
	logs := strings.ReplaceAll(j.Logs, "%", "%%") + "/%A_%a.out"
	for _, option := range append([]string{"--job-name=queens", "--array=" + j.Array, "--output=" + logs}, j.Options...) {
		// A line break would end the comment, and sbatch gives a backslash meanings of its own.
		if !strings.HasPrefix(option, "-") || strings.ContainsAny(option, "\n\r\\") {
			return "", fmt.Errorf("sbatch cannot take %q: an option starts with -, and has no line break or backslash", option)
		}
		if name, value, _ := strings.Cut(option, "="); strings.ContainsAny(value, " \t\"'#") {
			option = name + `="` + strings.ReplaceAll(value, `"`, `\"`) + `"`
		}
		fmt.Fprintln(&script, "#SBATCH", option)
	}
	fmt.Fprintf(&script, "%s || exit 2\n", shellwords.Join("cd", j.Dir))
	fmt.Fprintf(&script, "%s --shard \"$SLURM_ARRAY_TASK_ID/%d\" %s\n",
		shellwords.Join("exec", j.Program, j.Args[0]), j.Shards, shellwords.Join(j.Args[1:]...))
	return script.String(), nil
}

// Submit hands the script to sbatch, whose own words go to log. With wait it
// returns when every task has ended, well or badly.
func Submit(ctx context.Context, script string, wait bool, log io.Writer) error {
	path, err := exec.LookPath("sbatch")
	if err != nil {
		return fmt.Errorf("there is no sbatch on the PATH; submit on a Slurm login node, or see the script with --dry-run")
	}
	cmd := exec.CommandContext(ctx, path)
	if wait {
		cmd.Args = append(cmd.Args, "--wait")
	}
	var said strings.Builder
	both := io.MultiWriter(log, &said)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(script), both, both
	// With --wait, sbatch exits as the worst task did. The results tell more than that.
	if err := cmd.Run(); err != nil && !(wait && strings.Contains(said.String(), "Submitted batch job")) {
		return fmt.Errorf("sbatch refused the job: %w", err)
	}
	return ctx.Err()
}
