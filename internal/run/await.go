package run

import (
	"context"
	"errors"
	"time"
)

// Guard calls work, and turns its panic into a crash.
func Guard(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = Errorf(Crashed, "panic: %v", cause)
		}
	}()
	return work()
}

// Await calls work that may ignore its context. Once ctx has ended, work has
// grace to tidy up, and is then abandoned to its goroutine.
//
// Work that falls silent when time is up has not finished, so the error is
// then the context's cause. Only a wrong answer outranks that.
func Await[T any](ctx context.Context, grace time.Duration, work func() (T, error)) (T, error) {
	type ending struct {
		value T
		err   error
	}
	ended := make(chan ending, 1)
	go func() {
		end := ending{err: errors.New("the engine ended its goroutine")}
		defer func() { ended <- end }()
		end.err = Guard(func() (err error) {
			end.value, err = work()
			return err
		})
	}()
	var end ending
	select {
	case end = <-ended:
	case <-ctx.Done():
		select {
		case end = <-ended:
		case <-time.After(grace):
		}
	}
	if ctx.Err() != nil && (end.err == nil || Of(end.err).Verdict != Wrong) {
		end = ending{err: context.Cause(ctx)}
	}
	return end.value, end.err
}
