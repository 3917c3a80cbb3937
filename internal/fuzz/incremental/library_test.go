package incremental_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"queens.test/queens.git/backends/ipasir"
	"queens.test/queens.git/internal/dev/plantedlib"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/fuzz/fault"
	"queens.test/queens.git/internal/fuzz/incremental"
	"queens.test/queens.git/internal/run"
)

func open(t *testing.T, path string) (ipasir.Library, incremental.Solver) {
	t.Helper()
	library, err := ipasir.Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	return library, incremental.Solver{New: library.New, Timeout: patience}
}

// shell runs a line with that planted fault, and returns its output and whether it exited 0.
func shell(line, fault string) (string, bool) {
	cmd := exec.Command("sh", "-c", "ulimit -c 0; "+line)
	cmd.Env = append(os.Environ(), "PLANTED="+fault)
	said, err := cmd.CombinedOutput()
	return string(said), err == nil
}

// saveProgram writes the C program of a failure into a new folder.
func saveProgram(t *testing.T, failure incremental.Result) (dir string) {
	dir = t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "replay.c"), []byte(failure.Trace.Program(failure.Findings[0], "cc")), 0o666); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestPlantedLibrary(t *testing.T) {
	path := plantedlib.Shared(t)
	withFault := func(t *testing.T, fault string) incremental.Solver {
		t.Setenv("PLANTED", fault)
		_, solver := open(t, path)
		return solver
	}
	t.Run("right", func(t *testing.T) { wantCleared(t, withFault(t, "none").New, 24) }) // it traps what IPASIR leaves undefined
	for _, test := range []struct {
		fault string
		want  fault.Kind
		calls int
		long  bool
	}{
		{"takes-two-assumptions", fault.FalseModel, 10, false},
		{"keeps-assumptions", fault.FalseUnsat, 10, true},
		{"last-never-fails", fault.WrongFailed, 10, false},
		{"loses-late-pairs", fault.FalseModel, 12, false},
		{"val-ignores-sign", fault.WrongVal, 7, true},
		{"val-is-a-sign", fault.WrongVal, 7, true},
		{"val-hides-false", fault.FalseModel, 7, true},
		{"aborts-at-late-clause", fault.Crash, 5, true},
		{"aborts-at-third-call", fault.Crash, 5, true},
		{"crashes-in-release", fault.Crash, 3, false},
	} {
		t.Run(test.fault, func(t *testing.T) {
			if test.long {
				testkit.Long(t)
			}
			solver := withFault(t, test.fault)
			dir := saveProgram(t, wantCaught(t, solver, test.want, test.calls))
			said, passed := shell(solver.CompileCommand(dir), test.fault)
			if passed || !strings.Contains(said, "ipasir_solve(s) = ") || strings.Contains(said, "FAULT") == (test.want == fault.Crash) {
				t.Errorf("the C program does not show the fault:\n%s", said)
			}
			if said, passed := shell(dir+"/replay", "none"); !passed {
				t.Errorf("the C program accuses the mended library:\n%s", said)
			}
		})
	}
	for _, fault := range []string{"aborts-at-second-call", "exits-at-second-call", "declines-second-call"} {
		t.Run(fault, func(t *testing.T) {
			solver := withFault(t, fault)
			for number := range 4 {
				if result := mustRun(t, solver, 1, number); result.Verdict != run.Unsupported {
					t.Errorf("case %d: %+v", number, result.Outcome)
				}
			}
		})
	}
}

func TestDebiansCadicalGetsTheSignOfValWrong(t *testing.T) {
	library, solver := open(t, plantedlib.Debian(t))
	if !strings.HasPrefix(library.Version(), "cadical-sc2021 ") { // which is what 1.5.3 calls itself
		t.Skip("the fault is known in 1.5.3, not in ", library.Version())
	}
	dir := saveProgram(t, wantCaught(t, solver, fault.WrongVal, 10))
	if said, passed := shell(solver.CompileCommand(dir), ""); passed || !strings.Contains(said, "FAULT") {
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
