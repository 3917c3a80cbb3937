//go:build unix

package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/solveroutput"
	"queens.test/queens.git/internal/text/shellwords"
	"queens.test/queens.git/internal/verify/check"
)

func TestCheckCatchesAndShrinksPlantedFaults(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]check.Fault{
		"loses-clauses": check.FalseModel, "cuts-clauses": check.FalseUnsat, "flips-a-literal": check.FalseModel,
		"unsat-early": check.FalseUnsat, "wrong-when-large": check.FalseUnsat, "crashes": check.Crash,
		"hangs-with-child": check.Hang, "rubbish": check.Crash, "contradicts": check.Crash,
		"trips-on-tautologies": check.FalseUnsat,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := filepath.Join(t.TempDir(), "a bundle")
			// A campaign stops at its first fault, so a slow machine may have all the time it needs.
			args := []string{"check", "--solver", "planted " + name + " {cnf}", "--out", dir, "--time", "10m"}
			if want == check.Hang {
				args = append(args, "--timeout", "2s")
			}
			queens(t, 1, args...)
			read := func(file string) string {
				text, err := os.ReadFile(filepath.Join(dir, file))
				if err != nil {
					t.Fatal(err)
				}
				return string(text)
			}
			var bundle check.Bundle
			var small cnf.Formula
			_, err := cnf.Read(strings.NewReader(read("small.cnf")), &small, "")
			if err != nil || json.Unmarshal([]byte(read("bundle.json")), &bundle) != nil || bundle.Fault != want || small.Len() > 20 {
				t.Fatalf("got %q in %d clauses, %v; want %q", bundle.Fault, small.Len(), err, want)
			}
			if bundle.CaseNumber > 100 {
				t.Errorf("it took %d cases, which the default time may not hold", bundle.CaseNumber)
			}
			if want == check.FalseUnsat {
				checkWitness(t, &small, read("expected.txt"))
			}
			replay, _ := shellwords.Split(bundle.Replay)
			if said := queens(t, 1, replay[1:]...); !strings.Contains(said, string(want)) {
				t.Errorf("the replay says %s", said)
			}
			queens(t, 0, "check", "--solver", "planted none {cnf}", "--replay", dir)
		})
	}
}

func checkWitness(t *testing.T, f *cnf.Formula, expected string) {
	var witness cnf.Model
	_, err := solveroutput.Read(strings.NewReader(expected), func(lits []int32) error {
		for _, l := range lits {
			witness = append(witness, l > 0)
		}
		return nil
	})
	if err != nil || witness == nil || f.Falsified(witness) >= 0 {
		t.Errorf("the witness does not hold: %v\n%s", err, expected)
	}
}
