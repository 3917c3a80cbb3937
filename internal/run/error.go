package run

import (
	"context"
	"errors"
	"fmt"

	"queens.test/queens.git/board"
)

// An Error ends a run early, with a verdict. It survives JSON, so that a worker
// process can send it to its parent.
type Error struct {
	Verdict Verdict
	Cause   string

	// Board reports that the wrong answer is an invalid board. Queens are then
	// all of its queens, and Marks are the squares that break a rule.
	Board         bool
	Queens, Marks []board.Square

	// Exit is how the solver's program ended, such as "signal: aborted".
	Exit string

	violation error
}

func (e *Error) Error() string { return e.Cause }

// Unwrap lets importers find the *board.Violation of an invalid board.
func (e *Error) Unwrap() error { return e.violation }

// Is lets importers test for errors.ErrUnsupported.
func (e *Error) Is(target error) bool {
	return e.Verdict == Unsupported && target == errors.ErrUnsupported
}

// Errorf returns an Error with that verdict.
func Errorf(verdict Verdict, format string, args ...any) error {
	return &Error{Verdict: verdict, Cause: fmt.Sprintf(format, args...)}
}

// InvalidBoard returns the wrong answer of queens that break a rule.
func InvalidBoard(queens []board.Square, violation error) *Error {
	e := &Error{Verdict: Wrong, Cause: violation.Error(), Board: true, Queens: queens, violation: violation}
	if v, ok := errors.AsType[*board.Violation](violation); ok {
		e.Marks = v.Squares
	}
	return e
}

// Of gives any error of an engine its verdict. An error that says nothing else is a crash.
func Of(err error) *Error {
	if e, ok := errors.AsType[*Error](err); ok {
		whole := *e
		whole.Cause = err.Error()
		return &whole
	}
	_, breaksRule := errors.AsType[*board.Violation](err)
	verdict := Crashed
	switch {
	case breaksRule:
		verdict = Wrong
	case errors.Is(err, context.DeadlineExceeded):
		verdict = Timeout
	case errors.Is(err, errors.ErrUnsupported):
		verdict = Unsupported
	}
	return &Error{Verdict: verdict, Cause: err.Error()}
}
