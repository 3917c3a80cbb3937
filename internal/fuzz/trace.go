package fuzz

import (
	"context"
	"fmt"
	"time"

	"queens.test/queens.git/internal/fuzz/cases"
	"queens.test/queens.git/internal/fuzz/fault"
	"queens.test/queens.git/internal/fuzz/incremental"
	"queens.test/queens.git/internal/fuzz/judge"
)

const traceFamily = "incremental"

// A traceInput is a series of incremental calls to one solver.
type traceInput struct {
	fresh *incremental.Case // makes up the calls in the first run, and is nil afterwards
	trace incremental.Trace
}

func incrementalSolver(j *judge.Judge, limit time.Duration) incremental.Solver {
	return incremental.Solver{New: j.Engine.NewSolver, Timeout: limit}
}

func takesAssumptions(j *judge.Judge) bool {
	return j.Role == judge.Solver && incrementalSolver(j, j.Timeout).TakesAssumptions()
}

func drawTrace(_ context.Context, d cases.Draw) (testCase, error) {
	c, err := incremental.NewCase(d.Rand, d.Index, d.Skipped.AnyInClause)
	if err != nil {
		return testCase{}, err
	}
	return testCase{input: traceInput{fresh: &c}, about: fmt.Sprint("assumptions on a board of size ", c.BoardSize())}, nil
}

func (in traceInput) run(ctx context.Context, j *judge.Judge, limit time.Duration) (outcome, error) {
	makeCalls, boardSize := in.trace.Run, 0
	if in.fresh != nil {
		makeCalls, boardSize = in.fresh.Run, in.fresh.BoardSize()
	}
	result, err := makeCalls(ctx, incrementalSolver(j, limit))
	if err != nil {
		return outcome{}, err
	}
	satisfiable, unsatisfiable := int64(result.Satisfiable), int64(result.Unsatisfiable)
	return outcome{
		Outcome: result.Outcome, input: traceInput{trace: result.Trace}, satisfiable: true,
		answers: Answers{Satisfiable: satisfiable, Unsatisfiable: unsatisfiable, Models: satisfiable, LargestBoard: boardSize},
	}, nil
}

func (in traceInput) shouldBeQuick(ctx context.Context, _ *judge.Judge) bool {
	return in.trace.IsEasy(ctx)
}

func (in traceInput) reduce(ctx context.Context, s *shrinker) {
	incremental.Reduce(ctx, in.trace, func(calls incremental.Trace) (incremental.Trace, bool) {
		failed := s.fails(ctx, traceInput{trace: calls})
		return s.best.input.(traceInput).trace, failed
	})
}

func (in traceInput) originalFiles() bundleFiles {
	return bundleFiles{originalTextFile: in.trace.String()}
}

func (in traceInput) smallFiles(_ context.Context, j *judge.Judge, f fault.Finding) bundleFiles {
	files := bundleFiles{traceFile: in.trace.File(f.Error())}
	if compile := incrementalSolver(j, j.Timeout).CompileCommand("."); compile != "" {
		files[programFile] = in.trace.Program(f, compile)
	}
	return files
}

func (in traceInput) describe(j *judge.Judge, b *Bundle, dir string) {
	b.Calls, b.Compile = in.trace.Calls(), incrementalSolver(j, j.Timeout).CompileCommand(dir)
}
