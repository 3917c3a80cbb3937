//go:build unix

package ipasir_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/backends/ipasir"
	"queens.test/queens.git/backends/solvertest"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/dev/plantedlib"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/run"
)

func open(t *testing.T, path string) ipasir.Library {
	t.Helper()
	library, err := ipasir.Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	return library
}

// plant opens the library with that fault. pids returns the processes that have started since.
func plant(t *testing.T, path, fault string) (library ipasir.Library, pids func() []int) {
	library = open(t, path)
	log := filepath.Join(t.TempDir(), "pids")
	t.Setenv("PLANTED", fault)
	t.Setenv("PLANTED_PIDS", log)
	return library, func() (all []int) {
		text, _ := os.ReadFile(log) // there may be none
		for pid := range strings.FieldsSeq(string(text)) {
			all = append(all, testkit.Atoi(t, pid))
		}
		return all
	}
}

func newSolver(t *testing.T, l ipasir.Library, clauses ...cnf.Lit) backends.Assumer {
	s := l.New().(backends.Assumer)
	t.Cleanup(func() { s.(io.Closer).Close() })
	testkit.Formula(clauses...).CopyTo(s)
	return s
}

func TestPlantedLibrary(t *testing.T) {
	path := plantedlib.Shared(t)
	for name, test := range map[string]func(*testing.T, string){
		"lists, whatever it prints": listsWhateverItPrints,
		"assumptions":               assumptions,
		"passes processes on":       passesProcessesOn,
		"endings":                   endings,
		"is killed":                 isKilled,
		"memory":                    keepsTheMemoryLimit,
	} {
		t.Run(name, func(t *testing.T) { test(t, path) })
	}
}

func listsWhateverItPrints(t *testing.T, path string) {
	library, pids := plant(t, path, "chatters")
	meter := new(run.Meter)
	engine := backends.Engine{NewSolver: library.New}
	boards := testkit.Collect(t, engine.Solutions(meter.Lend(t.Context()), testkit.Empty(t, 6)))
	if s := meter.Stats(); len(boards) != 4 || len(pids()) != 2 || s.CPUTime <= 0 || s.PeakMemory < 100<<10 { // one was the probe
		t.Errorf("%d boards from %d processes: %+v", len(boards), len(pids()), s)
	}
}

func assumptions(t *testing.T, path string) {
	library, _ := plant(t, path, "val-ignores-sign") // which must not matter
	s := newSolver(t, library, -1, -3, 0)            // it traps at val(2)
	s.Assume(3, 1)
	if _, satisfiable, err := s.Solve(t.Context()); satisfiable || err != nil || !slices.Equal(s.Failed(), []cnf.Lit{3, 1}) {
		t.Error(satisfiable, err, s.Failed())
	}
	s.Assume(3, 4)
	if model, _, err := s.Solve(t.Context()); err != nil || !slices.Equal(model, cnf.Model{false, false, true, true}) {
		t.Error(model, err)
	}
}

// A listing makes a solver for each part, on each thread.
func passesProcessesOn(t *testing.T, path string) {
	for _, threads := range []int{1, 3} {
		library, pids := plant(t, path, "none")
		library.New().(io.Closer).Close()
		if len(pids()) > 0 {
			t.Error("a solver that was never asked has started a process")
		}
		var parts errgroup.Group
		parts.SetLimit(threads)
		for part := range 30 {
			parts.Go(func() error {
				s, unit := library.WithMemory(1<<30).New(), cnf.Lit(1-part%2*2)
				s.AddClause(unit)
				if model, satisfiable, err := s.Solve(t.Context()); !satisfiable || !model.Holds(unit) {
					t.Errorf("part %d: %v, %v", part, model, err)
				}
				return s.(io.Closer).Close()
			})
		}
		if err := parts.Wait(); err != nil || len(pids()) > threads {
			t.Errorf("%d processes on %d threads: %v", len(pids()), threads, err)
		}
	}
}

func endings(t *testing.T, path string) {
	for fault, want := range map[string]struct {
		call  int
		kind  run.Verdict
		cause string
	}{
		"aborts-at-second-call":  {2, run.Unsupported, `cannot solve twice`},
		"refuses-after-search":   {2, run.Unsupported, `it said "incremental solving not supported"`},
		"exits-at-second-call":   {2, run.Unsupported, "exit status 1"},
		"declines-second-call":   {2, run.Unsupported, "returned 0"},
		"crashes-at-second-call": {2, run.Crashed, "segmentation fault"},
		"aborts-at-late-clause":  {2, run.Crashed, "abort"},
		"aborts-at-third-call":   {3, run.Crashed, "abort"},
		"gives-up":               {1, run.Timeout, "returned 0"},
		"scribbles":              {1, run.Crashed, "file descriptor"},
		"answers-1":              {1, run.Crashed, "returned 1"},
		"val-is-a-sign":          {1, run.Wrong, "ipasir_val(2) returned 1"},
	} {
		library, _ := plant(t, path, fault)
		s := newSolver(t, library)
		var err error
		call := 0
		for ; err == nil && call < 5; call++ {
			s.AddClause(2)
			_, _, err = s.Solve(t.Context())
		}
		if err == nil || call != want.call || run.Of(err).Verdict != want.kind || !strings.Contains(err.Error(), want.cause) {
			t.Errorf("%s: call %d gives %v, want %+v", fault, call, err, want)
		}
	}
}

func isKilled(t *testing.T, path string) {
	library, pids := plant(t, path, "hangs")
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error)
	s := newSolver(t, library, 1, 0)
	go func() {
		_, _, err := s.Solve(ctx)
		ended <- err
	}()
	for len(pids()) == 0 {
		time.Sleep(time.Millisecond)
	}
	cancel()
	if err := <-ended; !errors.Is(err, context.Canceled) || syscall.Kill(pids()[0], 0) == nil {
		t.Errorf("got %v, or the process is left", err)
	}
	if _, _, err := s.Solve(t.Context()); err == nil || len(pids()) > 1 {
		t.Errorf("a solver that has lost its clauses answers: %v", err)
	}
}

func keepsTheMemoryLimit(t *testing.T, path string) {
	library, _ := plant(t, path, "hoards")
	if _, _, err := newSolver(t, library.WithMemory(50<<20), 1, 0).Solve(t.Context()); err == nil || run.Of(err).Verdict != run.OutOfMemory {
		t.Error(err)
	}
}

func TestLibrariesConform(t *testing.T) {
	testkit.Long(t)
	for _, path := range []string{plantedlib.Static(t), plantedlib.Right(t)} {
		if err := solvertest.Check(t.Context(), open(t, path).New); err != nil {
			t.Error(path, err)
		}
	}
}

func TestTheZeroLibraryIsNoSolver(t *testing.T) {
	if _, _, err := newSolver(t, ipasir.Library{}).Solve(t.Context()); err == nil {
		t.Error("it solves")
	}
}

func Example() {
	ctx := context.Background()
	library, err := ipasir.Open(ctx, "build/libsolver.a")
	if err != nil {
		log.Fatal(err)
	}
	s := library.New()
	defer s.(io.Closer).Close()
	a, b := s.NewVar(), s.NewVar()
	s.AddClause(a, b)
	s.(backends.Assumer).Assume(-a)
	fmt.Println(s.Solve(ctx))
}
