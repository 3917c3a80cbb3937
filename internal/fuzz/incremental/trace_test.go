package incremental_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/fuzz/incremental"
)

func replay(t *testing.T, trial incremental.Trial, text string) (*incremental.Failure, error) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, incremental.TraceFile), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return trial.Replay(t.Context(), dir)
}

const stuck = "add -1 0\nassume 1\nsolve = 20\nsolve = 20\n"

func TestATraceOfFormat1Opens(t *testing.T) {
	failure, err := plant("stays UNSAT").Replay(t.Context(), testkit.Sample("formats", "trace-1"))
	if failure == nil || failure.Trace() != stuck || failure.Calls() != 7 {
		t.Fatal(failure, err)
	}
}

func TestATraceMayBeEdited(t *testing.T) {
	for _, text := range []string{
		"\ufeffp trace 1\r\n\r\nadd\t-1  0\r\nc a note\r\nassume +1\r\nsolve\r\nsolve=10",
		// What IPASIR leaves undefined is not asked.
		"p trace 1\nval 1\nfailed 1\nadd -1 0\nassume\nassume 1\nfailed 1\nsolve\nval 1\nfailed -1 2\nsolve\n",
	} {
		if failure, err := replay(t, plant("stays UNSAT"), text); failure == nil || failure.Trace() != stuck {
			t.Errorf("%q: %v, %v", text, failure, err)
		}
	}
}

func TestABadTraceIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"":                             "has no solve",
		"p trace 1\nadd 1 0\n":         "has no solve",
		"c\np trace 2\nsolve\n":        `line 2: a trace starts with "p trace 1"`,
		"p trace 1\nadd 1\n":           "line 2: the clause does not end with 0",
		"c\rp trace 1\rsolve\r":        "line 1: lines end in a bare carriage return",
		"p trace 1\nadd\n":             "line 2: the clause does not end with 0",
		"p trace 1\nadd 1 0 2 0\n":     `line 2: "0" is no literal`,
		"p trace 1\nassume -9999999\n": `line 2: "-9999999" is no literal`,
		"p trace 1\nsolve 1\n":         "line 2: solve takes no literals",
		"p trace 1\n\x1b[2J\n":         `line 2: "\x1b[2J" is none of`,
	} {
		if failure, err := replay(t, plant(""), text); failure != nil || err == nil || !strings.Contains(err.Error(), "trace.txt: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
