package incremental_test

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"queens.test/queens.git/backends/ipasir"
	"queens.test/queens.git/internal/dev/plantedlib"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/fuzz/incremental"
)

func open(t *testing.T, path string) (ipasir.Library, incremental.Trial) {
	t.Helper()
	library, err := ipasir.Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	return library, incremental.Trial{NewSolver: library.New, Timeout: patience}
}

// shell runs a line with that planted fault, and returns its output and whether it exited 0.
func shell(line, fault string) (string, bool) {
	cmd := exec.Command("sh", "-c", "ulimit -c 0; "+line)
	cmd.Env = append(os.Environ(), "PLANTED="+fault)
	said, err := cmd.CombinedOutput()
	return string(said), err == nil
}

func TestPlantedLibrary(t *testing.T) {
	path := plantedlib.Shared(t)
	withFault := func(t *testing.T, fault string) incremental.Trial {
		t.Setenv("PLANTED", fault)
		_, trial := open(t, path)
		return trial
	}
	t.Run("right", func(t *testing.T) { wantCleared(t, withFault(t, "none").NewSolver, 24) }) // it traps what IPASIR leaves undefined
	for _, test := range []struct {
		fault string
		want  incremental.Fault
		calls int
		long  bool
	}{
		{"takes-two-assumptions", incremental.FalseModel, 10, false},
		{"keeps-assumptions", incremental.FalseUnsat, 10, true},
		{"last-never-fails", incremental.WrongFailed, 10, false},
		{"loses-late-pairs", incremental.FalseModel, 12, false},
		{"val-ignores-sign", incremental.WrongVal, 7, true},
		{"val-is-a-sign", incremental.WrongVal, 7, true},
		{"val-hides-false", incremental.FalseModel, 7, true},
		{"aborts-at-late-clause", incremental.Crash, 5, true},
		{"aborts-at-third-call", incremental.Crash, 5, true},
		{"crashes-in-release", incremental.Crash, 3, false},
	} {
		t.Run(test.fault, func(t *testing.T) {
			if test.long {
				testkit.Long(t)
			}
			small, dir := wantCaught(t, withFault(t, test.fault), test.want, test.calls)
			said, passed := shell(small.Compile(dir), test.fault)
			if passed || !strings.Contains(said, "ipasir_solve(s) = ") || strings.Contains(said, "FAULT") == (test.want == incremental.Crash) {
				t.Errorf("the C program does not show the fault:\n%s", said)
			}
			if said, passed := shell(dir+"/replay", "none"); !passed {
				t.Errorf("the C program accuses the mended library:\n%s", said)
			}
		})
	}
	for _, fault := range []string{"aborts-at-second-call", "exits-at-second-call", "declines-second-call"} {
		t.Run(fault, func(t *testing.T) {
			trial := withFault(t, fault)
			for number := range 4 {
				if _, failure, err := trial.Run(t.Context(), 1, number); failure != nil || !errors.Is(err, errors.ErrUnsupported) {
					t.Errorf("case %d: %v, %v", number, failure, err)
				}
			}
		})
	}
}

func TestALibrarysHangIsShrunk(t *testing.T) {
	testkit.Long(t)
	t.Setenv("PLANTED", "hangs-on-two-assumptions")
	_, trial := open(t, plantedlib.Shared(t))
	trial.Timeout = 5 * time.Second
	wantCaught(t, trial, incremental.Hang, 10)
}

func TestShrinkingEndsWithItsContext(t *testing.T) {
	trial := plant("stays UNSAT")
	_, failure, _ := campaign(t, trial, 20)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if small := trial.Shrink(ctx, failure); small != failure {
		t.Errorf("got %v", small)
	}
}

func TestDebiansCadicalGetsTheSignOfValWrong(t *testing.T) {
	library, trial := open(t, plantedlib.Debian(t))
	if !strings.HasPrefix(library.Version(), "cadical-sc2021 ") { // which is what 1.5.3 calls itself
		t.Skip("the fault is known in 1.5.3, not in ", library.Version())
	}
	small, dir := wantCaught(t, trial, incremental.WrongVal, 10)
	if said, passed := shell(small.Compile(dir), ""); passed || !strings.Contains(said, "FAULT") {
		t.Errorf("the C program does not show the fault:\n%s", said)
	}
}

func TestARightLibraryIsCleared(t *testing.T) {
	library, _ := open(t, plantedlib.Right(t))
	wantCleared(t, library.New, 16)
	t.Run("on large boards", func(t *testing.T) {
		testkit.Long(t)
		wantCleared(t, library.New, 500)
	})
}
