//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/dev/plantedlib"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/fuzz"
	"queens.test/queens.git/internal/fuzz/fault"
	"queens.test/queens.git/internal/sat/formula"
	"queens.test/queens.git/internal/sat/solveroutput"
	"queens.test/queens.git/internal/text/shellwords"
)

// checked runs check or shrink, and returns its report.
func checked(t *testing.T, code int, args ...string) (r fuzz.Report) {
	t.Helper()
	if err := json.Unmarshal([]byte(queens(t, code, append(args, "--format", "json")...)), &r); err != nil {
		t.Fatal(err)
	}
	return r
}

func bundled(t *testing.T, dir, name string) []byte {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func smallFormula(t *testing.T, dir string) formula.Formula {
	t.Helper()
	f, warnings, err := formula.Read(t.Context(), dir, bytes.NewReader(bundled(t, dir, "small.cnf")))
	if err != nil || len(warnings) > 0 {
		t.Fatal(warnings, err)
	}
	return f
}

func TestCheckCatchesAndShrinksPlantedFaults(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		name   string
		fault  fault.Kind
		reader string
		args   []string
	}{
		{"loses-clauses", fault.FalseModel, "", []string{"--families", "random"}},
		{"cuts-clauses", fault.FalseUnsat, "very long clauses", []string{"--families", "edge"}},
		{"flips-a-literal", fault.FalseModel, "", nil},
		{"unsat-early", fault.FalseUnsat, "", []string{"--families", "boards"}},
		{"wrong-when-large", fault.FalseUnsat, "", []string{"--families", "edge"}},
		{"crashes", fault.Crash, "", []string{"--families", "boards"}},
		{"hangs-with-child", fault.Hang, "", []string{"--families", "boards", "--timeout", "2s"}},
		{"rubbish", fault.Unreadable, "", []string{"--families", "random"}},
		{"contradicts", fault.Crash, "", nil},
		{"trips-on-tautologies", fault.FalseUnsat, "tautologies", []string{"--families", "edge"}},
		{"reads-one-clause-a-line", fault.FalseModel, "several clauses on a line", []string{"--families", "edge"}},
		{"wrong-verdict", fault.FalseSat, "", nil},
		{"empty-handed-proof", fault.BadProof, "", nil},
	} {
		t.Run(test.name, func(t *testing.T) {
			if slices.Contains([]string{"loses-clauses", "unsat-early", "cuts-clauses", "crashes", "wrong-when-large"}, test.name) {
				testkit.Long(t) // each takes hundreds of calls
			}
			t.Parallel()
			dir, solver := filepath.Join(t.TempDir(), "a bundle"), "planted "+test.name+" {cnf}"
			if test.fault == fault.BadProof {
				solver += " {proof}"
			}
			// A campaign stops at its first fault, so a slow machine may have all the time it needs.
			found := checked(t, 1, append([]string{"check", "--solver", solver, "--out", dir, "--time", "10m", "--timeout", "10m"}, test.args...)...).Faults[0]
			small := smallFormula(t, dir)
			if found.Kind != test.fault || string(found.Oddity) != test.reader || found.Rate != nil || len(small.Clauses) > 20 || found.Number > 100 {
				t.Fatalf("got %+v", found)
			}
			if test.fault == fault.FalseUnsat {
				checkWitness(t, small, bundled(t, dir, "expected.txt"))
			}
			replay, _ := shellwords.Split(found.Replay)
			if said := queens(t, 1, replay[1:]...); !strings.Contains(said, string(test.fault)) {
				t.Errorf("the replay says %s", said)
			}
			queens(t, 0, "check", "--engine", "gini", "--replay", dir, "--timeout", "10m")
		})
	}
}

func checkWitness(t *testing.T, f formula.Formula, expected []byte) {
	var witness cnf.Model
	_, err := solveroutput.Read(bytes.NewReader(expected), solveroutput.Options{}, func(lits []int32) error {
		for _, l := range lits {
			witness = append(witness, l > 0)
		}
		return nil
	})
	if err != nil || witness == nil || !f.SatisfiedBy(witness) {
		t.Errorf("the witness does not hold: %v\n%s", err, expected)
	}
}

func TestAFaultThatShowsSometimesHasItsRate(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	found := checked(t, 1, "check", "--solver", "planted crashes-sometimes {cnf}", "--families", "random", "--out", dir, "--time", "10m", "--timeout", "10m").Faults[0]
	if r := found.Rate; r == nil || r.Shown >= r.Runs || found.Clauses > 3 {
		t.Errorf("got %+v at the rate %v", found, r)
	}
}

func TestAnInterruptedShrinkKeepsTheSmallestSoFar(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	file, out := filepath.Join(dir, "f.cnf"), filepath.Join(dir, "out")
	queens(t, 0, "encode", "12", "-o", file)
	cmd := exec.CommandContext(t.Context(), "queens", "shrink", file, "--out", out, "--solver", `sh -c 'sleep 0.1; exec planted loses-clauses'`)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	const clauses = 2608
	var saved fuzz.Bundle
	for deadline := time.Now().Add(time.Minute); saved.Clauses == 0 || saved.Clauses == clauses; time.Sleep(20 * time.Millisecond) {
		text, _ := os.ReadFile(filepath.Join(out, "bundle.json"))
		if _ = json.Unmarshal(text, &saved); time.Now().After(deadline) {
			t.Fatalf("nothing smaller was saved: %s", text)
		}
	}
	_ = cmd.Process.Signal(os.Interrupt)
	if code := codeOf(cmd.Wait()); code != 130 || len(smallFormula(t, out).Clauses) > saved.Clauses || saved.Clauses > clauses {
		t.Errorf("exit code %d, after %d clauses were saved", code, saved.Clauses)
	}
	queens(t, 1, "check", "--solver", "planted loses-clauses", "--replay", out)
}

func TestALibrarysHangIsShrunk(t *testing.T) {
	testkit.Long(t)
	t.Setenv("PLANTED", "hangs-on-two-assumptions")
	found := checked(t, 1, "check", "--ipasir", plantedlib.Shared(t), "--families", "incremental", "--time", "10m", "--out", t.TempDir()).Faults[0]
	if found.Kind != fault.Hang || found.Calls > 10 {
		t.Errorf("got %+v", found)
	}
}

func TestSoundProgramsAreCleared(t *testing.T) {
	testkit.Long(t)
	for engine, program := range map[string]string{
		"cadical": "cadical", "minisat": "minisat", "picosat": "picosat", "cryptominisat": "cryptominisat5", "clasp": "clasp",
		"clasp-all": "clasp", "picosat-all": "picosat", "cryptominisat-all": "cryptominisat5",
	} {
		t.Run(engine, func(t *testing.T) {
			testkit.Program(t, program)
			queens(t, 0, "check", "--engine", engine, "--cases", "300", "--timeout", "10m", "--out", t.TempDir())
		})
	}
}
