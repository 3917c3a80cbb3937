package incremental_test

import (
	"os"
	"strings"
	"testing"

	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/fuzz/incremental"
)

func replay(t *testing.T, solver incremental.Solver, text string) (incremental.Result, error) {
	trace, err := incremental.ReadTrace(strings.NewReader(text))
	if err != nil {
		return incremental.Result{}, err
	}
	return trace.Run(t.Context(), solver)
}

const stuck = "add -1 0\nassume 1\nsolve = 20\nsolve = 20\n"

func TestATraceOfFormat1Opens(t *testing.T) {
	text, _ := os.ReadFile(testkit.Sample("formats", "trace-1", "trace.txt"))
	result, err := replay(t, plant("stays UNSAT"), string(text))
	if !result.Verdict.Fault() || result.Trace.String() != stuck || result.Trace.Calls() != 7 {
		t.Fatal(result, err)
	}
}

func TestATraceMayBeEdited(t *testing.T) {
	for _, text := range []string{
		"\ufeffp trace 1\r\n\r\nadd\t-1  0\r\nc a note\r\nassume +1\r\nsolve\r\nsolve=10",
		// What IPASIR leaves undefined is not asked.
		"p trace 1\nval 1\nfailed 1\nadd -1 0\nassume\nassume 1\nfailed 1\nsolve\nval 1\nfailed -1 2\nsolve\n",
	} {
		if failure, err := replay(t, plant("stays UNSAT"), text); !failure.Verdict.Fault() || failure.Trace.String() != stuck {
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
		if _, err := replay(t, plant(""), text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
