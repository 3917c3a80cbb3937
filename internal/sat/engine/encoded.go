package engine

import (
	"context"
	"time"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat/budget"
)

// Encoded is the Source of an encoding.
type Encoded struct {
	Encoding encode.Encoding
	Memory   int64 // a formula that needs more is refused; 0 is the default
}

// Unique reports whether the encoding breaks symmetry.
func (e Encoded) Unique() bool { return e.Encoding.Modifiers()&encode.Unique != 0 }

// Build encodes p, unless its formula needs too much memory.
func (e Encoded) Build(ctx context.Context, p board.Problem) (Built, error) {
	sink, start := &watchedSink{ctx: ctx}, time.Now()
	var layout encode.Layout
	var size encode.Size
	err := run.Guard(func() (err error) {
		if size, err = budget.Admit(e.Encoding, p, e.Memory); err != nil {
			return err
		}
		layout, err = e.Encoding.Encode(sink, p)
		return err
	})
	// A shuffled formula is whole before its first variable reaches the sink.
	encoded, end := sink.firstVar, time.Now()
	if _, shuffled := e.Encoding.Seed(); !shuffled || encoded.IsZero() {
		encoded = end
	}
	stats := run.Stats{
		Variables: size.Variables, Clauses: size.Clauses, Literals: size.Literals,
		EncodeTime: encoded.Sub(start), ShuffleTime: end.Sub(encoded),
	}
	return Built{&sink.Formula, layout, size.OneModel, stats}, err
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
