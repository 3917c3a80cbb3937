package fault

import (
	"testing"

	"queens.test/queens.git/internal/run"
)

func crash(exit, transcript string) Finding {
	return OfError(&run.Error{Verdict: run.Crashed, Cause: "it failed", Exit: exit}, transcript)
}

func TestCrashesAreAlikeButForTheNumbersThatVary(t *testing.T) {
	first := crash("signal: aborted", "a.c:12: Assertion `x < 7' failed at 0x55aa\n")
	for transcript, same := range map[string]bool{
		"c 3 conflicts\na.c:12: Assertion `x < 9' failed at 0x77bb\n": true,
		"a.c:13: Assertion `x < 7' failed at 0x55aa\n":                false,
	} {
		if other := crash("signal: aborted", transcript); (other.Symptom == first.Symptom) != same {
			t.Errorf("%+v against %+v", other.Symptom, first.Symptom)
		}
	}
}

func TestSanitizerReportsAreAlikeIfTheyNameTheSamePlace(t *testing.T) {
	symptom := func(line string) Symptom { return Outcome{}.WithSanitizerReports(line).Findings[0].Symptom }
	first := symptom("a.c:3:9: runtime error: shift exponent 42 is too large")
	if same := symptom("a.c:3:9: runtime error: left shift of negative value -1"); same != first {
		t.Errorf("%+v is not %+v", same, first)
	}
	if other := symptom("a.c:4:9: runtime error: shift exponent 42 is too large"); other == first {
		t.Errorf("%+v is the same", other)
	}
}

func TestOnlyADeliberateEndIsARefusal(t *testing.T) {
	for _, test := range []struct {
		exit, transcript string
		refusal          bool
	}{
		{"exit status 1", "PARSE ERROR! unexpected newline\n", true},
		{"exit status 1", "s SATISFIABLE\n", false},
		{"exit status 2", "panic: index out of range\n", false},
		{"exit status 139", "", false},
		{"signal: aborted", "parse error\n", false},
	} {
		if got := crash(test.exit, test.transcript).Refusal; got != test.refusal {
			t.Errorf("%+v: got %t", test, got)
		}
	}
}
