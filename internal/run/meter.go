package run

import (
	"context"
	"sync"
	"time"
)

// Stats are the measurements of one run. Zero means "not measured".
// Its public name is compare.Stats, which documents the fields.
type Stats struct {
	Variables    int64 `json:"variables,omitempty"`
	Clauses      int64 `json:"clauses,omitempty"`
	Literals     int64 `json:"literals,omitempty"`
	Parts        int64 `json:"parts,omitempty"`
	Conflicts    int64 `json:"conflicts,omitempty"`
	Decisions    int64 `json:"decisions,omitempty"`
	Propagations int64 `json:"propagations,omitempty"`
	ProofBytes   int64 `json:"proof_bytes,omitempty"`

	CountsConflicts bool `json:"counts_conflicts,omitempty"`

	EncodeTime  time.Duration `json:"encode_ns,omitempty"`
	ShuffleTime time.Duration `json:"shuffle_ns,omitempty"`
	SplitTime   time.Duration `json:"split_ns,omitempty"`
	SolveTime   time.Duration `json:"solve_ns,omitempty"`
	CPUTime     time.Duration `json:"cpu_ns,omitempty"`

	PeakMemory int64 `json:"peak_bytes,omitempty"`
}

// A Meter adds up the Stats of one run as it goes, so that they survive a run
// that is abandoned. It is safe for concurrent use, and a nil Meter drops them.
type Meter struct {
	mu    sync.Mutex
	stats Stats
}

// Add takes in what one step of the run has measured.
func (m *Meter) Add(step Stats) {
	if m == nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	s := &m.stats
	s.Variables += step.Variables
	s.Clauses += step.Clauses
	s.Literals += step.Literals
	s.Parts += step.Parts
	s.Conflicts += step.Conflicts
	s.Decisions += step.Decisions
	s.Propagations += step.Propagations
	s.ProofBytes += step.ProofBytes
	s.CountsConflicts = s.CountsConflicts || step.CountsConflicts
	s.EncodeTime += step.EncodeTime
	s.ShuffleTime += step.ShuffleTime
	s.SplitTime += step.SplitTime
	s.SolveTime += step.SolveTime
	s.CPUTime += step.CPUTime
	s.PeakMemory = max(s.PeakMemory, step.PeakMemory)
}

// Stats returns what has been measured so far.
func (m *Meter) Stats() Stats {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.stats
}

type meterKey struct{}

// Lend takes m across the public Engine interface, which has no argument for
// it, and through whatever an importer has wrapped around an engine.
func (m *Meter) Lend(ctx context.Context) context.Context {
	return context.WithValue(ctx, meterKey{}, m)
}

// Borrow is the other side of [Meter.Lend]. Beyond it, the Meter is an argument.
func Borrow(ctx context.Context) *Meter {
	m, _ := ctx.Value(meterKey{}).(*Meter)
	return m
}
