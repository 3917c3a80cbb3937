package native_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/native"
)

func count(t testing.TB, e native.Engine, p board.Problem) int64 {
	t.Helper()
	found, err := e.Count(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	return found.Int64()
}

// holdToNaive checks each method and each kernel on p, with and without
// Unique. It returns the number of all solutions.
func holdToNaive(t *testing.T, p board.Problem) int {
	t.Helper()
	all := testkit.Collect(t, native.Naive{}.Solutions(t.Context(), p))
	canonical := slices.DeleteFunc(slices.Clone(all), func(s board.Solution) bool { return !slices.Equal(s, p.Canonical(s)) })
	for unique, want := range map[bool][]board.Solution{false: all, true: canonical} {
		p := p.WithUnique(unique)
		name := fmt.Sprintf("size %d, %+v", p.Size(), p.Constraints())
		for i, kernel := range native.Kernels() {
			e := native.Engine{Kernel: kernel, Threads: 1 + 2*i}
			if got := testkit.Collect(t, e.Solutions(t.Context(), p)); !slices.EqualFunc(got, want, slices.Equal) {
				testkit.SameBoards(t, p, got, want)
				t.Fatalf("%s: %s lists out of order", name, kernel)
			}
			if got := count(t, e, p); got != int64(len(want)) {
				t.Fatalf("%s: %s counts %d, want %d", name, kernel, got, len(want))
			}
		}
		s, err := native.Engine{}.First(t.Context(), p)
		if _, among := slices.BinarySearchFunc(want, s, slices.Compare); err != nil || !among && (s != nil || len(want) > 0) {
			t.Fatalf("%s: First gives %v, %v", name, s, err)
		}
	}
	return len(all)
}

func TestSmallBoardsAgreeWithNaive(t *testing.T) {
	for n := 1; n <= 10; n++ {
		holdToNaive(t, testkit.Empty(t, n))
	}
	for _, p := range testkit.RandomProblems(t, 1, 150, 10) {
		holdToNaive(t, p)
	}
}

// completion returns a solvable problem of size n with open rows to fill, and
// so many blocked squares that the naive search can finish.
func completion(t *testing.T, rng *rand.Rand, n, open int) board.Problem {
	t.Helper()
	seed := board.Constraints{Queens: []board.Square{{Row: rng.IntN(n), Col: rng.IntN(n)}}}
	planted, err := native.Engine{}.First(t.Context(), testkit.Problem(t, n, seed))
	if planted == nil {
		t.Fatal("no solution to plant:", err)
	}
	var c board.Constraints
	for i, row := range rng.Perm(n) {
		if i >= open {
			c.Queens = append(c.Queens, board.Square{Row: row, Col: planted[row]})
			continue
		}
		for col := range n {
			if col != planted[row] && rng.IntN(n*open) < (open-11)*max(3*n/2, 5*(40-n)) {
				c.Blocked = append(c.Blocked, board.Square{Row: row, Col: col})
			}
		}
	}
	return testkit.Problem(t, n, c)
}

func TestLargeBoardsAgreeWithNaive(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 0))
	for _, n := range []int{17, 31, 32, 33, 65} {
		for open := 11; open <= 17; open++ {
			if holdToNaive(t, completion(t, rng, n, open)) == 0 {
				t.Errorf("size %d, %d open rows: the planted solution is lost", n, open)
			}
		}
	}
}

// Sizes 12 and 13 have boards that a quarter turn leaves unchanged.
func TestUniqueCountsOfSymmetricBoards(t *testing.T) {
	for n := 12; n <= 13; n++ {
		for _, symmetry := range board.Symmetries() {
			var c board.Constraints
			for s := (board.Square{Row: 0, Col: 1}); !slices.Contains(c.Blocked, s); s = symmetry.Square(n, s) {
				c.Blocked = append(c.Blocked, s)
			}
			c.Unique = true
			p := testkit.Problem(t, n, c)
			want := len(testkit.Collect(t, native.Engine{}.Solutions(t.Context(), p)))
			if got := count(t, native.Engine{}, p); got != int64(want) {
				t.Errorf("size %d, %+v: counts %d, but lists %d", n, c, got, want)
			}
		}
	}
}

