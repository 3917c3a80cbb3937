// Package compare runs engines on a problem, holds their solutions against a
// reference's, board by board, and gives each a verdict.
//
// No engine is believed, the reference included: every board is checked
// against the rules, and a valid board that the reference lacks is the
// reference's fault. So is a count of an empty board that is not the published one.
//
// Start at [Run].
package compare

import (
	"context"
	"iter"
	"math/big"
	"time"

	"queens.test/queens.git/board"
)

// An Engine solves problems.
type Engine interface {
	// Solutions lists the solutions of p. A sequence that ends without an error
	// claims to be complete. An error that wraps errors.ErrUnsupported or
	// context.DeadlineExceeded is no fault, and one that wraps a *board.Violation
	// is a wrong answer. Any other counts as a crash.
	Solutions(ctx context.Context, p board.Problem) iter.Seq2[board.Solution, error]
}

// A Counter is an Engine with a fast path for the goal [Count].
type Counter interface {
	Count(ctx context.Context, p board.Problem) (*big.Int, error)
}

// A Finder is an Engine with a fast path for the goal [First].
type Finder interface {
	// First returns any solution, or nil if there is none.
	First(ctx context.Context, p board.Problem) (board.Solution, error)
}

// A SymmetryBreaker is an Engine that may keep only the smallest board of each
// symmetry class, whatever the problem says. It is then held against those.
type SymmetryBreaker interface {
	Unique() bool
}

// A Contender is an engine with the name that its result will carry.
type Contender struct {
	Name   string
	Engine Engine
}

// Options shape a comparison. The zero value compares all solutions with no time limit.
type Options struct {
	Goal Goal
	// Timeout bounds each run. An engine that ignores its context is given up
	// on, but its goroutine cannot be stopped.
	Timeout time.Duration
	// Memory bounds the bytes in which one run's boards are kept. Zero means 1 GiB.
	Memory int64
	// UpToSymmetry asks a contender for valid boards, and at least one of each
	// symmetry class, in place of all. It does not go with the goal [Count].
	UpToSymmetry bool
}

// Run runs the reference and then each contender on p, and returns their
// results in that order. A fault is a verdict, not an error: the error is for
// bad options, a malformed encoding, a cancelled context or a failure of the machine.
func Run(ctx context.Context, p board.Problem, opts Options, reference Contender, contenders ...Contender) ([]Result, error) {
	referee, err := NewReferee(ctx, p, opts, reference)
	if err != nil {
		return nil, err
	}
	results := []Result{referee.Reference()}
	for _, c := range contenders {
		result, err := referee.Judge(ctx, c)
		if err != nil {
			return nil, err
		}
		results = append(results, result)
	}
	Settle(results)
	return results, nil
}
