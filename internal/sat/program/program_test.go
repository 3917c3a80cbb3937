//go:build unix

package program_test

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat"
	"queens.test/queens.git/internal/sat/program"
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
	p, err := program.Parse(shellwords.Join(append([]string{"sh", "-c", script, "sh"}, args...)...))
	if err != nil {
		t.Fatal(err)
	}
	s := p.WithMemory(memory).New()
	testkit.Formula(1, 0, -2, 0).CopyTo(s)
	model, satisfiable, err := s.Solve(ctx)
	if left, _ := os.ReadDir(scratch); len(left) > 0 {
		t.Errorf("%s leaves %v behind", script, left)
	}
	if err != nil {
		kinds := map[run.Verdict]string{run.Crashed: "crash", run.Wrong: "wrong", run.Timeout: "gave up", run.OutOfMemory: "no memory",
			run.Unsupported: "unsupported", run.Setup: "ours", run.Unreadable: "unreadable"}
		return kinds[run.Of(err).Verdict] + ": " + err.Error(), sat.LastCall(s)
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
		`exit 20`:                                          "unreadable: the answer is unreadable",
		sat + `echo v -2`:                                  "unreadable",
		sat + `echo v 1`:                                   right,
		`echo True; echo [1, -2]`:                          right,
		`echo False; echo None`:                            "[] false",
		`echo s UNKNOWN; echo c TIME LIMIT : 1; exit 1`:    "gave up",
		`echo s UNKNOWN; exit 33`:                          "no memory",
		`grep -q 'p cnf 2 2' && { echo s UNKNOWN; exit 65; }; echo s UNSATISFIABLE`: "crash: the solver failed (exit status 65)",
		`grep -q 'p cnf 2 2' && { echo s UNKNOWN; exit 1; }; echo s UNSATISFIABLE`:  "crash: the solver failed (exit status 1)",
		`echo s UNKNOWN; exit 65`: "ours: the command fails even on the plainest formulas (exit status 65)",
		`printf 'usage: x\n  -e  on error\nx: error: no -f\n' >&2; exit 2`: `ours: the command fails even on the plainest formulas (exit status 2), so it seems to be set up wrongly; it said "x: error: no -f"`,
		`echo s UNSATISFIABLE; exit 1`:                                     "crash: the solver failed",
		`kill -SEGV $$`:                                                    "crash: the solver died",
		`exit 139`:                                                         "crash: the solver failed",
		`echo hello`:                                                       "unreadable",
		sat + `echo v 1 -2`:                                                right,
		sat + `exit 10`:                                                    "unsupported: the solver says satisfiable but prints no model",
		sat + `echo v 1 -2 0; echo s UNKNOWN`:                              "gave up",
		`echo s mc 1`:                                                      "unsupported: this is a count",
		`timeout 0.01 sleep 10`:                                            "gave up: the solver was stopped at a time limit",
		`timeout --preserve-status 0.01 sleep 10`:                          "gave up",
		`timeout --foreground -s KILL 0.01 sleep 10`:                       "no memory",
		`kill -XCPU $$`:                                                    "gave up",
		`kill -KILL $$`:                                                    "no memory: the solver was killed from outside",
		`kill -TERM $$`:                                                    "ours: the solver was stopped from outside",
		`no-such-solver`:                                                   "ours: the solver could not be started",
		`ulimit -f 0; echo >$TMPDIR/queens-*/formula.cnf || kill -XFSZ $$`: "ours: the solver had no room",
		`echo log >/dev/full || cat /dev/zero >/dev/full`:                  "ours: the solver had no room",
		`yes c $(printf %0999d 0)`:                                         "crash: endless output",
		`yes $(printf %0999d 0) >&2`:                                       "crash: endless output",
		sat + `echo v 1 -1 0`:                                              "wrong: the model has both",
		sat + `echo v 1 3 0`:                                               "wrong: the model has the literal 3",
		sat + `echo v 1 0; ` + sat + `echo v 2 0; exit 10`:                 "[false true] true", // the false one, for the caller to catch
	} {
		if got := solve(t.Context(), t, script); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %q, want %q", script, got, want)
		}
	}
}