func TestLargeHalfTurnBoardsAgreeWithNaive(t *testing.T) {
	for _, n := range []int{34, 36, 70} { // sizes whose construction a half turn leaves unchanged
		s, _ := native.Engine{}.First(t.Context(), testkit.Empty(t, n))
		p := testkit.Problem(t, n, board.Constraints{Queens: s.Queens()[5 : n-5]})
		if !slices.Contains(p.Symmetries(), board.HalfTurn) {
			t.Fatalf("size %d: the problem has no symmetry", n)
		}
		holdToNaive(t, p)
	}
}

func TestNaiveHonoursUnique(t *testing.T) {
	_, want := testkit.Published(t, 8)
	if got := testkit.Collect(t, native.Naive{}.Solutions(t.Context(), testkit.Empty(t, 8).WithUnique(true))); int64(len(got)) != want {
		t.Errorf("got %d boards, want %d", len(got), want)
	}
}

func TestPublishedCounts(t *testing.T) {
	for i, kernel := range native.Kernels() {
		largest := 14
		if i == 0 && kernel != native.Portable {
			largest = 17
		}
		for n := 1; n <= largest; n++ {
			all, unique := testkit.Published(t, n)
			e, p := native.Engine{Kernel: kernel}, testkit.Empty(t, n)
			if gotAll, gotUnique := count(t, e, p), count(t, e, p.WithUnique(true)); gotAll != all || gotUnique != unique {
				t.Errorf("%s, size %d: got %d and %d unique, want %d and %d", kernel, n, gotAll, gotUnique, all, unique)
			}
		}
	}
}

// Size 13 has enough solutions to be sorted in many parts.
func TestSolutionsAreValidOrderedAndComplete(t *testing.T) {
	p := testkit.Empty(t, 13)
	all := testkit.Collect(t, native.Engine{}.Solutions(t.Context(), p))
	for i, s := range all {
		if err := p.Check(s); err != nil || i > 0 && slices.Compare(all[i-1], s) >= 0 {
			t.Fatalf("solution %d, %v, is invalid or out of order: %v", i, s, err)
		}
	}
	if want, _ := testkit.Published(t, 13); int64(len(all)) != want {
		t.Errorf("got %d solutions, want %d", len(all), want)
	}
}

func TestFirstSolutionsOfALargerBoard(t *testing.T) {
	p := testkit.Empty(t, 19)
	next, stop := iter.Pull2(native.Engine{}.Solutions(t.Context(), p))
	defer stop()
	seen := 0
	for want := range (native.Naive{}).Solutions(t.Context(), p) {
		got, err, _ := next()
		if !slices.Equal(got, want) {
			t.Fatalf("solution %d: got %v, %v, want %v", seen, got, err, want)
		}
		clear(got) // the slice is the caller's to spoil
		seen++
		if seen == 100 {
			break
		}
	}
}

func TestConstruction(t *testing.T) {
	sizes := []int{1_000_000, 1_000_004, 1_000_005}
	for n := 1; n <= 600; n++ {
		sizes = append(sizes, n)
	}
	for _, n := range sizes {
		p := testkit.Empty(t, n).WithUnique(n%5 == 0)
		s, err := native.Engine{}.First(t.Context(), p)
		if solvable := n != 2 && n != 3; err != nil || (s != nil) != solvable || solvable && p.Check(s) != nil {
			t.Fatalf("size %d: got %.20v, %v", n, s, err)
		}
	}
}

func lastError(solutions iter.Seq2[board.Solution, error]) (last error) {
	for _, last = range solutions {
	}
	return last
}

// exhaustive returns a call of each search that visits all solutions.
func exhaustive(e native.Engine, p board.Problem) map[string]func(context.Context) error {
	return map[string]func(context.Context) error{
		"Solutions": func(ctx context.Context) error { return lastError(e.Solutions(ctx, p)) },
		"Naive":     func(ctx context.Context) error { return lastError(native.Naive{}.Solutions(ctx, p)) },
		"Count": func(ctx context.Context) error {
			_, err := e.Count(ctx, p)
			return err
		},
	}
}

