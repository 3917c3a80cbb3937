package judge

import (
	"regexp"
	"strings"

	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/run/proc"
)

// A Fault is a kind of misbehaviour.
type Fault string

// The faults.
const (
	FalseModel Fault = "false model" // a model that leaves a clause false
	FalseUnsat Fault = "false UNSAT"
	FalseSat   Fault = "false SAT" // said without a model
	BadProof   Fault = "bad proof"
	WrongSet   Fault = "wrong set" // a wrong list, or a wrong count
	Crash      Fault = "crash"
	Unreadable Fault = "unreadable output"
	Hang       Fault = "hang"
)

// A Symptom tells faults apart, as far as can be done from outside. Shrinking keeps it.
type Symptom struct {
	Fault     Fault
	Exit      string // how a crashed program ended
	Complaint string // what it said of the crash, without the numbers that vary
}

// A Finding is what an engine did wrong in one call.
type Finding struct {
	Symptom
	Detail string
	// Refusal says that the program turned its input down on purpose. That is a fault unless the input may be refused.
	Refusal bool
}

func found(fault Fault, detail string) *Finding {
	return &Finding{Symptom: Symptom{Fault: fault}, Detail: detail}
}

// failed returns the finding of a call that ended in an error of the engine's own.
func failed(e *run.Error, transcript string) *Finding {
	switch {
	case e.Verdict == run.Wrong:
		return found(FalseModel, e.Cause)
	case e.Verdict == run.Unreadable:
		return &Finding{Symptom: Symptom{Fault: Unreadable}, Detail: e.Cause, Refusal: refusesFile(e, transcript)}
	case transcript == "" && e.Exit == "": // a panic in this process
		transcript = e.Cause
	}
	line, detail := complaint(transcript), e.Cause
	if quoted := proc.Quote(line); !strings.Contains(detail, line) && !strings.Contains(detail, quoted) { // it may end a long trace
		detail += ", and then " + quoted
	}
	return &Finding{Symptom{Crash, e.Exit, varying.ReplaceAllString(line, "$1")}, detail, refusesFile(e, transcript)}
}

var (
	// complaining matches how C, C++, Go, Java, Python and Rust announce a crash.
	complaining = regexp.MustCompile(`(?i)assert|panic|error\b|exception|fatal|terminate called`)
	// varying matches addresses and numbers, but for those of a source line, as in "main.c:12".
	varying = regexp.MustCompile(`(^|[^:0-9])(0x[0-9a-fA-F]+|-?[0-9]+)`)
)

// complaint returns the first line that announces a crash and is no DIMACS comment.
func complaint(transcript string) string {
	for line := range strings.Lines(transcript) {
		if complaining.MatchString(line) && !strings.HasPrefix(line, "c ") {
			return strings.TrimSpace(line)
		}
	}
	return ""
}
