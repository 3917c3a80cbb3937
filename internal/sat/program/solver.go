package program

import (
	"context"
	"io"
	"iter"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat"
	"queens.test/queens.git/internal/sat/solveroutput"
)

// New returns an empty solver. It is a sat.Program, and a backends.Lister if p lists.
func (p Program) New() sat.Solver {
	if p.lists {
		return &lister{solver{program: p}}
	}
	return &solver{program: p}
}

// Refute makes p a sat.Prover. If it writes no proof, the error wraps errors.ErrUnsupported.
func (p Program) Refute(ctx context.Context, f *cnf.Formula, proof io.Writer) (m cnf.Model, satisfiable bool, err error) {
	if !p.Proves() {
		return nil, false, run.Errorf(run.Unsupported, "this solver writes no proof")
	}
	return (&search{call: call{program: p, formula: f, proof: proof}}).solve(ctx)
}

type solver struct {
	cnf.Formula
	program Program
	text    []byte
	proof   io.Writer
	last    search
}

func (s *solver) Solve(ctx context.Context) (cnf.Model, bool, error) {
	s.last = search{call: call{program: s.program, formula: &s.Formula, text: s.text, proof: s.proof}}
	return s.last.solve(ctx)
}

func (s *solver) Spell(text []byte) { s.text = append([]byte{}, text...) }

func (s *solver) ProveTo(w io.Writer) bool {
	if s.program.Proves() {
		s.proof = w
	}
	return s.program.Proves()
}

func (s *solver) Transcript() string { return s.last.transcript() }

func (s *solver) Effort() (conflicts, decisions int64) {
	return s.last.counters.Conflicts, s.last.counters.Decisions
}

func (s *solver) LastCall() run.Stats {
	stats := s.last.counters
	stats.CPUTime, stats.PeakMemory = s.last.exit.CPU, s.last.exit.Memory
	if s.last.claim() == solveroutput.Unsatisfiable {
		stats.ProofBytes = s.last.proofBytes
	}
	return stats
}

type lister struct{ solver }

func (l *lister) Projects() bool { return l.program.Projects() }

func (l *lister) Models(ctx context.Context, onto []cnf.Lit) iter.Seq2[cnf.Model, error] {
	return run.Sequence(func(each func(cnf.Model) error) error {
		l.last = search{call: call{program: l.program, formula: &l.Formula, text: l.text, onto: onto}}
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
