//go:build unix

package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"time"

	"queens.test/queens.git/internal/run/proc"
	"queens.test/queens.git/internal/text/shellwords"
)

// solverExits are the exit codes of a solver that has found a model, none, or all.
var solverExits = []int{10, 20, 30}

// A command is a line to measure. One that ends as it should not fails the benchmark.
type command struct {
	line   string
	inputs []recipe
	exits  []int // those that are right, if not 0
	// reportsCPU takes the CPU time from the JSON that compare prints. It counts
	// the solver's processes, which the command does not all wait for.
	reportsCPU bool
}

// A figure is what a whole process took, with its children.
type figure struct {
	cpu, wall time.Duration
	memory    int64
}

// once runs a command in dir, and discards its output.
func (c command) once(dir string) (figure, error) {
	args, err := shellwords.Split(c.line)
	if err != nil {
		return figure{}, err
	}
	var printed, said bytes.Buffer
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Stderr = dir, &said
	if c.reportsCPU {
		cmd.Stdout = &printed
	}
	start := time.Now()
	err = cmd.Run()
	state := cmd.ProcessState
	if right := err == nil && c.exits == nil || slices.Contains(c.exits, state.ExitCode()); !right {
		return figure{}, fmt.Errorf("%s: %w\n%s", c.line, cmp.Or(err, errors.New("it should not exit with 0")), &said)
	}
	f := figure{state.UserTime() + state.SystemTime(), time.Since(start), proc.PeakMemory(state)}
	if c.reportsCPU {
		f.cpu, err = solverCPU(printed.Bytes())
		return f, err
	}
	return f, nil
}

// solverCPU returns the CPU time of the one run that a report has beside the reference's.
func solverCPU(report []byte) (time.Duration, error) {
	var parsed struct {
		Runs []struct {
			CPU time.Duration `json:"cpu_ns"`
		}
	}
	if err := json.Unmarshal(report, &parsed); err != nil {
		return 0, err
	}
	if len(parsed.Runs) != 2 {
		return 0, fmt.Errorf("compare reports %d runs, and not the reference and one solver", len(parsed.Runs))
	}
	return parsed.Runs[1].CPU, nil
}

// prepare makes the inputs of the commands, each once.
func prepare(dir string, commands []command) error {
	made := make(map[recipe]bool)
	for _, c := range commands {
		for _, r := range c.inputs {
			if made[r] {
				continue
			}
			made[r] = true
			cmd := exec.Command("sh", "-ec", string(r))
			cmd.Dir = dir
			if said, err := cmd.CombinedOutput(); err != nil {
				return fmt.Errorf("%s: %w\n%s", r, err, said)
			}
		}
	}
	return nil
}

// measure interleaves the commands, so that a drift of the machine touches all
// alike, and returns the median times and the highest memory of each line.
func measure(dir string, commands []command, rounds int) (map[string]figure, error) {
	if err := prepare(dir, commands); err != nil {
		return nil, err
	}
	samples := make(map[string][]figure)
	for round := range rounds {
		for _, c := range commands {
			if len(samples[c.line]) > round {
				continue
			}
			f, err := c.once(dir)
			if err != nil {
				return nil, err
			}
			samples[c.line] = append(samples[c.line], f)
		}
	}
	figures := make(map[string]figure)
	for line, all := range samples {
		figures[line] = figure{
			cpu:    sorted(all, func(f figure) time.Duration { return f.cpu })[rounds/2],
			wall:   sorted(all, func(f figure) time.Duration { return f.wall })[rounds/2],
			memory: sorted(all, func(f figure) int64 { return f.memory })[rounds-1],
		}
	}
	return figures, nil
}

func sorted[T cmp.Ordered](all []figure, field func(figure) T) (values []T) {
	for _, f := range all {
		values = append(values, field(f))
	}
	slices.Sort(values)
	return values
}