func TestResultFiles(t *testing.T) {
	const right = "[true false] true"
	for script, want := range map[string]string{
		`printf 'SAT\n1 0\n' >"$1"; echo SATISFIABLE; exit 10`: right,
		`echo 1 -2 0 >"$1"; echo s SATISFIABLE; exit 10`:       right, // Glucose
		`: >"$1"; echo s UNSATISFIABLE; exit 20`:               "[] false",
		`: >"$1"; echo s INDETERMINATE`:                        "gave up",
		`: >"$1"; echo s SATISFIABLE; exit 10`:                 "unreadable",
		`echo s UNSATISFIABLE; printf 'SAT\n1 0\n' >"$1"`:      "crash: the result file contradicts",
		`echo SATISFIABLE; echo UNSAT >"$1"`:                   "crash: the result file contradicts",
	} {
		if got := solve(t.Context(), t, script, "{out}"); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %q, want %q", script, got, want)
		}
	}
}

func TestListings(t *testing.T) {
	for script, want := range map[string]string{
		`echo 1 -2 0; echo 1 2 0`:                     "2 models",
		`echo '[[1, -2], [1, 2]]'`:                    "2 models",
		`true`:                                        "0 models",
		`echo '[]'`:                                   "0 models",
		`echo c nothing found`:                        "0 models",
		`echo 'SAT (full) : 0'; exit 20`:              "0 models",
		`echo 'SAT (full) : 0'; : >"$1"`:              "0 models",
		`echo 'SAT (full) : 1'; echo 1 2 0 >"$1"`:     "1 models",
		`echo 'SAT (full) : 1+'; echo 1 2 0 >"$1"`:    "timeout",
		`echo '*** INTERRUPTED ***'; : >"$1"; exit 1`: "timeout",
		`echo s SATISFIABLE; echo v 1 2 0; echo c maxsol reached; exit 10`: "timeout",
		`echo 'SAT (full) : 2'`: "unsupported",
		`echo I am no solver`:   "unreadable",
		`exit 10`:               "crashed",
	} {
		p, err := program.Parse(shellwords.Join("sh", "-c", script, "sh", "{out}"))
		if err != nil {
			t.Fatal(err)
		}
		lister := p.Listing().New().(backends.Lister)
		testkit.Formula(1, 0, 1, 2, 0).CopyTo(lister)
		models, got := 0, ""
		for _, err := range lister.Models(t.Context(), nil) {
			if err != nil {
				got = string(run.Of(err).Verdict)
			}
			models++
		}
		if got = cmp.Or(got, fmt.Sprint(models, " models")); got != want {
			t.Errorf("%s: got %s, want %s", script, got, want)
		}
	}
}

func TestAProjectedModelIsExtended(t *testing.T) {
	// The auxiliary variable 3 must be true.
	f := testkit.Formula(1, 2, 0, -1, 3, 0, -2, 0)
	for _, c := range []struct {
		file, model string
		holds       bool
	}{
		{"{cnf:ind}", "1 -2", true},
		{"{cnf:ind}", "1", true},
		{"{cnf:ind}", "1 -2 -3", false},
		{"{cnf:ind}", "", false}, // nobody solves the formula in the lister's place
		{"{cnf}", "1 -2", false}, // nothing was projected
	} {
		p, err := program.Parse(`sh -c "echo s SATISFIABLE; echo v ` + c.model + ` 0" ` + c.file)
		if err != nil {
			t.Fatal(err)
		}
		lister := p.Listing().New().(backends.Lister)
		f.CopyTo(lister)
		var holds []bool
		for model, err := range lister.Models(t.Context(), []cnf.Lit{1, 2}) {
			holds = append(holds, err == nil && f.Falsified(model) < 0)
		}
		if !slices.Equal(holds, []bool{c.holds}) {
			t.Errorf("%+v: got %v", c, holds)
		}
	}
}

func TestEachProgramGetsItsOwnProjection(t *testing.T) {
	for file, want := range map[string]string{"{cnf}": "0", "{cnf:show}": "2", "{cnf:ind}": "1", "{cnf:project}": "1"} {
		p, err := program.Parse(`sh -c 'echo s mc $(grep -cE "^c (t pmc|p show 1 0|ind 1 0|project 1 0)$" $0)' ` + file)
		if err != nil {
			t.Fatal(err)
		}
		if lines, _, err := p.CountModels(t.Context(), testkit.Formula(1, 2, 0), []cnf.Lit{1}); err != nil || lines.String() != want {
			t.Errorf("%s has %v such lines, want %s: %v", file, lines, want, err)
		}
	}
	if _, err := program.Parse("sh {cnf:sow}"); err == nil {
		t.Error("an unknown projection was accepted")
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
