//go:build unix

package main

import (
	"cmp"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"

	"queens.test/queens.git/internal/run/proc"
	"queens.test/queens.git/internal/text/shellwords"
)

// claspExhausted is clasp's exit code after listing every model.
const claspExhausted = 30

// A figure is what a whole process took, with its children.
type figure struct {
	cpu, wall time.Duration
	memory    int64
}

// once runs a command line in dir, and discards its output.
func once(dir, line string) (figure, error) {
	args, err := shellwords.Split(line)
	if err != nil {
		return figure{}, err
	}
	var said strings.Builder
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Stderr = dir, &said
	start := time.Now()
	if err := cmd.Run(); err != nil && cmd.ProcessState.ExitCode() != claspExhausted {
		return figure{}, fmt.Errorf("%s: %w\n%s", line, err, &said)
	}
	state := cmd.ProcessState
	return figure{state.UserTime() + state.SystemTime(), time.Since(start), proc.PeakMemory(state)}, nil
}

// measure interleaves the commands, so that a drift of the machine touches all
// alike, and returns the median times and the highest memory of each.
func measure(dir string, commands []string, rounds int) (map[string]figure, error) {
	samples := make(map[string][]figure)
	for round := range rounds {
		for _, line := range commands {
			if len(samples[line]) > round {
				continue
			}
			f, err := once(dir, line)
			if err != nil {
				return nil, err
			}
			samples[line] = append(samples[line], f)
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
