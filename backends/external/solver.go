package external

import (
	"context"
	"errors"
	"io"
	"iter"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/outcome"
)

type solver struct {
	cnf.Formula
	program Program
	last    *call
}

func (s *solver) Solve(ctx context.Context) (cnf.Model, bool, error) {
	s.last = &call{args: s.program.args, formula: &s.Formula}
	return s.last.solve(ctx)
}

// Transcript returns what the program printed in the last call.
func (s *solver) Transcript() string {
	if s.last == nil {
		return ""
	}
	return s.last.transcript()
}

// Refute solves f and copies the program's DRAT proof, which is whole if f is
// unsatisfiable. If the program writes none, the error wraps errors.ErrUnsupported.
func (p Program) Refute(ctx context.Context, f *cnf.Formula, proof io.Writer) (m cnf.Model, satisfiable bool, err error) {
	if !p.Proves() {
		return nil, false, outcome.Unsupported("this solver writes no DRAT proof")
	}
	return (&call{args: p.proofArgs, formula: f, proof: proof}).solve(ctx)
}

// Proves reports whether the program can write a DRAT proof.
func (p Program) Proves() bool { return p.proofArgs != nil }

type lister struct{ solver }

func (l *lister) Projects() bool { return l.program.preset.projects }

var errStopped = errors.New("the caller has seen enough")

func (l *lister) Models(ctx context.Context, onto []cnf.Lit) iter.Seq2[cnf.Model, error] {
	return func(yield func(cnf.Model, error) bool) {
		l.last = &call{args: l.program.args, formula: &l.Formula, onto: onto, listing: true}
		stopped := false
		err := l.last.run(ctx, func(m cnf.Model) error {
			if stopped = !yield(m, nil); stopped {
				return errStopped
			}
			return nil
		})
		if err != nil && !stopped {
			yield(nil, err)
		}
	}
}

// Solve stops the listing at its first model.
func (l *lister) Solve(ctx context.Context) (cnf.Model, bool, error) {
	for m, err := range l.Models(ctx, nil) {
		return m, err == nil, err
	}
	return nil, false, nil
}
