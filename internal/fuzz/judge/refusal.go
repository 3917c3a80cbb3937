package judge

import (
	"regexp"
	"strconv"
	"strings"

	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/run/proc"
	"queens.test/queens.git/internal/sat/solveroutput"
)

var (
	// accident matches what runtimes print of a failure that the program's author did not intend.
	accident = regexp.MustCompile(`(?m)^panic: |^fatal error: |panicked at|Assertion.*failed|Sanitizer|runtime error: |IndexError|KeyError|OutOfBounds|NullPointer`)
	// lacksFeature matches how a library says that it was not made for a call.
	lacksFeature = regexp.MustCompile(`(?i)not support|unsupported|not implemented|unimplemented|(not |non-)incremental`)
)

// refusesFile reports whether a program that failed has turned its input down
// on purpose: it ended by itself, with an error code or a message, and gave no answer.
func refusesFile(e *run.Error, transcript string) bool {
	code, err := strconv.Atoi(strings.TrimPrefix(e.Exit, "exit status "))
	if err != nil || (proc.Exit{Code: code}).Signalled() {
		return false
	}
	const exitSatisfiable, exitUnsatisfiable = 10, 20
	answered := code == exitSatisfiable || code == exitUnsatisfiable || solveroutput.HasAnswer(transcript)
	complained := code != 0 || proc.Quote(transcript) != proc.Quote("")
	return complained && !answered && !accident.MatchString(transcript)
}

// RefusesSecondSolve reports whether the error of a solver that cannot solve
// twice was meant. A library that ends its process must say that it lacks the
// feature, as kissat does. Otherwise its end may as well be a fault.
func RefusesSecondSolve(e *run.Error) bool {
	return e.Exit == "" || lacksFeature.MatchString(e.Cause) && !accident.MatchString(e.Cause)
}
