package native_test

import (
	"bytes"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"queens.test/queens.git/board"
	"queens.test/queens.git/board/boardfile"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/native"
)

// blocked returns a board on which two random sets of rooks stay open, so that
// it has a matching, and so many other squares that a row has about perRow.
func blocked(t testing.TB, rng *rand.Rand, n int, perRow float64) board.Problem {
	t.Helper()
	var c board.Constraints
	a, b := rng.Perm(n), rng.Perm(n)
	for row := range n {
		for col := range n {
			if col != a[row] && col != b[row] && rng.Float64()*float64(n-2) > perRow-2 {
				c.Blocked = append(c.Blocked, board.Square{Row: row, Col: col})
			}
		}
	}
	return testkit.Problem(t, n, c)
}

func TestHardBoardsAgreeWithNaive(t *testing.T) {
	rng, solvable := rand.New(rand.NewPCG(4, 0)), 0
	const boards = 20
	for i := range boards {
		if holdToNaive(t, blocked(t, rng, 17+i%3, 5.4)) > 0 {
			solvable++
		}
	}
	if solvable < 3 || solvable > boards-3 {
		t.Errorf("%d of %d boards have a solution: both answers need testing", solvable, boards)
	}
}

// These boards take several rounds of the search, and are beyond the naive one.
func TestThreadsChangeNothing(t *testing.T) {
	rng, solvable := rand.New(rand.NewPCG(5, 0)), 0
	const boards = 10
	for range boards {
		p := blocked(t, rng, 38, 6.6)
		first, err := native.Engine{Threads: 1}.First(t.Context(), p)
		all := testkit.Collect(t, native.Engine{Threads: 1}.Solutions(t.Context(), p))
		if _, among := slices.BinarySearchFunc(all, first, slices.Compare); err != nil || among != (len(all) > 0) {
			t.Fatalf("First gives %v, %v, of %d solutions", first, err, len(all))
		}
		if first != nil {
			solvable++
		}
		for i, kernel := range native.Kernels() {
			e := native.Engine{Threads: 2 + 5*i, Kernel: kernel}
			again, err := e.First(t.Context(), p)
			listed := testkit.Collect(t, e.Solutions(t.Context(), p))
			if err != nil || !slices.Equal(again, first) || !slices.EqualFunc(listed, all, slices.Equal) || count(t, e, p) != int64(len(all)) {
				t.Fatalf("%+v differs from one thread on %+v: %v", e, p.Constraints(), err)
			}
		}
	}
	if solvable < 2 || solvable > boards-2 {
		t.Errorf("%d of %d boards have a solution: both answers need testing", solvable, boards)
	}
}

func TestCorpusOfHardBoards(t *testing.T) {
	for _, row := range testkit.Table(t, testkit.Corpus(t, "hard", "answers.tsv")) {
		text, err := os.ReadFile(testkit.Corpus(t, "hard", row[0]))
		if err != nil {
			t.Fatal(err)
		}
		p, err := boardfile.Read(row[0], bytes.NewReader(text))
		if err != nil {
			t.Fatal(err)
		}
		s, err := native.Engine{Threads: 1}.First(t.Context(), p)
		again, _ := native.Engine{Threads: 4}.First(t.Context(), p)
		if err != nil || (s != nil) != (row[1] == "SAT") || !slices.Equal(s, again) {
			t.Errorf("%s is %s: got %v, %v, and then %v", row[0], row[1], s, err, again)
		}
	}
}

func TestBoardsWithoutAMatchingTakeNoSearch(t *testing.T) {
	block := func(n, rows, cols int) board.Problem {
		var c board.Constraints
		for row := range rows {
			for col := range cols {
				c.Blocked = append(c.Blocked, board.Square{Row: (row + n/3) % n, Col: (col + n/2) % n})
			}
		}
		return testkit.Problem(t, n, c)
	}
	for _, n := range []int{30, 1000, 20_000} {
		for _, p := range []board.Problem{block(n, n, 1), block(n, 1, n), block(n, n-2, 3), block(n, 2, n-1).WithUnique(true)} {
			e := native.Engine{}
			if s, err := e.First(t.Context(), p); s != nil || err != nil {
				t.Errorf("size %d: First gives %.20v, %v", n, s, err)
			}
			if listed, counted := len(testkit.Collect(t, e.Solutions(t.Context(), p))), count(t, e, p); listed != 0 || counted != 0 {
				t.Errorf("size %d: lists %d and counts %d", n, listed, counted)
			}
		}
	}
}

func TestFirstCompletesLargeBoards(t *testing.T) {
	for _, n := range []int{50, 100, 316, 1000} {
		whole, _ := native.Engine{}.First(t.Context(), testkit.Empty(t, n))
		for _, c := range []board.Constraints{
			{Queens: []board.Square{{Row: 0, Col: 0}, {Row: 5, Col: 7}, {Row: 49, Col: 9}}},
			{Blocked: whole.Queens()},
			{Queens: whole.Queens()[2:]},
			{Queens: whole.Queens()[:n/10], Excluded: []board.Diagonal{{Direction: board.Falling, Index: 0}}},
		} {
			p := testkit.Problem(t, n, c)
			s, err := native.Engine{}.First(t.Context(), p)
			again, _ := native.Engine{Threads: 3}.First(t.Context(), p)
			if err != nil || p.Check(s) != nil || !slices.Equal(s, again) {
				t.Errorf("size %d: got %v, %v, and then %v", n, s, err, again)
			}
		}
	}
}

func BenchmarkHardBoards(b *testing.B) {
	rng := rand.New(rand.NewPCG(6, 0))
	var problems []board.Problem
	for range 8 {
		problems = append(problems, blocked(b, rng, 46, 6.8))
	}
	for b.Loop() {
		for _, p := range problems {
			if _, err := (native.Engine{Threads: 1}).First(b.Context(), p); err != nil {
				b.Fatal(err)
			}
		}
	}
}

func BenchmarkTwoGivenQueens(b *testing.B) {
	p := testkit.Problem(b, 316, board.Constraints{Queens: []board.Square{{Row: 0, Col: 0}, {Row: 5, Col: 7}}})
	for b.Loop() {
		if s, err := (native.Engine{}).First(b.Context(), p); s == nil {
			b.Fatal(err)
		}
	}
}
