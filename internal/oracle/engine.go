package oracle

import (
	"context"
	"iter"
	"math/big"
	"time"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/problems/published"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/native"
)

// An Answer is an engine's answer to a problem, which is checked as it comes.
type Answer struct {
	Engine  run.Engine
	Problem board.Problem
	// Note is told if the answer cannot be checked.
	Note func(string)
}

// Boards lists the boards for the goal All or First. A sequence that ends
// without an error has no invalid or repeated board, and lacks none as far as
// the reference can tell.
func (a Answer) Boards(ctx context.Context, goal run.Goal) iter.Seq2[board.Solution, error] {
	return run.Sequence(func(each func(board.Solution) error) error {
		_, err := a.pursue(ctx, goal, each)
		return err
	})
}

// Count returns the number of solutions.
func (a Answer) Count(ctx context.Context) (*big.Int, error) {
	return a.pursue(ctx, run.Count, func(board.Solution) error { return nil })
}

func (a Answer) pursue(ctx context.Context, goal run.Goal, each func(board.Solution) error) (*big.Int, error) {
	_, isReference := a.Engine.(native.Engine)
	task := run.Task{Problem: a.Problem.WithUnique(a.Problem.Unique() || run.BreaksSymmetry(a.Engine)), Goal: goal}
	start := time.Now()
	var listed run.BoardSet
	count, err := task.Pursue(ctx, a.Engine, func(s board.Solution) error {
		if err := task.Check(s); err != nil {
			return err
		}
		if !isReference && !listed.Add(s) { // its listings are far too long to keep
			return run.Errorf(run.Wrong, "the engine listed the board %s twice", brief(s))
		}
		return each(s)
	})
	switch {
	case err != nil, goal == run.First && count.Sign() > 0:
		return count, err
	case isReference:
		return count, published.CheckCount(task.Problem, count)
	}
	// The reference may take as long as the solver did.
	claim := Claim{Problem: task.Problem, Count: count, Patience: time.Since(start)}
	if listed.Len() > 0 {
		claim.Listed = &listed
	}
	checked, err := claim.Check(ctx)
	if !checked && err == nil {
		a.Note(Unchecked)
	}
	return count, err
}
