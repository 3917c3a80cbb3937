package fuzz

import (
	"context"
	"slices"
	"strings"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/fuzz/cases"
	"queens.test/queens.git/internal/fuzz/judge"
	"queens.test/queens.git/internal/fuzz/shrink"
)

// shrink finds a smaller problem, and goes on with its formula if one call on that fails too.
func (l listing) shrink(ctx context.Context, s *shrinker) {
	if s.best.Fault == judge.Hang && !s.Restarts { // the hung call may still be running
		return
	}
	limited, stop := s.limited(ctx)
	defer stop()
	small := l.smallest(limited, s)
	f, _, err := small.Encode()
	if err != nil {
		return
	}
	if alone, _ := (call{Formula: f}).try(limited, s.Trial); alone != nil {
		s.keep(ctx, alone)
		alone.evidence.shrink(ctx, s)
	}
}

func (l listing) smallest(ctx context.Context, s *shrinker) cases.Board {
	best := l.Board
	try := func(b cases.Board) bool {
		f, _ := insist(s.runs(), 0, func() (*Failure, error) { return listing{Board: b}.try(ctx, s.Trial) })
		if f == nil || f.Symptom != s.best.Symptom || clausesOf(b) > clausesOf(l.Board) {
			return false
		}
		best = b
		s.keep(ctx, f)
		return true
	}
	tryProblem := func(n int, c board.Constraints) bool {
		b := best
		var err error
		b.Problem, err = board.New(n, c)
		return err == nil && try(b)
	}
	plain := cases.Board{Problem: best.Problem, Encoding: "pairwise"}
	if strings.Contains(best.Encoding, "+cols") {
		plain.Encoding += "+cols"
	}
	try(plain)
	for n := 1; n < best.Problem.Size(); n++ {
		if tryProblem(n, board.Constraints{}) || tryProblem(n, corner(best.Problem, n)) {
			break
		}
	}
	n, c := best.Problem.Size(), best.Problem.Constraints()
	c.Queens = shrink.Minimise(ctx, c.Queens, func(rest []board.Square) bool {
		return tryProblem(n, board.Constraints{Queens: rest, Blocked: c.Blocked, Excluded: c.Excluded})
	})
	c.Blocked = shrink.Minimise(ctx, c.Blocked, func(rest []board.Square) bool {
		return tryProblem(n, board.Constraints{Queens: c.Queens, Blocked: rest, Excluded: c.Excluded})
	})
	shrink.Minimise(ctx, c.Excluded, func(rest []board.Diagonal) bool {
		return tryProblem(n, board.Constraints{Queens: c.Queens, Blocked: c.Blocked, Excluded: rest})
	})
	return best
}

func clausesOf(b cases.Board) int {
	f, _, _ := b.Encode() // it has been run
	return len(f.Clauses)
}

// corner returns the constraints on the top left n×n squares.
func corner(p board.Problem, n int) board.Constraints {
	c := board.Constraints{Queens: slices.DeleteFunc(p.Constraints().Queens, func(q board.Square) bool { return max(q.Row, q.Col) >= n })}
	for i := range n * n {
		if s := (board.Square{Row: i / n, Col: i % n}); p.Forbids(s) {
			c.Blocked = append(c.Blocked, s)
		}
	}
	return c
}
