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
	guesses   = 8 // boards that are built around a breach
	largeSize = 20
)

// A breach is a way to break a rule.
type breach struct {
	lits     []cnf.Lit      // that together break it
	queens   []board.Square // that a board with it has
	emptied  []int          // and the rows and columns that such a board leaves empty
	describe func() string
}

func (q *extraQuestion) listBreaches() {
	for _, s := range q.problem.Constraints().Queens {
		b := breach{describe: func() string { return fmt.Sprintf("the given queen at %v may be missing", s) }}
		if c := q.grid.at(s); c != noCell {
			b.lits = []cnf.Lit{-q.grid.cells[c].lit}
		}
		q.breaches = append(q.breaches, b)
	}
	for _, c := range q.grid.cells {
		if q.problem.Forbids(c.Square) && !q.solver.Holds(-c.lit) {
			describe := func() string { return fmt.Sprintf("the forbidden square %v may hold a queen", c.Square) }
			q.breaches = append(q.breaches, breach{lits: []cnf.Lit{c.lit}, queens: []board.Square{c.Square}, describe: describe})
		}
	}
}

// ruleOut reports whether no model has the breach. One that has it becomes the result.
func (q *extraQuestion) ruleOut(ctx context.Context, b breach, conflicts int) (bool, error) {
	if !q.guessed && q.grid.size >= largeSize { // the first breach is the likeliest, and the search is slow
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

// guess looks for a model among boards that have the breach and otherwise keep
// the rules. On a large board that is far quicker than the search.
func (q *extraQuestion) guess(ctx context.Context, b breach) cnf.Model {
	defer q.solver.Undo(q.solver.Mark())
	if !q.solver.Assume(b.lits...) {
		return nil
	}
	usable := func(s board.Square) bool {
		c := q.grid.at(s)
		return c != noCell && !q.solver.Holds(-q.grid.cells[c].lit)
	}
	for i := 0; i < guesses && ctx.Err() == nil; i++ {
		queens := slices.Clone(b.queens)
		if corner := (board.Square{}); q.problem.Unique() && i%2 == 1 && usable(corner) && !slices.Contains(queens, corner) {
			queens = append(queens, corner) // few boards but those with an early queen are canonical
		}
		queens = q.scatter(queens, b.emptied, usable)
		if m := q.solver.Guess(append(q.grid.placing(queens), q.emptyBoard()...)...); m != nil {
			return m
		}
	}
	return nil
}
