package run

import (
	"context"
	"errors"
	"fmt"

	"queens.test/queens.git/board"
)

// A Kind is a way for a run to end early.
type Kind uint8

// The kinds.
const (
	Crash     Kind = iota // any error that is of no other kind
	Wrong                 // the engine caught its solver in a wrong answer
	GaveUp                // a time limit, the harness's or the solver's own
	NoMemory              // a memory limit
	CannotRun             // the engine does not take such work
	Setup                 // no fault of the engine's: a full disk, a missing program, a malformed encoding
)

// An Error ends a run early. It survives JSON, to cross between processes.
type Error struct {
	Kind  Kind
	Cause string
	// For a wrong answer that has the shape of a board: its queens, and those at fault.
	Board         bool
	Queens, Marks []board.Square
	// Unreadable marks a Crash whose program ended well, but printed what cannot be read.
	Unreadable bool

	// Exit is how the solver's program ended, such as "signal: aborted".
	Exit string

	violation error
}

// Unwrap lets importers find the *board.Violation of an invalid board.
func (e *Error) Unwrap() error { return e.violation }

func (e *Error) Error() string { return e.Cause }

// Is lets importers test for errors.ErrUnsupported.
func (e *Error) Is(target error) bool { return e.Kind == CannotRun && target == errors.ErrUnsupported }

// Errorf returns an Error of the kind.
func Errorf(kind Kind, format string, args ...any) error {
	return &Error{Kind: kind, Cause: fmt.Sprintf(format, args...)}
}

// Unsupported returns an Error of the kind CannotRun.
func Unsupported(format string, args ...any) error { return Errorf(CannotRun, format, args...) }

// InvalidBoard returns the wrong answer of queens that break a rule.
func InvalidBoard(queens []board.Square, violation error) *Error {
	e := &Error{Kind: Wrong, Cause: violation.Error(), Board: true, Queens: queens, violation: violation}
	if v, ok := errors.AsType[*board.Violation](violation); ok {
		e.Marks = v.Squares
	}
	return e
}

// Of classifies any error.
func Of(err error) *Error {
	if e, ok := errors.AsType[*Error](err); ok {
		whole := *e
		whole.Cause = err.Error()
		return &whole
	}
	kind := Crash
	switch _, violates := errors.AsType[*board.Violation](err); {
	case violates:
		kind = Wrong
	case errors.Is(err, context.DeadlineExceeded):
		kind = GaveUp
	case errors.Is(err, errors.ErrUnsupported):
		kind = CannotRun
	}
	return &Error{Kind: kind, Cause: err.Error()}
}
