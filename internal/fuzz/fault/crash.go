package fault

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/run/proc"
	"queens.test/queens.git/internal/sat/solveroutput"
)

// OfError returns the finding of a call that ended in an error with the verdict
// of a fault. The transcript is what the solver printed, if it is a program.
func OfError(e *run.Error, transcript string) Finding {
	switch {
	case e.Verdict == run.Wrong:
		return New(FalseModel, "%s", e.Cause)
	case e.Verdict == run.Unreadable:
		return Finding{Symptom{Kind: Unreadable}, e.Cause, refusesFile(e, transcript)}
	case transcript == "" && e.Exit == "": // a panic in this process
		transcript = e.Cause
	}
	line, detail := proc.Complaint(transcript), e.Cause
	quoted := fmt.Sprintf("%.300q", line)
	if !strings.Contains(detail, line) && !strings.Contains(detail, quoted) {
		detail += ", and then " + quoted
	}
	symptom := Symptom{Kind: Crash, Exit: e.Exit, Complaint: varying.ReplaceAllString(line, "$1")}
	return Finding{symptom, detail, refusesFile(e, transcript)}
}

var (
	// varying matches addresses and numbers, but not the line number in "main.c:12".
	varying = regexp.MustCompile(`(^|[^:0-9])(0x[0-9a-fA-F]+|-?[0-9]+)`)
	// accident matches what runtimes print of a failure that the program's author did not intend.
	accident = regexp.MustCompile(`(?m)^panic: |^fatal error: |panicked at|Assertion.*failed|Sanitizer|runtime error: |IndexError|KeyError|OutOfBounds|NullPointer`)
	// lacksFeature matches how a library says that it was not made for a call.
	lacksFeature = regexp.MustCompile(`(?i)not support|unsupported|not implemented|unimplemented|(not |non-)incremental`)
)

// exitCode returns the code in a status such as "exit status 1", unless a signal ended the program.
func exitCode(status string) (code int, exited bool) {
	code, err := strconv.Atoi(strings.TrimPrefix(status, "exit status "))
	return code, err == nil && !(proc.Exit{Code: code}).Signalled()
}

// refusesFile reports whether a program that failed has turned its input down
// on purpose: it ended by itself, with an error code or a message, and gave no answer.
func refusesFile(e *run.Error, transcript string) bool {
	const exitSatisfiable, exitUnsatisfiable = 10, 20
	code, exited := exitCode(e.Exit)
	answered := code == exitSatisfiable || code == exitUnsatisfiable || solveroutput.HasAnswer(transcript)
	complained := code != 0 || proc.Quote(transcript) != proc.Quote("")
	return exited && complained && !answered && !accident.MatchString(transcript)
}

// RefusesSecondSolve reports whether the error of a solver that cannot solve
// twice was meant. A library that ends its process must say that it lacks the
// feature, as kissat does. Otherwise its end may as well be a fault.
func RefusesSecondSolve(e *run.Error) bool {
	return e.Exit == "" || lacksFeature.MatchString(e.Cause) && !accident.MatchString(e.Cause)
}

// endedBySanitizer reports whether a finding beside a sanitizer's report is only
// the way in which the sanitizer ends a program: with an error code, or by abort.
func endedBySanitizer(f Finding) bool {
	_, exited := exitCode(f.Exit)
	return f.Kind == Unreadable || f.Kind == Crash && (exited || strings.HasPrefix(f.Exit, "signal: aborted"))
}

// reportDetail quotes a sanitizer's report. Its summary may name a library's function, or no place at all.
func reportDetail(report proc.SanitizerReport) string {
	if strings.Contains(report.Line, report.Place) {
		return fmt.Sprintf("%.300s", report.Line)
	}
	return fmt.Sprintf("at %s: %.300s", report.Place, report.Line)
}
