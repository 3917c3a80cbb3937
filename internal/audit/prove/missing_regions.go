package prove

import (
	"context"
	"errors"
	"time"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/run"
)

// What the first round spends on one region. Later rounds spend more.
const (
	firstWait    = 100 * time.Millisecond
	firstSamples = 8
	firstListed  = 500
)

// smallSize is a size at which the native route needs no time limit, so that a busy machine gives the same answer.
const smallSize = 10

// A region is the solutions that also meet some constraints. The formula may
// forbid one of them. Every solution that lies in no region is allowed.
type region struct {
	board.Constraints
	// inhabited says that the native search has found a solution in the region.
	// It is then settled only when each of its solutions has been tried.
	inhabited bool
}

// method returns how a settled region was settled.
func (r region) method() Method {
	if r.inhabited {
		return Listing
	}
	return NativeSearch
}

// settle reports whether the formula is shown to allow all solutions of a
// region. A solution that it forbids becomes the result.
func (q *missingClaim) settle(ctx context.Context, r *region, round int) (settled bool, err error) {
	c := q.problem.Constraints()
	c.Queens, c.Blocked = append(c.Queens, r.Queens...), append(c.Blocked, r.Blocked...)
	c.Unique = false // The region's own symmetries are not the problem's.
	within, err := board.New(q.problem.Size(), c)
	if err != nil {
		return false, err
	}
	if !r.inhabited {
		q.answer.use(NativeSearch)
		empty, err := q.inTime(ctx, round, func(ctx context.Context) (bool, error) { return q.tryFirst(ctx, within, r) })
		if empty || err != nil || !r.inhabited {
			return empty, err
		}
	}
	if q.result.Missing != nil {
		return false, nil
	}
	q.answer.use(Listing)
	settled, err = q.inTime(ctx, round, func(ctx context.Context) (bool, error) {
		return q.tryEach(ctx, within, firstListed<<(2*round), q.trySolution)
	})
	if settled || err != nil || q.result.Missing != nil {
		return settled, err
	}
	q.answer.use(Sampling)
	return q.inTime(ctx, round, func(ctx context.Context) (bool, error) {
		return false, q.trySamples(ctx, within, firstSamples<<round, q.trySolution)
	})
}

// inTime gives some work the time of a round. If that runs out, or the problem
// is too large for the native route, the answer is false and there is no error.
func (p *prover) inTime(ctx context.Context, round int, work func(context.Context) (bool, error)) (bool, error) {
	if p.grid.size <= smallSize {
		return work(ctx)
	}
	limited, cancel := context.WithTimeout(ctx, firstWait<<round)
	defer cancel()
	done, err := work(limited)
	if errors.Is(err, errors.ErrUnsupported) || err != nil && limited.Err() != nil {
		return false, ctx.Err()
	}
	return done, err
}

// tryFirst reports whether a region has no solution. If it has one, that is tried on the formula.
func (q *missingClaim) tryFirst(ctx context.Context, within board.Problem, r *region) (empty bool, err error) {
	for s, err := range (run.Task{Problem: within, Goal: run.First}).Boards(ctx, q.job.Reference) {
		if err != nil {
			return false, err
		}
		if q.problem.Unique() {
			s = q.problem.Canonical(s)
		}
		err = q.trySolution(ctx, s)
		r.inhabited = err == nil
		return false, err
	}
	return true, nil
}

// A trial asks the formula about one solution, and sets the result's Missing if it shows a fault.
type trial func(context.Context, board.Solution) error

func (p *prover) trySolution(ctx context.Context, s board.Solution) error {
	loss, err := Probe{p}.Loss(ctx, s)
	if err == nil {
		p.result.Missing = loss
	}
	return err
}

// tryEach tries those solutions of a narrower problem that solve the prover's.
// It reports whether it came to their end without a fault, within so many boards.
func (p *prover) tryEach(ctx context.Context, within board.Problem, most int, try trial) (bool, error) {
	for s, err := range (run.Task{Problem: within, Goal: run.All}).Boards(ctx, p.job.Reference) {
		if err == nil && p.problem.Check(s) == nil {
			err = try(ctx, s)
		}
		most--
		if err != nil || p.result.Missing != nil || most < 0 {
			return false, err
		}
	}
	return true, nil
}

// trySamples tries random solutions of a narrower problem. That can find a fault, and proves nothing.
func (p *prover) trySamples(ctx context.Context, within board.Problem, count int, try trial) error {
	queens := within.Constraints().Queens
	for ; count > 0 && p.result.Missing == nil && ctx.Err() == nil; count-- {
		s := p.sample(queens, func(s board.Square) bool { return !within.Forbids(s) })
		if s == nil {
			continue
		}
		if err := try(ctx, s); err != nil {
			return err
		}
	}
	return ctx.Err()
}
