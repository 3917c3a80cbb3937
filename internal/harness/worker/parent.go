package worker

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"math/big"
	"os"
	"os/exec"
	"regexp"
	"time"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/engines"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/run/proc"
)

// killAfter is how long a child has to stop by itself.
const killAfter = 700 * time.Millisecond

// Engine returns an engine that does each task in a new child.
func Engine(catalog engines.Catalog, spec engines.Spec) (run.Delegate, error) {
	local, err := catalog.Open(spec)
	return remote{spec, run.BreaksSymmetry(local)}, err
}

type remote struct {
	spec   engines.Spec
	unique bool
}

func (r remote) Unique() bool { return r.unique }

func (r remote) Solutions(ctx context.Context, p board.Problem) iter.Seq2[board.Solution, error] {
	return run.Task{Problem: p, Goal: run.All}.Boards(ctx, r)
}

// Do starts a child and waits for it. Only the child's ending makes a run complete.
func (r remote) Do(ctx context.Context, t run.Task, each func(board.Solution) error) (*big.Int, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	stderr := new(proc.Excerpt)
	cmd, frames, err := start(ctx, request{r.spec, t}, stderr)
	if err != nil {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return nil, run.Errorf(run.Setup, "cannot start a child process: %v", err)
	}
	var end *ending
	var refusal error // of each
	for end == nil && err == nil {
		var s board.Solution
		s, end, err = readFrame(frames)
		if s != nil && err == nil && refusal == nil {
			refusal = each(s)
			if refusal != nil {
				stop()
			}
		}
	}
	stop()
	_ = cmd.Wait() // The ending frame tells how the run went, and not the exit status.
	if err != nil {
		return nil, cmp.Or(refusal, death(cmd.ProcessState, errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF), stderr.String()))
	}
	t.Meter.Add(end.Stats)
	if refusal == nil && end.Err != nil {
		return nil, end.Err
	}
	return end.Count, refusal
}

func start(ctx context.Context, req request, stderr *proc.Excerpt) (*exec.Cmd, *bufio.Reader, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, nil, err
	}
	cmd := exec.CommandContext(ctx, self, Argument)
	proc.Isolate(cmd)
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return nil, nil, err
	}
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return nil, nil, err
	}
	cmd.Stderr, cmd.Cancel, cmd.WaitDelay = stderr, stdin.Close, killAfter
	if err := cmd.Start(); err != nil {
		return nil, nil, err
	}
	_ = json.NewEncoder(stdin).Encode(req) // If the child has died, reading its output will show that.
	return cmd, bufio.NewReaderSize(stdout, 16<<10), nil
}

// lackOfMemory is what the Go runtime says when it dies of that.
var lackOfMemory = regexp.MustCompile(`(runtime|fatal error): (out of memory|cannot allocate memory)|pthread_create failed`)

// death explains why a child has ended without a last message. vanished says that
// we did not kill it. A SIGTERM comes from outside too, so it is no fault of the engine.
func death(state *os.ProcessState, vanished bool, stderr string) error {
	kind := run.Crashed
	switch {
	case proc.Terminated(state):
		return run.Errorf(run.Setup, "the engine's process was stopped from outside (%v)", state)
	case proc.Killed(state) && vanished:
		return run.Errorf(run.OutOfMemory, "the engine's process was killed from outside, as a system does when memory runs out")
	case lackOfMemory.MatchString(stderr):
		kind = run.OutOfMemory
	}
	return run.Errorf(kind, "the engine's process ended early (%v); it said %s", state, proc.Quote(stderr))
}
