package bridge

import (
	"context"
	"strings"
	"sync"
	"time"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/run"
)

// probeTime bounds the probe. A library that hangs there has refused nothing.
const probeTime = 3 * time.Second

// A probe finds out, once and in a process of its own, whether a library takes a second call.
//
// To make the call and see would not do: kissat refuses only after a real search,
// and otherwise goes on in a state that it promises nothing about.
type probe struct {
	start   sync.Once
	done    chan struct{}
	refusal error
}

// allowed returns nil unless the library refuses, or ctx ends.
func (p *probe) allowed(ctx context.Context, l Library) error {
	p.start.Do(func() {
		go func() {
			defer close(p.done)
			if err := l.solveTwice(); isRefusal(err) {
				cause := "the library cannot solve twice, so it only finds a first solution; at a second call, " + err.Error()
				p.refusal = &run.Error{Verdict: run.Unsupported, Cause: cause, Exit: run.Of(err).Exit}
			}
		}()
	})
	select {
	case <-p.done:
		return p.refusal
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// solveTwice returns the error of a second call, if the first went well and there was time.
// It adds no clause between them: a library that dies only of that has a fault.
func (l Library) solveTwice() error {
	ctx, cancel := context.WithTimeout(context.Background(), probeTime)
	defer cancel()
	var formula cnf.Formula
	six, _ := board.New(6, board.Constraints{}) // the smallest board that takes a search
	_, _ = encode.Encoding{}.Encode(&formula, six)
	s := l.Alone()
	defer s.Abandon()
	for clause := range formula.Clauses() {
		s.Add(clause)
	}
	if _, err := s.solve(ctx); err != nil {
		return nil
	}
	if _, err := s.solve(ctx); ctx.Err() == nil {
		return err
	}
	return nil
}

// isRefusal reports whether a library may have meant the error: by its answer,
// by exit, or by abort. Any other signal is an accident, to be reported as a crash.
func isRefusal(err error) bool {
	if err == nil {
		return false
	}
	e := run.Of(err)
	signal, signalled := strings.CutPrefix(e.Exit, "signal: ")
	return (e.Verdict == run.Crashed || e.Verdict == run.Timeout) && (!signalled || strings.HasPrefix(signal, "abort"))
}
