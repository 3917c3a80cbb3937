package external

import (
	"context"
	"io"
	"iter"
	"time"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/run"
)

type solver struct {
	cnf.Formula
	program Program
	last    call
}

func (s *solver) Solve(ctx context.Context) (cnf.Model, bool, error) {
	s.last = call{args: s.program.args, formula: &s.Formula, memory: s.program.memory}
	return s.last.solve(ctx)
}

// Transcript returns what the program printed in the last call.
func (s *solver) Transcript() string { return s.last.transcript() }

func (s *solver) Effort() (conflicts, decisions int64) { return s.last.conflicts, s.last.decisions }

func (s *solver) Usage() (cpu time.Duration, peakBytes int64) {
	return s.last.exit.CPU, s.last.exit.Memory
}

// Refute solves f and copies the program's DRAT proof, which is whole if f is
// unsatisfiable. If the program writes none, the error wraps errors.ErrUnsupported.
func (p Program) Refute(ctx context.Context, f *cnf.Formula, proof io.Writer) (m cnf.Model, satisfiable bool, err error) {
	if !p.Proves() {
		return nil, false, run.Unsupported("this solver writes no DRAT proof")
	}
	return (&call{args: p.proofArgs, formula: f, proof: proof, memory: p.memory}).solve(ctx)
}

// Proves reports whether the program can write a DRAT proof.
func (p Program) Proves() bool { return p.proofArgs != nil }

type lister struct{ solver }

func (l *lister) Projects() bool { return l.program.preset.projects }

func (l *lister) Models(ctx context.Context, onto []cnf.Lit) iter.Seq2[cnf.Model, error] {
	return run.Sequence(func(each func(cnf.Model) error) error {
		l.last = call{args: l.program.args, formula: &l.Formula, onto: onto, listing: true, memory: l.program.memory}
		return l.last.run(ctx, each)
	})
}

// Solve stops the listing at its first model.
func (l *lister) Solve(ctx context.Context) (cnf.Model, bool, error) {
	for m, err := range l.Models(ctx, nil) {
		return m, err == nil, err
	}
	return nil, false, nil
}
