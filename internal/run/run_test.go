package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"queens.test/queens.git/board"
)

func TestABoardSetAgreesWithAMap(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, size := range []int{1, 5, 8, 300} {
		var set BoardSet
		numbers := make(map[string]int)
		for range 3000 {
			b := board.Solution(rng.Perm(size))
			number, known := numbers[b.String()]
			if !known {
				number, numbers[b.String()] = len(numbers), len(numbers)
			}
			if set.Has(b) != known || set.Add(b) == known || set.Number(b) != number || !slices.Equal(set.Board(number), b) {
				t.Fatalf("size %d: board %d is %v, and the set has it as %d", size, number, b, set.Number(b))
			}
		}
		if set.Len() != len(numbers) || set.Exceeds(1<<30) || !set.Exceeds(int64(len(numbers))) {
			t.Errorf("size %d: %d boards, want %d", size, set.Len(), len(numbers))
		}
	}
}

func TestEveryErrorHasAVerdict(t *testing.T) {
	for err, want := range map[error]Verdict{
		errors.New("anything"):                             Crashed,
		fmt.Errorf("late: %w", context.DeadlineExceeded):   Timeout,
		fmt.Errorf("no: %w", errors.ErrUnsupported):        Unsupported,
		fmt.Errorf("bad: %w", new(board.Violation)):        Wrong,
		fmt.Errorf("wrapped: %w", Errorf(Setup, "a typo")): Setup,
		Guard(func() error { panic("planted") }):           Crashed,
	} {
		if got := Of(err); got.Verdict != want || got.Cause != err.Error() {
			t.Errorf("%v: got %+v, want %s", err, got, want)
		}
	}
}

func TestWorkThatEndsAfterItsTimeIsNoAnswer(t *testing.T) {
	for result, want := range map[error]Verdict{nil: Timeout, errors.New("killed"): Timeout, Errorf(Wrong, "a false board"): Wrong} {
		ctx, cancel := context.WithCancelCause(t.Context())
		_, err := Await(ctx, time.Hour, func() (int, error) {
			cancel(context.DeadlineExceeded)
			return 92, result
		})
		if err == nil || Of(err).Verdict != want {
			t.Errorf("work that ends with %v: got %v, want %s", result, err, want)
		}
	}
}

func TestASequenceEndsInItsError(t *testing.T) {
	failure := errors.New("planted")
	boards := Sequence(func(each func(board.Solution) error) error {
		return cmp.Or(each(board.Solution{2}), each(board.Solution{1}), failure)
	})
	for want, listing := range map[string]iter.Seq2[board.Solution, error]{
		"2;1;planted;": boards, "1;2;planted;": Sorted(boards), "2;": Limit(boards, 1),
	} {
		got := ""
		for s, err := range listing {
			if err != nil {
				got += err.Error()
			}
			got += s.String() + ";"
		}
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
