package fuzz

import (
	"context"
	"errors"
	"fmt"

	"queens.test/queens.git/internal/fuzz/incremental"
	"queens.test/queens.git/internal/fuzz/judge"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat"
)

const traceFamily = "incremental"

// A trace is the evidence of a series of calls to one solver.
type trace struct{ *incremental.Failure }

func takesAssumptions(j *judge.Judge) bool {
	if j.Role != judge.Solver {
		return false
	}
	solver := j.Engine.NewSolver()
	defer sat.Close(solver)
	return incremental.Suits(solver)
}

func (t Trial) incremental() incremental.Trial {
	return incremental.Trial{NewSolver: t.Engine.NewSolver, Timeout: t.Timeout}
}

func tryTrace(ctx context.Context, t Trial, s slot) (outcome, error) {
	tally, failure, err := t.incremental().Run(ctx, s.seed, s.index)
	if failure != nil && failure.Fault == incremental.Hang { // a suspended process passes any limit once
		tally, failure, err = t.incremental().Run(ctx, s.seed, s.index)
	}
	switch {
	case errors.Is(err, errors.ErrUnsupported):
		return outcome{unsupported: true}, nil
	case err != nil && ctx.Err() == nil && run.Of(err).Verdict == run.Timeout:
		return outcome{ending: judge.GaveUp, satisfiable: true}, nil
	}
	right := Answers{Satisfiable: int64(tally.Satisfiable), Unsatisfiable: int64(tally.Unsatisfiable), LargestBoard: tally.Size}
	return outcome{failure: traced(failure), Answers: right}, err
}

// traced returns nil for nil.
func traced(f *incremental.Failure) *Failure {
	if f == nil {
		return nil
	}
	finding := judge.Finding{Symptom: judge.Symptom{Fault: judge.Fault(f.Fault)}, Detail: f.Detail}
	return &Failure{Finding: finding, Origin: Origin{Case: f.Case}, evidence: trace{f}}
}

func (t Trial) replayTrace(ctx context.Context, dir string) (*Failure, error) {
	if !takesAssumptions(t.Judge) {
		return nil, fmt.Errorf("%s holds a trace of calls with assumptions, which %s does not take", dir, t.Engine.Name)
	}
	failure, err := t.incremental().Replay(ctx, dir)
	return traced(failure), err
}

func (tr trace) try(ctx context.Context, t Trial) (*Failure, error) {
	failure, err := t.incremental().Again(ctx, tr.Failure)
	return traced(failure), err
}

func (tr trace) shrink(ctx context.Context, s *shrinker) {
	limited, stop := s.limited(ctx)
	defer stop()
	s.keep(ctx, traced(s.incremental().Shrink(limited, tr.Failure)))
}

func (tr trace) saveOriginal(dir string) error { return writeFile(dir, "original.txt", tr.Trace()) }

func (tr trace) saveSmall(_ context.Context, _ Trial, dir string) error { return tr.Save(dir) }

func (tr trace) describe(b *Bundle, dir string) {
	b.Calls, b.Compile = tr.Calls(), tr.Failure.Compile(dir)
}
