package main

import (
	"context"
	"errors"
	"fmt"
	"syscall"

	"queens.test/queens.git/internal/harness/experiment"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/text/printable"
)

// An exitCode is also an error, for a command that has said all there is to say.
type exitCode int

const (
	exitOK           exitCode = 0
	exitFault        exitCode = 1
	exitUsage        exitCode = 2
	exitInconclusive exitCode = 3
	exitInterrupted  exitCode = 130
)

func (c exitCode) Error() string { return fmt.Sprintf("exit code %d", int(c)) }

// conclude returns the code of a result that has been written. Neither a reader
// that stopped early nor a full disk hides a fault.
func conclude(code exitCode, writeErr error) error {
	switch {
	case writeErr == nil, errors.Is(writeErr, syscall.EPIPE):
		return code
	case code == exitFault:
		return run.Errorf(run.Wrong, "a fault was found, but cannot be shown: %v", writeErr)
	}
	return writeErr
}

// exitCode reports err and returns its code.
func (a *app) exitCode(ctx context.Context, err error) exitCode {
	if code, ok := errors.AsType[exitCode](err); ok {
		return code
	}
	switch {
	case err == nil, errors.Is(err, syscall.EPIPE):
		return exitOK
	case ctx.Err() != nil:
		return exitInterrupted
	}
	fmt.Fprintln(a.stderr, "queens:", printable.Lines(err.Error()))
	if ending, ok := errors.AsType[*run.Error](err); ok {
		switch {
		case ending.Verdict.Fault():
			return exitFault
		case ending.Verdict == run.Timeout:
			return exitInconclusive
		}
	}
	if _, ok := errors.AsType[*experiment.Incomplete](err); ok {
		return exitInconclusive
	}
	return exitUsage
}
