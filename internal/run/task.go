// Package run is one run of one engine: its goal, its ending and its
// measurements. It searches nothing, so both routes may use it.
//
// Start at [Task] in task.go, and at [Verdict].
package run

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/big"

	"queens.test/queens.git/board"
)

// A Goal is what an engine is asked for. Its public name is compare.Goal.
type Goal string

// The goals.
const (
	All   Goal = "all"
	Count Goal = "count"
	First Goal = "first"
)

// An Engine is a compare.Engine.
type Engine interface {
	Solutions(ctx context.Context, p board.Problem) iter.Seq2[board.Solution, error]
}

// The optional abilities of an Engine, which package compare documents.
type (
	counter interface {
		Count(ctx context.Context, p board.Problem) (*big.Int, error)
	}
	finder interface {
		First(ctx context.Context, p board.Problem) (board.Solution, error)
	}
	symmetryBreaker interface{ Unique() bool }
)

// A Delegate is an Engine that takes a whole Task, as one in another process does.
type Delegate interface {
	Engine
	Do(ctx context.Context, t Task, each func(board.Solution) error) (*big.Int, error)
}

// BreaksSymmetry reports whether e keeps one board of each class, whatever the problem says.
func BreaksSymmetry(e Engine) bool {
	breaker, ok := e.(symmetryBreaker)
	return ok && breaker.Unique()
}

// A Task is a question for an engine.
type Task struct {
	Problem board.Problem
	Goal    Goal
	Meter   *Meter `json:"-"` // may be nil
}

// Pursue has e answer by its fastest path, and returns how many boards it
// listed or counted. They go to each unchecked, and an error from each ends the run.
func (t Task) Pursue(ctx context.Context, e Engine, each func(board.Solution) error) (*big.Int, error) {
	if d, ok := e.(Delegate); ok {
		return d.Do(ctx, t, each)
	}
	ctx = t.Meter.Lend(ctx)
	if c, ok := e.(counter); ok && t.Goal == Count {
		count, err := c.Count(ctx, t.Problem)
		if err == nil && count == nil {
			err = errors.New("the engine returned neither a count nor an error")
		}
		return count, err
	}
	if f, ok := e.(finder); ok && t.Goal == First {
		s, err := f.First(ctx, t.Problem)
		if err != nil || s == nil {
			return new(big.Int), err
		}
		return big.NewInt(1), each(s)
	}
	var listed int64
	for s, err := range e.Solutions(ctx, t.Problem) {
		if err == nil {
			err = each(s)
		}
		if err != nil {
			return nil, err
		}
		listed++
		if t.Goal == First {
			break
		}
	}
	return big.NewInt(listed), nil
}

// Check returns the wrong answer of an engine whose board does not solve the problem.
func (t Task) Check(s board.Solution) error {
	if err := t.Problem.Check(s); err != nil {
		return fmt.Errorf("the engine returned an invalid board: %w", InvalidBoard(s.Queens(), err))
	}
	return nil
}

// Boards is Pursue as a sequence, with each board checked against the rules.
func (t Task) Boards(ctx context.Context, e Engine) iter.Seq2[board.Solution, error] {
	return Sequence(func(each func(board.Solution) error) error {
		_, err := t.Pursue(ctx, e, func(s board.Solution) error {
			if err := t.Check(s); err != nil {
				return err
			}
			return each(s)
		})
		return err
	})
}
