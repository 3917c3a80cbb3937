//go:build unix

package external_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"queens.test/queens.git/backends/external"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat"
	"queens.test/queens.git/internal/text/shellwords"
)

// solve runs a shell script as the solver of "1 0 / -2 0", and words the outcome.
func solve(ctx context.Context, t *testing.T, script string, args ...string) string {
	t.Helper()
	said, _ := solveWithin(ctx, t, 0, script, args...)
	return said
}

func solveWithin(ctx context.Context, t *testing.T, memory int64, script string, args ...string) (string, run.Stats) {
	t.Helper()
	scratch := t.TempDir()
	t.Setenv("TMPDIR", scratch)
	program, err := external.Parse(shellwords.Join(append([]string{"sh", "-c", script, "sh"}, args...)...))
	if err != nil {
		t.Fatal(err)
	}
	s := program.WithMemory(memory).New()
	testkit.Formula(1, 0, -2, 0).CopyTo(s)
	model, satisfiable, err := s.Solve(ctx)
	if left, _ := os.ReadDir(scratch); len(left) > 0 {
		t.Errorf("%s leaves %v behind", script, left)
	}
	if err != nil {
		kinds := map[run.Kind]string{run.Crash: "crash", run.Wrong: "wrong", run.GaveUp: "gave up", run.NoMemory: "no memory"}
		return kinds[run.Of(err).Kind] + ": " + err.Error(), sat.LastCall(s)
	}
	return fmt.Sprint(model, satisfiable), sat.LastCall(s)
}

func TestAnswers(t *testing.T) {
	const sat, right = `echo s SATISFIABLE; `, "[true false] true"
	for script, want := range map[string]string{
		sat + `echo v 1 -2 0; exit 10`:                     right,
		sat + `echo v 1 0`:                                 right,
		`echo v 1; ` + sat + `echo v -2 0; exit 30`:        right,
		sat + `echo v 1 -2 0; sleep 1000 & exit 10`:        right,
		`grep -q 'p cnf 2 2' && ` + sat + `echo v 1 0`:     right,
		`echo s UNSATISFIABLE; exit 20`:                    "[] false",
		`echo s UNKNOWN`:                                   "gave up: the solver gave up",
		`echo s INDETERMINATE; exit 15`:                    "gave up: the solver gave up",
		`echo s UNKNOWN; exit 139`:                         "crash: the solver failed",
		`echo s UNKNOWN; exit 143`:                         "gave up",
		sat + `echo v 1 -2 0; echo s SOLUTIONS 1; exit 20`: right,
		`echo s UNKNOWN; exit 20`:                          "crash: the exit code contradicts",
		`echo s UNSATISFIABLE; exit 10`:                    `crash: the exit code contradicts the answer (exit status 10); it said "s UNSATISFIABLE"`,
		sat + `echo v 1 -2 0; exit 20`:                     "crash: the exit code contradicts",
		sat + `echo v 1 -2 0; echo s UNSATISFIABLE`:        "crash: the answer is both",
		`echo s UNSATISFIABLE; kill -ABRT $$`:              "crash: the solver died (signal: abort",
		`exit 20`:                                          "crash: the answer is unreadable",
		sat + `echo v 1 -2`:                                "crash: the answer is unreadable",
		`echo hello`:                                       "crash: the answer is unreadable",
		`yes c $(printf %0999d 0)`:                         "crash: endless output",
		`yes $(printf %0999d 0) >&2`:                       "crash: endless output",
		sat + `echo v 1 -1 0`:                              "wrong: the model has both",
		sat + `echo v 1 3 0`:                               "wrong: the model has the literal 3",
		sat + `echo v 1 0; ` + sat + `echo v 2 0; exit 10`: "[false true] true", // the false one, for the caller to catch
	} {
		if got := solve(t.Context(), t, script); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %q, want %q", script, got, want)
		}
	}
	if got := solve(t.Context(), t, `test -s "$1" && printf 'SAT\n1 0\n' >"$2"; echo SATISFIABLE; exit 10`, "{cnf}", "{out}"); got != right {
		t.Errorf("with a result file: %s", got)
	}
}

func TestResultFileMustMatchTheLog(t *testing.T) {
	for _, script := range []string{`echo s UNSATISFIABLE; printf 'SAT\n1 0\n' >"$1"`, `echo SATISFIABLE; echo UNSAT >"$1"`} {
		if got := solve(t.Context(), t, script, "{out}"); !strings.HasPrefix(got, "crash: the result file contradicts") {
			t.Errorf("%s: %s", script, got)
		}
	}
}

func TestVersionFollowsTheScript(t *testing.T) {
	t.Chdir(t.TempDir())
	versions := make(map[string]bool)
	for _, script := range []string{"one", "two", "one"} {
		program, err := external.Parse("sh solver.sh {cnf}")
		if err = errors.Join(err, os.WriteFile("solver.sh", []byte(script), 0o666)); err != nil {
			t.Fatal(err)
		}
		versions[program.Version(t.Context())] = true
	}
	if len(versions) != 2 {
		t.Errorf("two scripts have the versions %v", versions)
	}
}

func TestChildrenCountTowardTimeAndMemory(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	// tail holds its one endless line in memory, and nobody waits for it.
	got, stats := solveWithin(ctx, t, 100<<20, `(head -c 1000000000 /dev/zero; sleep 1000) | tail -n 1 & sleep 1000`)
	if !strings.HasPrefix(got, "no memory") || stats.PeakMemory < 100<<20 || stats.CPUTime == 0 {
		t.Errorf("got %q, %+v", got, stats)
	}
}

func TestWhatCannotRun(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if _, err := external.Preset("cadical"); err == nil || !strings.Contains(err.Error(), "apt install cadical") {
		t.Errorf("a missing preset: %v", err)
	}
	for _, command := range []string{"", "no-such-solver {cnf}", "'open"} {
		if _, err := external.Parse(command); err == nil {
			t.Errorf("%q was accepted", command)
		}
	}
	if _, _, err := (external.Program{}).Refute(t.Context(), testkit.Formula(), nil); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("a program without proofs: %v", err)
	}
}

func Example() {
	// A real one is external.Preset("cadical"), or external.Parse("./my-solver {cnf}").
	program, err := external.Parse(`sh -c "echo s SATISFIABLE; echo v 1 0"`)
	if err != nil {
		panic(err)
	}
	s := program.New()
	s.AddClause(s.NewVar())
	fmt.Println(s.Solve(context.Background()))
	// Output: [true] true <nil>
}
