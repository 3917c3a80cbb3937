//go:build unix

package worker

import (
	"context"
	"iter"
	"math/big"
	"os"
	"runtime"
	"slices"
	"syscall"
	"testing"
	"time"

	"queens.test/queens.git/board"
	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/engines"
	"queens.test/queens.git/internal/results"
	"queens.test/queens.git/internal/run"
)

// A scripted engine lists one board and then does what its function does.
type scripted func()

func (then scripted) Solutions(context.Context, board.Problem) iter.Seq2[board.Solution, error] {
	return func(yield func(board.Solution, error) bool) {
		if yield(board.Solution{1, 3, 0, 2}, nil) {
			then()
		}
	}
}

func catalog() (c engines.Catalog) {
	die := func(signal syscall.Signal) scripted {
		return func() {
			_ = syscall.Kill(os.Getpid(), signal)
			time.Sleep(time.Hour)
		}
	}
	for name, engine := range map[string]scripted{
		"ends":          func() {},
		"exits":         func() { os.Exit(0) },
		"panics":        func() { panic("planted") },
		"hangs":         func() { time.Sleep(time.Hour) },
		"is-killed":     die(syscall.SIGKILL),
		"is-terminated": die(syscall.SIGTERM),
		"hoards": func() {
			hoard := slices.Repeat([]byte{1}, 400<<20)
			time.Sleep(time.Hour)
			runtime.KeepAlive(hoard)
		},
	} {
		c = append(c, engines.Fixed(engines.Entry{Name: name, Kind: engines.Backtracker, New: func(engines.Options) compare.Engine { return engine }}))
	}
	return c
}

func TestMain(m *testing.M) {
	if slices.Equal(os.Args[1:], []string{Argument}) {
		_ = Serve(catalog(), os.Stdin, os.Stdout) // the parent notices
		os.Exit(0)
	}
	os.Setenv("GORACE", "atexit_sleep_ms=0")
	m.Run()
}

func pursue(ctx context.Context, t *testing.T, name string) (*big.Int, run.Stats, error) {
	engine, err := Engine(catalog(), engines.Spec{Contender: results.Contender{Engine: name}, Memory: 300 << 20})
	if err != nil {
		t.Fatal(err)
	}
	task := run.Task{Problem: testkit.Empty(t, 4), Goal: run.All, Meter: new(run.Meter)}
	count, err := task.Pursue(ctx, engine, task.Check)
	return count, task.Meter.Stats(), err
}

func TestOnlyAnEndingMakesARunComplete(t *testing.T) {
	if count, stats, err := pursue(t.Context(), t, "ends"); err != nil || count.Int64() != 1 || stats.SolveTime == 0 || stats.PeakMemory == 0 {
		t.Errorf("got %v, %+v, %v", count, stats, err)
	}
	for name, want := range map[string]run.Verdict{
		"exits": run.Crashed, "panics": run.Crashed, "is-killed": run.OutOfMemory, "hoards": run.OutOfMemory, "is-terminated": run.Setup,
	} {
		if _, _, err := pursue(t.Context(), t, name); err == nil || run.Of(err).Verdict != want {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAnEngineThatIgnoresItsContextIsStopped(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if count, _, err := pursue(ctx, t, "hangs"); err == nil || count != nil {
		t.Errorf("got %v, %v", count, err)
	}
}
