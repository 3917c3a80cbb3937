package fuzz

import (
	"context"
	"slices"
	"strings"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/fuzz/cases"
	"queens.test/queens.git/internal/fuzz/fault"
	"queens.test/queens.git/internal/fuzz/judge"
	"queens.test/queens.git/internal/fuzz/reduce"
)

// reduce finds a smaller problem. If one call on its formula fails too, it goes on with that formula.
func (in listingInput) reduce(ctx context.Context, s *shrinker) {
	f, _, err := in.smallestProblem(ctx, s).Encode()
	if err != nil || !takesFormulas(s.judge) || s.best.Kind == fault.Hang {
		return
	}
	j, err := s.judge.With(s.best.choices)
	if err != nil {
		return
	}
	alone := formulaInput{Question: judge.Question{Formula: f, Patience: confirmTime}}
	o, _ := alone.run(ctx, j, s.limit) // an error shows no fault
	if o.Verdict.Fault() {
		s.keep(ctx, o.input, o.Findings[0])
		o.input.reduce(ctx, s)
	}
}

// smallestProblem tries the plainest encoding, then smaller boards, and then fewer constraints.
func (in listingInput) smallestProblem(ctx context.Context, s *shrinker) cases.Board {
	best, mostClauses := in.Board, clausesOf(in.Board)
	fails := func(b cases.Board) bool {
		if clausesOf(b) > mostClauses || !s.fails(ctx, listingInput{b, in.reference}) {
			return false
		}
		best = b
		return true
	}
	failsOn := func(n int, c board.Constraints) bool {
		p, err := board.New(n, c)
		b := best
		b.Problem = p
		return err == nil && fails(b)
	}
	plain := cases.Board{Problem: best.Problem, Encoding: "pairwise"}
	if strings.Contains(best.Encoding, "+cols") {
		plain.Encoding += "+cols"
	}
	fails(plain)
	for n := 1; n < best.Problem.Size(); n++ { // a success makes n the size, which ends the loop
		if !failsOn(n, board.Constraints{}) {
			failsOn(n, corner(best.Problem, n))
		}
	}
	n, c := best.Problem.Size(), best.Problem.Constraints()
	c.Queens = reduce.Minimise(ctx, c.Queens, func(rest []board.Square) bool {
		return failsOn(n, board.Constraints{Queens: rest, Blocked: c.Blocked, Excluded: c.Excluded})
	})
	c.Blocked = reduce.Minimise(ctx, c.Blocked, func(rest []board.Square) bool {
		return failsOn(n, board.Constraints{Queens: c.Queens, Blocked: rest, Excluded: c.Excluded})
	})
	reduce.Minimise(ctx, c.Excluded, func(rest []board.Diagonal) bool {
		return failsOn(n, board.Constraints{Queens: c.Queens, Blocked: c.Blocked, Excluded: rest})
	})
	return best
}

func clausesOf(b cases.Board) int {
	f, _, _ := b.Encode() // a problem that cannot be encoded shows no fault either
	return len(f.Clauses)
}

// corner returns the constraints on the top left n×n squares.
func corner(p board.Problem, n int) board.Constraints {
	outside := func(q board.Square) bool { return max(q.Row, q.Col) >= n }
	c := board.Constraints{Queens: slices.DeleteFunc(p.Constraints().Queens, outside)}
	for i := range n * n {
		if s := (board.Square{Row: i / n, Col: i % n}); p.Forbids(s) {
			c.Blocked = append(c.Blocked, s)
		}
	}
	return c
}
