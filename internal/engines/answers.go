package engines

import (
	"context"
	"iter"
	"math/big"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/outcome"
	"queens.test/queens.git/internal/published"
)

// All lists the solutions of p, each checked against the rules.
func All(ctx context.Context, e compare.Engine, p board.Problem) iter.Seq2[board.Solution, error] {
	return func(yield func(board.Solution, error) bool) {
		for s, err := range e.Solutions(ctx, p) {
			if err == nil {
				err = check(p, s)
			}
			if !yield(s, err) || err != nil {
				return
			}
		}
	}
}

// One lists one checked solution, or none, by the engine's fast path if it has one.
func One(ctx context.Context, e compare.Engine, p board.Problem) iter.Seq2[board.Solution, error] {
	finder, ok := e.(compare.Finder)
	if !ok {
		return Limit(All(ctx, e, p), 1)
	}
	return func(yield func(board.Solution, error) bool) {
		switch s, err := finder.First(ctx, p); {
		case err != nil:
			yield(nil, err)
		case s != nil:
			yield(s, check(p, s))
		}
	}
}

// Count counts the solutions of p, by the engine's fast path if it has one.
// A count that is not the published one is a wrong answer.
func Count(ctx context.Context, e compare.Engine, p board.Problem) (*big.Int, error) {
	total, err := count(ctx, e, p)
	if err != nil {
		return nil, err
	}
	return total, published.CheckCount(p.WithUnique(p.Unique() || BreaksSymmetry(e)), total)
}

// BreaksSymmetry reports whether e keeps one board of each class, whatever the problem says.
func BreaksSymmetry(e compare.Engine) bool {
	breaker, ok := e.(compare.SymmetryBreaker)
	return ok && breaker.Unique()
}

func count(ctx context.Context, e compare.Engine, p board.Problem) (*big.Int, error) {
	if counter, ok := e.(compare.Counter); ok {
		return counter.Count(ctx, p)
	}
	var count int64
	for _, err := range All(ctx, e, p) {
		if err != nil {
			return nil, err
		}
		count++
	}
	return big.NewInt(count), nil
}

func check(p board.Problem, s board.Solution) error {
	if err := p.Check(s); err != nil {
		invalid := outcome.InvalidBoard(s.Queens(), err)
		invalid.Cause = "the engine returned an invalid board: " + invalid.Cause
		return invalid
	}
	return nil
}

// Limit ends a listing after count boards.
func Limit(boards iter.Seq2[board.Solution, error], count int64) iter.Seq2[board.Solution, error] {
	return func(yield func(board.Solution, error) bool) {
		left := count
		for s, err := range boards {
			if left--; !yield(s, err) || left == 0 {
				return
			}
		}
	}
}

// sortedBatch bounds the memory and the wait that sorting costs.
const sortedBatch = 100_000

// Sorted puts a solver's listing in lexicographic order, 100,000 boards at a time.
func Sorted(boards iter.Seq2[board.Solution, error]) iter.Seq2[board.Solution, error] {
	return func(yield func(board.Solution, error) bool) {
		var batch []board.Solution
		flush := func() bool {
			slices.SortFunc(batch, slices.Compare)
			stopped := slices.ContainsFunc(batch, func(s board.Solution) bool { return !yield(s, nil) })
			batch = batch[:0]
			return !stopped
		}
		for s, err := range boards {
			if err != nil {
				_ = flush() && yield(nil, err)
				return
			}
			if batch = append(batch, s); len(batch) == sortedBatch && !flush() {
				return
			}
		}
		flush()
	}
}