func TestCancellation(t *testing.T) {
	// Sixty queens share fewer falling diagonals, which no backtracker notices in time.
	band := func(n, diagonals int) board.Problem {
		var c board.Constraints
		for index := range 2*n - 1 {
			if max(index-(n-1), n-1-index) > diagonals/2 {
				c.Excluded = append(c.Excluded, board.Diagonal{Direction: board.Falling, Index: index})
			}
		}
		return testkit.Problem(t, n, c)
	}
	hopeless := band(60, 51)
	calls := make(map[string]func(context.Context) error)
	for i, p := range []board.Problem{hopeless, band(120, 101)} {
		calls[fmt.Sprint("First", i)] = func(ctx context.Context) error {
			_, err := native.Engine{}.First(ctx, p)
			return err
		}
	}
	for i, p := range []board.Problem{testkit.Empty(t, 25), testkit.Empty(t, 28).WithUnique(true), hopeless} {
		for name, call := range exhaustive(native.Engine{}, p) {
			calls[fmt.Sprint(name, i)] = call
		}
	}
	for name, call := range calls {
		ctx, cancel := context.WithTimeout(t.Context(), 60*time.Millisecond)
		result := make(chan error, 1)
		go func() { result <- call(ctx) }()
		select {
		case err := <-result:
			if !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("%s: got %v", name, err)
			}
		case <-time.After(30 * time.Second):
			t.Errorf("%s ignores its context", name)
		}
		cancel()
	}
}

func TestRefusals(t *testing.T) {
	oneQueen := board.Constraints{Queens: []board.Square{{Row: 1, Col: 1}}}
	refused := func(name string, err error, reason string) {
		t.Helper()
		if !errors.Is(err, errors.ErrUnsupported) || !strings.Contains(err.Error(), reason) || strings.Contains(err.Error(), "unsupported") {
			t.Errorf("%s: got %v, want a refusal that names %s", name, err, reason)
		}
	}
	for reason, p := range map[string]board.Problem{"32": testkit.Empty(t, 33), "at most": testkit.Problem(t, 1_000_000, oneQueen)} {
		for name, call := range exhaustive(native.Engine{}, p) {
			refused(name, call(t.Context()), reason)
		}
	}
	e, p := native.Engine{Kernel: "abacus"}, testkit.Empty(t, 8)
	_, err := e.First(t.Context(), p)
	refused("First", err, "portable")
	_, err = e.Count(t.Context(), p)
	refused("Count", err, "portable")
	refused("Solutions", lastError(e.Solutions(t.Context(), p)), "portable")
	_, err = native.Boards(16)
	refused("Boards", err, "memory")
	if _, err := (native.Engine{Threads: -1}).Count(t.Context(), p); err == nil {
		t.Error("a negative number of threads is accepted")
	}
}

func TestProgressRisesToItsTotal(t *testing.T) {
	var steps []int64
	var total int64
	ctx := run.WithProgress(t.Context(), func(done, all int64) { steps, total = append(steps, done), all })
	if _, err := (native.Engine{Threads: 2}).Count(ctx, testkit.Empty(t, 12)); err != nil {
		t.Fatal(err)
	}
	if total < 64 || !slices.IsSorted(steps) || steps[len(steps)-1] != total {
		t.Errorf("got steps %v of %d", steps, total)
	}
}

func TestBoards(t *testing.T) {
	if boards, err := native.Boards(3); err != nil || boards == nil || len(boards) != 0 {
		t.Errorf("size 3: got %#v, %v", boards, err)
	}
	if _, err := native.Boards(0); err == nil {
		t.Error("size 0 is accepted")
	}
	boards, err := native.Boards(8)
	want := testkit.Collect(t, native.Naive{}.Solutions(t.Context(), testkit.Empty(t, 8)))
	if err != nil || !slices.EqualFunc(boards, want, func(rows []string, s board.Solution) bool { return slices.Equal(rows, s.Rows()) }) {
		t.Errorf("size 8: got %v, %v", boards, err)
	}
}

func BenchmarkCount(b *testing.B) {
	for _, kernel := range native.Kernels() {
		b.Run(string(kernel), func(b *testing.B) {
			for p := testkit.Empty(b, 16); b.Loop(); {
				count(b, native.Engine{Threads: 1, Kernel: kernel}, p)
			}
		})
	}
}

func BenchmarkSolutions(b *testing.B) {
	for p := testkit.Empty(b, 14); b.Loop(); {
		if err := lastError(native.Engine{}.Solutions(b.Context(), p)); err != nil {
			b.Fatal(err)
		}
	}
}
