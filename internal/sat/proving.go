package sat

import (
	"context"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/run"
)

// MeasuringProofs returns a solver that has p write a proof in each call, and
// measures the size of those that refute the formula.
func MeasuringProofs(p Prover) Solver { return &proofMeasurer{prover: p} }

type proofMeasurer struct {
	cnf.Formula
	prover Prover
	size   byteCounter
}

func (m *proofMeasurer) Solve(ctx context.Context) (cnf.Model, bool, error) {
	m.size = 0
	model, satisfiable, err := m.prover.Refute(ctx, &m.Formula, &m.size)
	if satisfiable {
		m.size = 0
	}
	return model, satisfiable, err
}

func (m *proofMeasurer) LastCall() run.Stats { return run.Stats{ProofBytes: int64(m.size)} }

type byteCounter int64

func (c *byteCounter) Write(p []byte) (int, error) {
	*c += byteCounter(len(p))
	return len(p), nil
}
