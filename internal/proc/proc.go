// Package proc runs a program that is not trusted to end, to clean up after
// itself, or to stay small.
package proc

import (
	"cmp"
	"context"
	"io"
	"os"
	"os/exec"
	"time"

	"queens.test/queens.git/internal/outcome"
	"queens.test/queens.git/internal/trace"
)

const (
	// sampleEvery is how often the memory of a running program is looked at.
	sampleEvery = 50 * time.Millisecond
	// signalDelay is how long a scheduler may take to signal all processes of a job.
	signalDelay = 250 * time.Millisecond
)

// A Command is a program to run once.
type Command struct {
	Args  []string
	Stdin *os.File // may be nil
	// Scratch is a folder to remove if this process is killed meanwhile.
	Scratch string
}

// An Exit is how a program ended.
type Exit struct {
	Code   int    // -1 if a signal ended it
	Status string // such as "exit status 1" or "signal: aborted"
	Stderr *Excerpt
}

type memoryKey struct{}

// WithMemoryLimit returns a context in which Run stops a program that, with
// its children, holds more than limit bytes.
func WithMemoryLimit(ctx context.Context, limit int64) context.Context {
	return context.WithValue(ctx, memoryKey{}, limit)
}

// Run starts c in a process group of its own and passes its output to read.
// The group is killed when the program ends, when ctx ends, when read fails,
// and when this process dies. Its CPU time and memory go to the trace.
func Run(ctx context.Context, c Command, read func(stdout io.Reader) error) (Exit, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	stdout, sink, err := os.Pipe()
	if err != nil {
		return Exit{}, outcome.Errorf(outcome.Setup, "%v", err)
	}
	defer stdout.Close()
	exit := Exit{Stderr: &Excerpt{Overflow: func() { stop(outcome.Errorf(outcome.Crash, "endless output on standard error was cut off")) }}}
	cmd := exec.Command(c.Args[0], c.Args[1:]...)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = sink, exit.Stderr, 100*time.Millisecond
	if c.Stdin != nil {
		cmd.Stdin = c.Stdin
	}
	release, err := startGuarded(cmd, c.Scratch)
	sink.Close()
	if err != nil {
		return Exit{}, outcome.Errorf(outcome.Setup, "cannot start %s: %v", c.Args[0], err)
	}
	defer release()

	ended := make(chan struct{})
	go func() {
		defer close(ended)
		supervise(ctx, cmd, stop)
	}()
	defer func() { stop(nil); <-ended }()                     // also if read panics
	defer context.AfterFunc(ctx, func() { stdout.Close() })() // a child that left the group may hold it open
	if err = read(stdout); err == nil {
		_, err = io.Copy(io.Discard, stdout)
	}
	if err != nil {
		stop(err)
	}
	<-ended
	if Terminated(cmd.ProcessState) { // no crash, if the same signal is on its way here
		select {
		case <-ctx.Done():
		case <-time.After(signalDelay):
		}
	}
	exit.Code, exit.Status = cmd.ProcessState.ExitCode(), cmd.ProcessState.String()
	return exit, cmp.Or(context.Cause(ctx), err)
}

// A usage is what a group of processes has taken.
type usage struct {
	cpu    time.Duration
	memory int64
}

func (u usage) max(v usage) usage { return usage{max(u.cpu, v.cpu), max(u.memory, v.memory)} }

// supervise returns once the program has ended and its group is killed.
func supervise(ctx context.Context, cmd *exec.Cmd, stop context.CancelCauseFunc) {
	limit, _ := ctx.Value(memoryKey{}).(int64)
	waited := make(chan struct{})
	go func() {
		defer close(waited)
		_ = cmd.Wait() // ProcessState says how it ended
	}()
	ticker := time.NewTicker(sampleEvery)
	defer ticker.Stop()
	// The kernel's figures leave out children that nobody waited for; samples catch those.
	var used usage
	for running := true; running; {
		select {
		case <-ticker.C:
			used = used.max(sampleGroup(cmd.Process.Pid))
			if limit > 0 && used.memory > limit {
				stop(OverLimit(limit))
			}
		case <-ctx.Done():
			running = false
		case <-waited:
			running = false
		}
	}
	Kill(cmd.Process)
	<-waited
	state := cmd.ProcessState
	used = used.max(usage{state.UserTime() + state.SystemTime(), PeakMemory(state)})
	trace.Update(ctx, func(s *trace.Stats) {
		s.CPUTime += used.cpu
		s.PeakMemory = max(s.PeakMemory, used.memory)
	})
}

// OverLimit returns the error of a run that passed its memory limit.
func OverLimit(limit int64) error {
	return outcome.Errorf(outcome.NoMemory, "stopped at the memory limit of %.4g MiB", float64(limit)/(1<<20))
}
