package slurm

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"queens.test/queens.git/internal/harness/experiment"
	"queens.test/queens.git/internal/results"
)

// A Submission is an experiment whose unfinished shards are to run as a job array.
type Submission struct {
	Manifest results.Manifest
	Results  string   // the folder
	Args     []string // of the command, beginning with the subcommand
	Shards   int
	Options  []string // for sbatch, such as "--time=10"
}

// Plan returns the job for the shards that have work left, or nil if none has.
// It stores nothing.
func (s Submission) Plan(ctx context.Context) (*Job, error) {
	if s.Manifest.Compare != nil {
		if err := experiment.CheckStored(ctx, s.Results, *s.Manifest.Compare, experiment.Shard{}); err != nil {
			return nil, err
		}
	}
	folder, err := results.Resume(s.Results, s.Manifest)
	if err != nil {
		return nil, err
	}
	missing, err := experiment.Missing(s.Manifest, folder, s.Shards)
	if missing == nil || err != nil {
		return nil, err
	}
	program, errProgram := os.Executable()
	here, errHere := os.Getwd()
	logs, errLogs := filepath.Abs(filepath.Join(s.Results, "logs"))
	return &Job{s, missing.Array(), program, here, logs}, cmp.Or(errProgram, errHere, errLogs)
}

// Submit makes the folder and hands the script to sbatch, whose own words go
// to log. With wait it returns when every task has ended, well or badly.
func (j Job) Submit(ctx context.Context, wait bool, log io.Writer) error {
	var script bytes.Buffer
	if err := j.WriteScript(&script); err != nil {
		return err
	}
	args, err := j.arguments()
	if err != nil {
		return err
	}
	path, err := exec.LookPath("sbatch")
	if err != nil {
		return errors.New("there is no sbatch on the PATH; submit on a Slurm login node, or see the script with --dry-run")
	}
	folder, err := results.Create(j.Results, j.Manifest)
	if err != nil {
		return err
	}
	if err := cmp.Or(folder.SetShards(j.Shards), os.MkdirAll(j.logs, 0o777)); err != nil {
		return err
	}
	if wait {
		args = append(args, "--wait")
	}
	cmd := exec.CommandContext(ctx, path, args...)
	var said strings.Builder
	both := io.MultiWriter(log, &said)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = &script, both, both
	// Having waited, sbatch exits as the worst task did. The results tell more than that.
	if err := cmd.Run(); err != nil && !accepted(said.String(), wait) {
		return cmp.Or(ctx.Err(), fmt.Errorf("sbatch refused the job: %w", err))
	}
	return ctx.Err()
}

var (
	jobNumber = regexp.MustCompile(`(?m)^(Submitted batch job \d+|\d+(;\S+)?$)`) // The second form is that of sbatch --parsable.
	complaint = regexp.MustCompile(`(?i)error|fatal|unrecognized|invalid`)
)

// accepted reports whether sbatch took the job. Under --quiet it says only what went wrong.
func accepted(said string, wait bool) bool {
	return jobNumber.MatchString(said) || wait && !complaint.MatchString(said)
}
