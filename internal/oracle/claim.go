package oracle

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"time"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/problems/published"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/native"
)

// leastPatience is a wait that nobody minds.
const leastPatience = 2 * time.Second

// largestPublished is the last size of the classic board whose count is known.
const largestPublished = 27

// Unchecked is what to tell the user of a claim that was not checked.
const Unchecked = "this answer is unchecked, because the reference could not confirm it quickly; compare and certify can"

// A Claim is a solver's statement of how many solutions a problem has.
type Claim struct {
	Problem board.Problem
	Count   *big.Int
	// Listed holds the boards, each valid, if the solver gave them.
	Listed *run.BoardSet
	// Patience is how long the reference may take, if that is more than two seconds.
	Patience time.Duration
}

// brief writes a board for a message, and shortens a large one.
func brief(s board.Solution) string {
	const most = 40
	if len(s) > most {
		return s[:most].String() + " …"
	}
	return s.String()
}

// A Lack is the wrong answer of a solver that has missed a solution.
type Lack struct {
	Board board.Solution
	error
}

func (l *Lack) Unwrap() error { return l.error }

// Check reports whether the reference confirms c. A false claim is an error of
// the kind run.Wrong, and a [*Lack] if a missing board is known.
func (c Claim) Check(ctx context.Context) (checked bool, err error) {
	quick, cancel := context.WithTimeout(ctx, max(c.Patience, leastPatience))
	defer cancel()
	err = c.check(quick)
	if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, errors.ErrUnsupported) {
		return false, ctx.Err()
	}
	return err == nil, err
}

func (c Claim) check(ctx context.Context) error {
	if c.Count.Sign() == 0 {
		s, err := native.Engine{}.First(ctx, c.Problem)
		if s == nil {
			return err
		}
		return &Lack{s, run.Errorf(run.Wrong, "the solver says that there is no solution, but there is one: %s", brief(s))}
	}
	wrong := published.CheckCount(c.Problem, c.Count)
	if !c.Problem.Classic() || c.Problem.Size() > largestPublished {
		want, err := native.Engine{}.Count(ctx, c.Problem)
		if err != nil {
			return err
		}
		if want.Cmp(c.Count) != 0 {
			wrong = run.Errorf(run.Wrong, "found %v, but the reference counts %v", c.Count, want)
		}
	}
	if wrong == nil || c.Listed == nil {
		return wrong
	}
	for s, err := range (native.Engine{}).Solutions(ctx, c.Problem) {
		if err == nil && !c.Listed.Has(s) {
			return &Lack{s, fmt.Errorf("the listing claims to be whole, but lacks the solution %s: %w", brief(s), wrong)}
		}
	}
	return wrong
}
