package prove

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/deduce"
)

const (
	guesses   = 8  // how many boards are built around a violation
	largeSize = 20 // from here on, guessing is quicker than searching
)

// A violation is a way to break a rule.
type violation struct {
	lits     []cnf.Lit      // that together say so
	queens   []board.Square // that such a board has
	emptied  []int          // the rows and columns that such a board leaves empty
	describe func() string
}

// listViolations lists the ways to lack a given queen or to use a forbidden square.
func (q *extraClaim) listViolations() {
	for _, s := range q.problem.Constraints().Queens {
		b := violation{describe: func() string { return fmt.Sprintf("the given queen at %v may be missing", s) }}
		if c := q.grid.at(s); c != noCell {
			b.lits = []cnf.Lit{-q.grid.cells[c].lit}
		}
		q.violations = append(q.violations, b)
	}
	for _, c := range q.grid.cells {
		if q.problem.Forbids(c.Square) && !q.solver.Holds(-c.lit) {
			describe := func() string { return fmt.Sprintf("the forbidden square %v may hold a queen", c.Square) }
			q.violations = append(q.violations, violation{lits: []cnf.Lit{c.lit}, queens: []board.Square{c.Square}, describe: describe})
		}
	}
}

// ruleOut reports whether it has shown that no model has the violation. If it
// finds a model that has it, that becomes the result.
func (q *extraClaim) ruleOut(ctx context.Context, b violation, conflicts int) (bool, error) {
	if !q.guessed && q.grid.size >= largeSize { // The first violation is the likeliest to be real.
		q.guessed = true
		if m := q.guess(ctx, b); m != nil {
			q.answer.use(Search)
			return false, q.foundExtra(m)
		}
	}
	m, err := q.solver.Solve(ctx, conflicts, b.lits...)
	if m == nil && err == nil {
		if q.solver.Searched() {
			q.answer.use(Search)
		}
		return true, nil
	}
	q.answer.use(Search)
	q.answer.Open = cmp.Or(q.answer.Open, b.describe())
	if errors.Is(err, deduce.ErrLimit) {
		m, err = q.guess(ctx, b), nil
	}
	if m != nil {
		err = q.foundExtra(m)
	}
	return false, err
}

// guess looks for a model among boards that have the violation and otherwise keep
// the rules. On a large board that is far quicker than the search.
func (q *extraClaim) guess(ctx context.Context, b violation) cnf.Model {
	defer q.solver.Undo(q.solver.Mark())
	possible := q.solver.Assume(b.lits...)
	if !possible {
		return nil
	}
	usable := func(s board.Square) bool {
		c := q.grid.at(s)
		return c != noCell && !q.solver.Holds(-q.grid.cells[c].lit)
	}
	for i := 0; i < guesses && ctx.Err() == nil; i++ {
		queens := slices.Clone(b.queens)
		if corner := (board.Square{}); q.problem.Unique() && i%2 == 1 && usable(corner) && !slices.Contains(queens, corner) {
			queens = append(queens, corner) // A board is seldom canonical unless its first queen is early.
		}
		queens = q.scatter(queens, b.emptied, usable)
		if m := q.solver.Guess(append(q.grid.placing(queens), q.emptyBoard()...)...); m != nil {
			return m
		}
	}
	return nil
}
