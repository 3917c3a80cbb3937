package main

import (
	"context"
	"errors"
	"log"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"queens.test/queens.git/board"
	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/dev/planted"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/engines"
)

// TestMain puts two programs on the PATH: queens, with faulty engines added,
// and planted, a solver with faults.
func TestMain(m *testing.M) {
	os.Setenv("GORACE", "atexit_sleep_ms=0") // or each of many children idles for a second
	testscript.Main(m, map[string]func(){
		"queens":  func() { os.Exit(int(process(withFaultyEngines()))) },
		"planted": planted.Solver,
	})
}

func withFaultyEngines() engines.Catalog {
	faults := planted.Engines()
	faults["fatal"] = func([]board.Solution) []board.Solution {
		log.Fatal("planted")
		return nil
	}
	faults["hoards"] = func([]board.Solution) []board.Solution {
		for hoard := [][]int{}; len(hoard) < 1000; {
			hoard = append(hoard, slices.Repeat([]int{1}, 1<<18))
		}
		return nil
	}
	for name, signal := range map[string]os.Signal{"is-killed": os.Kill, "is-interrupted": os.Interrupt} {
		faults[name] = func(all []board.Solution) []board.Solution {
			self, _ := os.FindProcess(os.Getpid())
			_ = self.Signal(signal)
			return faults["hangs"](all)
		}
	}
	catalog := engines.Builtin()
	for name, engine := range faults {
		catalog = append(catalog, engines.Fixed(engines.Entry{
			Name: name, Kind: engines.Backtracker,
			Version: func(context.Context) string { return "planted" },
			New:     func(engines.Options) compare.Engine { return engine },
		}))
	}
	return catalog
}

func codeOf(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	}
	if err != nil {
		return -1
	}
	return 0
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("SAMPLES", testkit.Sample())
			env.Values[testingKey{}] = env.T()
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// exits CODE PROGRAM ARG... is exec for one exact exit code.
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				if got := strconv.Itoa(codeOf(ts.Exec(args[1], args[2:]...))); got != args[0] {
					ts.Fatalf("exit code %s, want %s", got, args[0])
				}
			},
			// needs PROGRAM... skips the rest of the script, except in CI.
			"needs": func(ts *testscript.TestScript, _ bool, programs []string) {
				for _, program := range programs {
					testkit.Program(ts.Value(testingKey{}).(testing.TB), program)
				}
			},
		},
	})
}

// queens runs the command, which must exit with code, and returns its output.
func queens(t *testing.T, code int, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "queens", args...)
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if codeOf(err) != code {
		t.Fatalf("queens %q: %v, want exit code %d\n%s%s", args, err, code, stdout, &stderr)
	}
	return string(stdout)
}

type testingKey struct{}
