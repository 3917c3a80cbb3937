package proc

import (
	"os"
	"regexp"

	"queens.test/queens.git/internal/run"
)

// An Exit is how a program ended.
type Exit struct {
	Code   int    // -1 if a signal ended it
	Status string // such as "exit status 1" or "signal: aborted"
	Stderr *Excerpt
	Usage

	state *os.ProcessState
}

// Exit codes of shells and of timeout(1).
const (
	exitTimedOut      = 124
	exitNotExecutable = 126
	exitNotFound      = 127
	exitKilled        = 137 // 128 plus the signal
	exitTerminated    = 143
)

// lackOfRoom is what the C library and the shell say of a full disk or a limit on files.
var lackOfRoom = regexp.MustCompile(`(?i)no space left on device|file too large|disk quota exceeded|file size limit exceeded`)

// Signalled reports whether a signal ended the program. A shell that waits for
// the program passes that on as 128 plus the signal's number.
func (e Exit) Signalled() bool {
	const signals = 64
	return e.Code < 0 || 128 < e.Code && e.Code <= 128+signals
}

// NotStarted reports whether a wrapper says that it could not start its program.
func (e Exit) NotStarted() bool { return e.Code == exitNotExecutable || e.Code == exitNotFound }

// Excuse says what stopped a program that failed, as the end of a sentence, if
// the program is not to blame. Otherwise the cause is empty.
func (e Exit) Excuse() (verdict run.Verdict, cause string) {
	switch {
	case outOfRoom(e.state), lackOfRoom.MatchString(e.Stderr.String()):
		return run.Setup, "had no room for its files"
	case e.NotStarted():
		return run.Setup, "could not be started by its wrapper"
	case Terminated(e.state):
		return run.Setup, "was stopped from outside"
	case Killed(e.state), e.Code == exitKilled:
		return run.OutOfMemory, "was killed from outside, as a system does when memory runs out, or a wrapper at its limit"
	case e.Code == exitTimedOut, e.Code == exitTerminated, outOfTime(e.state):
		return run.Timeout, "was stopped at a time limit of its own"
	}
	return run.Crashed, ""
}
