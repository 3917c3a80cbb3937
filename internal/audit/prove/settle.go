package prove

import (
	"context"
	"errors"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/run"
)

// settle reports whether the formula is shown to allow all solutions of a region.
func (q *lostQuestion) settle(ctx context.Context, r *region, round int) (settled bool, err error) {
	c := q.problem.Constraints()
	c.Queens, c.Blocked, c.Unique = append(c.Queens, r.Queens...), append(c.Blocked, r.Blocked...), false
	within, err := board.New(q.problem.Size(), c)
	if err != nil {
		return false, err
	}
	// attempt gives one way a share of the time, unless an earlier one has decided.
	attempt := func(m Method, way func(context.Context) (bool, error)) (ended bool) {
		if settled || err != nil || q.result.Lost != nil {
			return false
		}
		limited, cancel := context.WithTimeout(ctx, firstWait<<round)
		defer cancel()
		q.answer.use(m)
		if settled, err = way(limited); errors.Is(err, errors.ErrUnsupported) || err != nil && limited.Err() != nil {
			err = ctx.Err()
			return false
		}
		return true
	}
	if !r.mixed {
		ended := attempt(Completion, func(ctx context.Context) (bool, error) {
			return q.tryEach(ctx, run.Task{Problem: within, Goal: run.First}, 0)
		})
		r.mixed = ended && !settled
	}
	if r.mixed {
		attempt(Listing, func(ctx context.Context) (bool, error) {
			return q.tryEach(ctx, run.Task{Problem: within, Goal: run.All}, firstListed<<(2*round))
		})
		attempt(Sampling, func(ctx context.Context) (bool, error) { return false, q.trySamples(ctx, within, firstSamples<<round) })
	}
	return settled, err
}

// tryEach tries the boards of a task, and reports whether they were all allowed, and no more than most.
func (q *lostQuestion) tryEach(ctx context.Context, task run.Task, most int) (bool, error) {
	for s, err := range task.Boards(ctx, q.job.Reference) {
		if err == nil && task.Goal == run.First && q.problem.Unique() {
			s = q.problem.Canonical(s)
		}
		if err == nil && q.problem.Check(s) == nil {
			err = q.trySolution(ctx, s)
		}
		if most--; err != nil || q.result.Lost != nil || most < 0 {
			return false, err
		}
	}
	return true, nil
}

func (q *lostQuestion) trySamples(ctx context.Context, within board.Problem, count int) (err error) {
	q.answer.use(Sampling)
	queens := within.Constraints().Queens
	for ; count > 0 && err == nil && q.result.Lost == nil; count-- {
		if s := q.sample(queens, func(s board.Square) bool { return !within.Forbids(s) }); s != nil {
			err = q.trySolution(ctx, s)
		}
		if err == nil {
			err = ctx.Err()
		}
	}
	return err
}

func (q *lostQuestion) trySolution(ctx context.Context, s board.Solution) error {
	loss, err := Probe{q.prover}.Loss(ctx, s)
	if err == nil {
		q.result.Lost = loss
	}
	return err
}
