package backtrack

import (
	"context"
	"errors"
	"math/big"
	"slices"
	"testing"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/dev/testkit"
)

func mustPlan(t *testing.T, p board.Problem) *Plan {
	t.Helper()
	plan, err := NewPlan(p)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

// values counts a plan in round-robin shards, and returns the value of each piece.
func values(t *testing.T, plan *Plan, shards int, opts Options) []int64 {
	t.Helper()
	values := slices.Repeat([]int64{-1}, plan.Pieces())
	for shard := range shards {
		var pieces []int
		for piece := shard; piece < plan.Pieces(); piece += shards {
			pieces = append(pieces, piece)
		}
		err := plan.Count(t.Context(), pieces, opts, func(piece int, value *big.Int) error {
			if piece%shards != shard || values[piece] >= 0 {
				t.Errorf("shard %d reports piece %d out of turn", shard, piece)
			}
			values[piece] = value.Int64()
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if piece := slices.Index(values, -1); piece >= 0 {
		t.Fatalf("piece %d was never reported", piece)
	}
	return values
}

var corner = board.Constraints{Blocked: []board.Square{{Row: 0, Col: 0}}}

func TestPiecesDoNotDependOnHowTheyRun(t *testing.T) {
	problems := append(testkit.RandomProblems(t, 2, 20, 12), testkit.Empty(t, 3), testkit.Empty(t, 12).WithUnique(true))
	for _, p := range problems {
		want := values(t, mustPlan(t, p), 1, Options{Threads: 1})
		for i, kernel := range Kernels() {
			if got := values(t, mustPlan(t, p), 3+i, Options{Threads: 2 + i, Kernel: kernel}); !slices.Equal(got, want) {
				t.Fatalf("size %d, %+v, %s: got %v, want %v", p.Size(), p.Constraints(), kernel, got, want)
			}
		}
	}
}

// A fingerprint that changes makes stored pieces useless, so it should change
// only on purpose.
func TestPinnedFingerprints(t *testing.T) {
	for want, p := range map[string]board.Problem{
		"d5db959804f493caba8c5dbbe907aa9b1891b8795269e9ef8ff976c84dcfdb47": testkit.Empty(t, 20),
		"5f435c355d9bc3ea1531c95ba87156dd2e4f1fa039e82c7a50c8895e0c94069f": testkit.Empty(t, 13).WithUnique(true),
		"687103e320a04eed1ffaf2992fd22ef717676fddcde47af6c20a470c5c3146f3": testkit.Problem(t, 14, corner),
	} {
		if got := mustPlan(t, p).Fingerprint(); got != want {
			t.Errorf("size %d: got %s, want %s", p.Size(), got, want)
		}
	}
}

func TestFingerprintsTellProblemsApart(t *testing.T) {
	seen := make(map[string]bool)
	for _, c := range []board.Constraints{
		{}, {Unique: true}, corner, {Queens: corner.Blocked}, {Blocked: []board.Square{{Row: 0, Col: 1}}},
		{Excluded: []board.Diagonal{{Direction: board.Rising}}}, {Excluded: []board.Diagonal{{Direction: board.Falling}}},
	} {
		for n := 7; n <= 8; n++ {
			fingerprint := mustPlan(t, testkit.Problem(t, n, c)).Fingerprint()
			if seen[fingerprint] {
				t.Errorf("size %d, %+v repeats a fingerprint", n, c)
			}
			seen[fingerprint] = true
		}
	}
}

func TestNumberOfPieces(t *testing.T) {
	for n, want := range map[int]int{1: 1, 2: 1, 12: 64, 16: 256, 18: 256, 20: 4000, 25: 4000} {
		if got := mustPlan(t, testkit.Empty(t, n)).Pieces(); got != want {
			t.Errorf("size %d: got %d pieces, want %d", n, got, want)
		}
	}
	if got := mustPlan(t, testkit.Problem(t, 22, corner)).Pieces(); got != 4000 {
		t.Errorf("a constrained board has %d pieces, want 4000", got)
	}
}

func TestCountRefusesBadPieces(t *testing.T) {
	plan := mustPlan(t, testkit.Empty(t, 8))
	for _, pieces := range [][]int{{-1}, {plan.Pieces()}, {1, 1}} {
		if plan.Count(t.Context(), pieces, Options{}, func(int, *big.Int) error { return nil }) == nil {
			t.Errorf("pieces %v were accepted", pieces)
		}
	}
}

func TestErrorFromDoneEndsTheCount(t *testing.T) {
	full, calls := errors.New("the disk is full"), 0
	err := mustPlan(t, testkit.Empty(t, 12)).Count(t.Context(), []int{0, 1, 2, 3}, Options{Threads: 4}, func(int, *big.Int) error {
		calls++
		return full
	})
	if err != full || calls != 1 {
		t.Errorf("got %v after %d calls", err, calls)
	}
}

func TestCancelledCountReportsOnlyWholePieces(t *testing.T) {
	plan := mustPlan(t, testkit.Empty(t, 14))
	want := values(t, plan, 1, Options{})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := plan.Count(ctx, []int{0, 1, 2, 3, 4, 5, 6, 7}, Options{Threads: 3}, func(piece int, value *big.Int) error {
		cancel()
		if value.Int64() != want[piece] {
			t.Errorf("piece %d: got %v, want %d", piece, value, want[piece])
		}
		return nil
	})
	if err != nil && !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestTotalRefusesImpossibleSums(t *testing.T) {
	for _, sum := range []*big.Int{nil, big.NewInt(-8), big.NewInt(95)} {
		if total, err := Total(testkit.Empty(t, 8).WithUnique(true), sum); err == nil {
			t.Errorf("the sum %v gave %v", sum, total)
		}
	}
}

func TestBurnsideTermsArePublished(t *testing.T) {
	for _, row := range testkit.Table(t, testkit.Sample("counts.tsv"))[1:20] {
		n, half, quarter := testkit.Atoi(t, row[0]), testkit.Atoi(t, row[3]), testkit.Atoi(t, row[4])
		got, err := burnsideTerms(t.Context(), testkit.Empty(t, n), nil)
		if want := int64(half + 2*quarter); err != nil || got.Int64() != want {
			t.Errorf("size %d: got %v, %v, want %d", n, got, err, want)
		}
	}
}
