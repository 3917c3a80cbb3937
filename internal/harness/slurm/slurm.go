// Package slurm writes and submits the job array of a sharded experiment.
//
// Start at [Submission] in submit.go.
package slurm

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"queens.test/queens.git/internal/text/shellwords"
)

// A Job is an array in which each task runs one shard.
type Job struct {
	Submission
	Array              string // the shards to run, as sbatch takes them
	program, dir, logs string
}

func (j Job) options() []string {
	logs := strings.ReplaceAll(j.logs, "%", "%%") + "/%A_%a.out"
	return append([]string{"--job-name=queens", "--array=" + j.Array, "--output=" + logs}, j.Options...)
}

// arguments repeats the script's options for the command line, the only place
// that outranks a site's SBATCH_* variables.
func (j Job) arguments() (args []string, err error) {
	for _, option := range j.options() {
		name, value, has := strings.Cut(option, "=")
		words, err := shellwords.Split(name) // as in "-p short"
		if err != nil {
			return nil, fmt.Errorf("sbatch cannot take %q: %w", option, err)
		}
		if has {
			words[len(words)-1] += "=" + value
		}
		args = append(args, words...)
	}
	return args, nil
}

// WriteScript writes the batch script, which needs no further options.
func (j Job) WriteScript(w io.Writer) error {
	var script bytes.Buffer
	script.WriteString("#!/bin/sh\n")
	for _, option := range j.options() {
		// A line break would end the comment, and sbatch gives a backslash meanings of its own.
		if !strings.HasPrefix(option, "-") || strings.ContainsAny(option, "\n\r\\") {
			return fmt.Errorf("sbatch cannot take %q: an option starts with -, and has no line break or backslash", option)
		}
		if name, value, has := strings.Cut(option, "="); has {
			option = name + "=" + shellwords.Join(value) // sbatch reads quotes as a shell does
		}
		fmt.Fprintln(&script, "#SBATCH", option)
	}
	fmt.Fprintf(&script, "%s || exit 2\n", shellwords.Join("cd", j.dir))
	fmt.Fprintf(&script, "%s --shard \"$SLURM_ARRAY_TASK_ID/%d\" %s\n",
		shellwords.Join("exec", j.program, j.Args[0]), j.Shards, shellwords.Join(j.Args[1:]...))
	_, err := script.WriteTo(w)
	return err
}
