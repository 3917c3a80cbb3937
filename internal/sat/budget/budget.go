// Package budget refuses a formula that is too large before it is built, and
// names an encoding that would be smaller.
package budget

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/run"
)

// DefaultMemory is the budget of a caller that names none.
const DefaultMemory = 3 << 30

// Memory estimates the bytes that a formula takes here and in an in-process
// solver together. The factors cover gini and gophersat.
func Memory(s encode.Size) int64 { return 400*s.Variables + 160*s.Clauses + 30*s.Literals }

// A Built is a formula in memory, with the place of its board.
type Built struct {
	Formula  *cnf.Formula
	Layout   encode.Layout
	OneModel bool      // each board is known to have one model
	Stats    run.Stats // its size and how long it took to make, even beside an error
}

// Build returns the formula of p, unless it needs more than memory bytes.
func Build(ctx context.Context, e encode.Encoding, p board.Problem, memory int64) (Built, error) {
	sink, start := &watchedSink{ctx: ctx}, time.Now()
	var layout encode.Layout
	var size encode.Size
	err := run.Guard(func() (err error) {
		if size, err = admit(e, p, memory); err != nil {
			return err
		}
		layout, err = e.Encode(sink, p)
		return err
	})
	// A shuffled formula is whole before its first variable reaches the sink.
	built, end := sink.firstVar, time.Now()
	if _, shuffled := e.Seed(); !shuffled || built.IsZero() {
		built = end
	}
	stats := run.Stats{Variables: size.Variables, Clauses: size.Clauses, EncodeTime: built.Sub(start), ShuffleTime: end.Sub(built)}
	return Built{&sink.Formula, layout, size.OneModel, stats}, err
}

// admit returns the size of a formula, as far as it is known, and an error if
// it needs more than memory bytes.
func admit(e encode.Encoding, p board.Problem, memory int64) (encode.Size, error) {
	// A Formula counts its literals in 32 bits, which this ceiling keeps safe.
	memory = min(cmp.Or(memory, DefaultMemory), 100<<30)
	size, whole, err := Measure(e, p, func(s encode.Size) bool { return Memory(s) > memory })
	if err != nil || Memory(size) <= memory {
		return size, err
	}
	past := fmt.Sprintf("is past the memory limit of %d MiB%s", memory>>20, Advice(e, p, size, whole))
	if !whole {
		return encode.Size{}, run.Errorf(run.OutOfMemory, "the %s formula %s", e, past)
	}
	return size, run.Errorf(run.OutOfMemory, "the %s formula has %d clauses and needs about %d MiB, which %s", e, size.Clauses, Memory(size)>>20+1, past)
}

// A watchedSink stops an encoding when its context ends.
type watchedSink struct {
	cnf.Formula
	ctx      context.Context
	firstVar time.Time
}

func (s *watchedSink) Err() error { return s.ctx.Err() }

func (s *watchedSink) NewVar() cnf.Lit {
	if s.Variables() == 0 {
		s.firstVar = time.Now()
	}
	return s.Formula.NewVar()
}
