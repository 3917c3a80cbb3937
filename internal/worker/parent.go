package worker

import (
	"bufio"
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
	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/engines"
	"queens.test/queens.git/internal/outcome"
	"queens.test/queens.git/internal/proc"
	"queens.test/queens.git/internal/trace"
)

// killAfter is how long a child has to stop by itself.
const killAfter = 700 * time.Millisecond

// Engine returns an engine that does each call in a new child. It has the
// abilities of the one that it stands for.
func Engine(catalog engines.Catalog, spec engines.Spec) (compare.Engine, error) {
	local, err := catalog.Open(spec)
	if err != nil {
		return nil, err
	}
	r := remote{spec, engines.BreaksSymmetry(local)}
	if _, counts := local.(compare.Counter); counts {
		return remoteCounter{r}, nil
	}
	return r, nil
}

type remote struct {
	spec   engines.Spec
	unique bool
}

func (r remote) Unique() bool { return r.unique }

func (r remote) Solutions(ctx context.Context, p board.Problem) iter.Seq2[board.Solution, error] {
	return func(yield func(board.Solution, error) bool) {
		wanted := true
		_, err := call(ctx, request{r.spec, p, compare.All}, func(s board.Solution) bool {
			wanted = yield(s, nil)
			return wanted
		})
		if err != nil && wanted {
			yield(nil, err)
		}
	}
}

func (r remote) First(ctx context.Context, p board.Problem) (first board.Solution, err error) {
	_, err = call(ctx, request{r.spec, p, compare.First}, func(s board.Solution) bool {
		first = s
		return true
	})
	return first, err
}

type remoteCounter struct{ remote }

func (r remoteCounter) Count(ctx context.Context, p board.Problem) (*big.Int, error) {
	return call(ctx, request{r.spec, p, compare.Count}, func(board.Solution) bool { return true })
}

// call starts a child and waits for it. Only the child's ending makes a run complete.
func call(ctx context.Context, req request, each func(board.Solution) bool) (*big.Int, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	stderr := new(proc.Excerpt)
	cmd, frames, err := start(ctx, req, stderr)
	if err != nil {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return nil, outcome.Errorf(outcome.Setup, "cannot start a child process: %v", err)
	}
	var end *ending
	for wanted := true; end == nil && err == nil; {
		var s board.Solution
		if s, end, err = readFrame(frames); s != nil && err == nil && wanted {
			if wanted = each(s); !wanted {
				stop()
			}
		}
	}
	stop()
	_ = cmd.Wait() // the ending, or its absence, says how it went
	if err != nil {
		return nil, death(cmd.ProcessState, errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF), stderr.String())
	}
	trace.Update(ctx, func(s *trace.Stats) { *s = end.Stats })
	if end.Err != nil {
		return nil, end.Err
	}
	return end.Count, nil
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
	_ = json.NewEncoder(stdin).Encode(req) // a child that is already dead shows in its output
	return cmd, bufio.NewReaderSize(stdout, 16<<10), nil
}

// lackOfMemory is what the Go runtime says when it dies of that.
var lackOfMemory = regexp.MustCompile(`(runtime|fatal error): (out of memory|cannot allocate memory)|pthread_create failed`)

// death explains a child that gave no ending. No engine sends itself a signal
// to stop, so that is none of its faults, and must not be stored as one.
func death(state *os.ProcessState, vanished bool, stderr string) error {
	kind := outcome.Crash
	switch {
	case proc.Terminated(state):
		return outcome.Errorf(outcome.Setup, "the engine's process was stopped from outside (%v)", state)
	case proc.Killed(state) && vanished:
		return outcome.Errorf(outcome.NoMemory, "the engine's process was killed from outside, as a system does when memory runs out")
	case lackOfMemory.MatchString(stderr):
		kind = outcome.NoMemory
	}
	return outcome.Errorf(kind, "the engine's process ended early (%v); it said %s", state, proc.Quote(stderr))
}
