package generate

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/problems/boardfile"
)

var kinds = []boardfile.Kind{boardfile.Completion, boardfile.Blocked, boardfile.Diagonals}

func problem(t *testing.T, kind boardfile.Kind, n, count int, seed uint64) board.Problem {
	t.Helper()
	c, err := New(kind, n, count, seed)
	if err != nil {
		t.Fatal(err)
	}
	return testkit.Problem(t, n, c)
}

func TestSeedsKeepTheirMeaning(t *testing.T) {
	want := []string{
		"{[(3,3) (4,1) (1,0)] [] [] false}",
		"{[] [(5,3) (0,0) (7,7)] [] false}",
		"{[] [] [rising diagonal 11 rising diagonal 0 rising diagonal 12] false}",
	}
	for i, kind := range kinds {
		if c, err := New(kind, 8, 3, 1); fmt.Sprint(c) != want[i] || err != nil {
			t.Errorf("%s: got %q, %v", kind, fmt.Sprint(c), err)
		}
	}
}

func TestConstraintsAreDistinctAndPeaceful(t *testing.T) {
	for _, kind := range kinds {
		for _, n := range []int{1, 2, 3, 4, 6, 12, board.MaxSize} {
			most, _, _ := capacity(kind, int64(n))
			for count := range int(min(most, 150)) + 1 {
				p := problem(t, kind, n, count, uint64(count))
				c := p.Constraints()
				if got := len(c.Queens) + len(c.Blocked) + len(c.Excluded); got != count || p.Conflict() != nil {
					t.Fatalf("%s %d, count %d: got %v, %v", kind, n, count, c, p.Conflict())
				}
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		kind     boardfile.Kind
		n, count int
		want     string
	}{
		{"rooks", 8, 1, "unknown kind"},
		{boardfile.Blocked, 0, 0, "board size 0"},
		{boardfile.Blocked, 8, -1, "from 0 to 64"},
		{boardfile.Blocked, 9000, maxCount + 1, "limit"},
		{boardfile.Diagonals, 8, 31, "from 0 to 30"},
		{boardfile.Completion, 3, 3, "from 0 to 2"},
		{boardfile.Completion, 2000, 2000, "smaller count"},
	} {
		if _, err := New(c.kind, c.n, c.count, 1); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

// solvable extends placed row by row, within the given queens.
func solvable(p board.Problem, given, placed []board.Square) bool {
	row := len(placed)
	for col := 0; col < p.Size() && row < p.Size(); col++ {
		s := board.Square{Row: row, Col: col}
		attacks := func(q board.Square) bool {
			return q != s && (q.Row == row || q.Col == col || q.Row-q.Col == row-col || q.Row+q.Col == row+col)
		}
		if !slices.ContainsFunc(placed, attacks) && !slices.ContainsFunc(given, attacks) && !p.Forbids(s) && solvable(p, given, append(placed, s)) {
			return true
		}
	}
	return row == p.Size()
}

func TestThresholdSplitsTheInstances(t *testing.T) {
	for _, kind := range kinds {
		for n := 4; n <= 11; n++ {
			satisfiable := 0
			for seed := range uint64(100) {
				if p := problem(t, kind, n, Threshold(kind, n), seed); solvable(p, p.Constraints().Queens, nil) {
					satisfiable++
				}
			}
			if satisfiable < 25 || satisfiable > 80 {
				t.Errorf("%s %d: %d of 100 are satisfiable at the count %d", kind, n, satisfiable, Threshold(kind, n))
			}
		}
	}
}

func TestPigeonholesBlockWholeColumns(t *testing.T) {
	for _, n := range []int{1, 4, 9, 200} {
		for _, count := range []int{Pigeonhole.Count(n), n} {
			c, err := Pigeonhole.New(n, count, uint64(n))
			columns := make(map[int]bool)
			for _, s := range c.Blocked {
				columns[s.Col] = true
			}
			if distinct := testkit.Problem(t, n, c).Constraints().Blocked; err != nil || len(columns) != count || len(distinct) != count*n {
				t.Errorf("size %d, count %d: got %d squares in %d columns, %v", n, count, len(distinct), len(columns), err)
			}
		}
	}
	for _, bad := range [][2]int{{8, 0}, {8, 9}, {0, 1}, {maxCount + 1, 1}} {
		if _, err := Pigeonhole.New(bad[0], bad[1], 1); err == nil {
			t.Errorf("size %d, count %d: no error", bad[0], bad[1])
		}
	}
}
