// Package benchset makes and reads benchmark sets. A set is a folder of
// formulas, with a manifest that lists them and their answers.
//
// pool.go draws problems and keeps those with a wanted answer or hardness.
// write.go turns problems into a set, and manifest.go reads one.
package benchset

import (
	"context"
	"errors"
	"time"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/native"
)

// decide returns the reference's answer to p, or Unknown if that takes longer
// than the limit. Satisfiable rests on a board that has passed the rules.
func decide(ctx context.Context, p board.Problem, threads int, limit time.Duration) (Answer, error) {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	solution, err := native.Engine{Threads: threads}.First(run.WithoutProgress(limited), p)
	switch {
	case ctx.Err() != nil:
		return Unknown, ctx.Err()
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, errors.ErrUnsupported):
		return Unknown, nil
	case err != nil:
		return Unknown, err
	case solution == nil:
		return Unsatisfiable, nil
	}
	return Satisfiable, run.Task{Problem: p}.Check(solution)
}
