// Package proc runs a program that is not trusted to end, to clean up after
// itself, or to stay small.
//
// Start reading at [Run]. A [Scratch] holds the program's files, and an [Exit]
// says how it ended. guard_unix.go tidies up even if this process is killed.
package proc

import (
	"cmp"
	"context"
	"io"
	"os"
	"os/exec"
	"time"

	"queens.test/queens.git/internal/run"
)

const (
	// sampleEvery is how often the memory of a running program is looked at.
	sampleEvery = 50 * time.Millisecond
	// signalDelay is how long a scheduler may take to signal all processes of a job.
	signalDelay = 250 * time.Millisecond
)

// A Command is a program to run once.
type Command struct {
	Args    []string
	Stdin   *os.File // may be nil
	Scratch *Scratch // the folder of its files, which then shares its guard; may be nil
	Memory  int64    // the most bytes that it may hold with its children; 0 is any
}

// A Usage is what a group of processes has taken.
type Usage struct {
	CPU    time.Duration
	Memory int64 // the peak
}

func (u Usage) max(v Usage) Usage { return Usage{max(u.CPU, v.CPU), max(u.Memory, v.Memory)} }

// Run starts c in a process group of its own and passes its output to read.
// The group is killed when the program ends, when ctx ends, when read fails,
// and when this process dies.
func Run(ctx context.Context, c Command, read func(stdout io.Reader) error) (Exit, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	stdout, sink, err := os.Pipe()
	if err != nil {
		return Exit{}, run.Errorf(run.Setup, "%v", err)
	}
	defer stdout.Close()
	exit := Exit{Stderr: &Excerpt{Overflow: func() { stop(run.Errorf(run.Crashed, "endless output on standard error was cut off")) }}}
	cmd := exec.Command(c.Args[0], c.Args[1:]...)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = sink, exit.Stderr, 100*time.Millisecond
	if c.Stdin != nil {
		cmd.Stdin = c.Stdin
	}
	if c.Scratch == nil {
		c.Scratch = &Scratch{guard: startGuard("")}
		defer c.Scratch.guard.dismiss()
	}
	Isolate(cmd)
	err = cmd.Start()
	sink.Close()
	if err != nil {
		return Exit{}, run.Errorf(run.Setup, "cannot start %s: %v", c.Args[0], err)
	}
	c.Scratch.guard.watch(cmd.Process.Pid)
	defer c.Scratch.guard.forget()

	outputRead, ended := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(ended)
		exit.Usage = supervise(ctx, cmd, outputRead, c.Memory, stop)
	}()
	defer func() { stop(nil); <-ended }()                     // also if read panics
	defer context.AfterFunc(ctx, func() { stdout.Close() })() // a child that left the group may hold it open
	err = read(stdout)
	if err == nil {
		_, err = io.Copy(io.Discard, stdout)
	}
	if err != nil {
		stop(err)
	}
	close(outputRead)
	<-ended
	if Terminated(cmd.ProcessState) { // no crash, if the same signal is on its way here
		select {
		case <-ctx.Done():
		case <-time.After(signalDelay):
		}
	}
	exit.Code, exit.Status, exit.state = cmd.ProcessState.ExitCode(), cmd.ProcessState.String(), cmd.ProcessState
	return exit, cmp.Or(context.Cause(ctx), err)
}

// supervise returns once the program has ended and its group is killed.
func supervise(ctx context.Context, cmd *exec.Cmd, outputRead <-chan struct{}, limit int64, stop context.CancelCauseFunc) (used Usage) {
	ticker := time.NewTicker(sampleEvery)
	defer ticker.Stop()
	// A thread that waits for a process keeps Go's scheduler busy. Most programs
	// end before the first sample and close their output then, so the wait is put off.
	select {
	case <-outputRead:
	case <-ticker.C:
	case <-ctx.Done():
	}
	waited := make(chan struct{})
	go func() {
		defer close(waited)
		_ = cmd.Wait() // ProcessState says how it ended
	}()
	group := sampler{group: cmd.Process.Pid}
	// The kernel's figures leave out children that nobody waited for; samples catch those.
	for running := true; running; {
		select {
		case <-ticker.C:
			used = used.max(group.sample())
			if limit > 0 && used.Memory > limit {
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
	return used.max(Usage{state.UserTime() + state.SystemTime(), PeakMemory(state)})
}

// OverLimit returns the error of a run that passed its memory limit.
func OverLimit(limit int64) error {
	return run.Errorf(run.OutOfMemory, "stopped at the memory limit of %.4g MiB", float64(limit)/(1<<20))
}
