package run

import (
	"errors"
	"iter"
	"slices"

	"queens.test/queens.git/board"
)

var errStopped = errors.New("the caller has seen enough")

// Sequence turns work that hands its items to a function into a sequence,
// which ends in the work's error if it has one.
func Sequence[T any](work func(each func(T) error) error) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		stopped := false
		err := work(func(item T) error {
			stopped = stopped || !yield(item, nil)
			if stopped {
				return errStopped
			}
			return nil
		})
		if err != nil && !stopped {
			yield(*new(T), err)
		}
	}
}

// Limit ends a listing after count boards.
func Limit(boards iter.Seq2[board.Solution, error], count int64) iter.Seq2[board.Solution, error] {
	return func(yield func(board.Solution, error) bool) {
		left := count
		for s, err := range boards {
			left--
			if !yield(s, err) || left == 0 {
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
			batch = append(batch, s)
			if len(batch) == sortedBatch && !flush() {
				return
			}
		}
		flush()
	}
}
