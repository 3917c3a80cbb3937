package board_test

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/dev/testkit"
)

type (
	Constraints = board.Constraints
	Solution    = board.Solution
	Square      = board.Square
)

func at(coordinates ...int) (squares []Square) {
	for pair := range slices.Chunk(coordinates, 2) {
		squares = append(squares, Square{Row: pair[0], Col: pair[1]})
	}
	return squares
}

func diagonal(d board.Direction, index int) []board.Diagonal {
	return []board.Diagonal{{Direction: d, Index: index}}
}

func broken(rule board.Rule, squares []Square) *board.Violation {
	return &board.Violation{Rule: rule, Squares: squares}
}

func TestCheckNamesTheRuleAndTheSquares(t *testing.T) {
	for _, c := range []struct {
		constraints Constraints
		board       Solution
		want        *board.Violation
	}{
		{Constraints{}, Solution{1, 3, 0, 2}, nil},
		{Constraints{}, Solution{1, 3, 0}, broken(board.WrongSize, nil)},
		{Constraints{}, Solution{1, 4, 0, 2}, broken(board.OffBoard, at(1, 4))},
		{Constraints{}, Solution{-1, 3, 0, 2}, broken(board.OffBoard, at(0, -1))},
		{Constraints{}, Solution{1, 3, 0, 1}, broken(board.SameColumn, at(0, 1, 3, 1))},
		{Constraints{}, Solution{0, 2, 3, 1}, broken(board.SameDiagonal, at(1, 2, 2, 3))},
		{Constraints{}, Solution{2, 3, 0, 1}, broken(board.SameDiagonal, at(0, 2, 1, 3))},
		{Constraints{}, Solution{3, 0, 1, 2}, broken(board.SameDiagonal, at(0, 3, 2, 1))},
		{Constraints{Queens: at(0, 2)}, Solution{1, 3, 0, 2}, broken(board.GivenMissing, at(0, 2))},
		{Constraints{Blocked: at(2, 0)}, Solution{1, 3, 0, 2}, broken(board.OnBlocked, at(2, 0))},
		{Constraints{Excluded: diagonal(board.Rising, 4)}, Solution{1, 3, 0, 2}, broken(board.OnExcluded, at(1, 3))},
		{Constraints{Excluded: diagonal(board.Falling, 5)}, Solution{1, 3, 0, 2}, broken(board.OnExcluded, at(2, 0))},
		{Constraints{Unique: true}, Solution{2, 0, 3, 1}, broken(board.NotCanonical, nil)},
	} {
		got, _ := errors.AsType[*board.Violation](testkit.Problem(t, 4, c.constraints).Check(c.board))
		if !reflect.DeepEqual(got, c.want) {
			t.Errorf("%v under %+v: got %v, want %v", c.board, c.constraints, got, c.want)
		}
	}
}

func TestCheckMatchesTheDefinition(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	for range 600 {
		n := []int{4, 5, 7, 101, 103, 257}[rng.IntN(6)]
		s := make(Solution, n)
		for row := range s { // a solution wherever n is coprime to 6
			s[row] = 2 * row % n
		}
		for range rng.IntN(3) {
			i, j := rng.IntN(n), rng.IntN(n)
			s[i], s[j] = s[j], s[i]
		}
		valid := true
		for i := range s {
			for j := range i {
				valid = valid && s[i] != s[j] && s[i]-s[j] != i-j && s[j]-s[i] != i-j
			}
		}
		if err := testkit.Empty(t, n).Check(s); (err == nil) != valid {
			t.Fatalf("%v: valid is %v, but Check says %v", s, valid, err)
		}
	}
}

func TestNewRefuses(t *testing.T) {
	for _, c := range []struct {
		n int
		c Constraints
	}{
		{0, Constraints{}}, {board.MaxSize + 1, Constraints{}},
		{4, Constraints{Queens: at(4, 0)}}, {4, Constraints{Blocked: at(0, -1)}},
		{4, Constraints{Excluded: diagonal(board.Rising, 7)}}, {4, Constraints{Excluded: diagonal(2, 0)}},
	} {
		if _, err := board.New(c.n, c.c); err == nil {
			t.Errorf("New(%d, %+v) succeeded", c.n, c.c)
		}
	}
}

func TestArrangeAndConflict(t *testing.T) {
	p := testkit.Empty(t, 2)
	for want, queens := range map[string][]Square{
		"row 1 has no queen":                        at(0, 0),
		"the queens at (0,0) and (0,1) share a row": at(0, 0, 0, 1, 1, 0),
		"the queen at (2,0) is off the board":       at(2, 0),
	} {
		if _, err := p.Arrange(queens); err == nil || err.Error() != want {
			t.Errorf("Arrange(%v) = %v, want %q", queens, err, want)
		}
	}
	for want, c := range map[string]Constraints{
		"the queens at (0,0) and (3,3) share a diagonal": {Queens: at(3, 3, 0, 0)},
		"the queens at (0,3) and (3,0) share a diagonal": {Queens: at(0, 3, 3, 0)},
		"the queens at (0,1) and (2,1) share a column":   {Queens: at(0, 1, 2, 1)},
		"the queen at (0,1) is on a blocked square":      {Queens: at(0, 1), Blocked: at(0, 1)},
	} {
		if err := testkit.Problem(t, 4, c).Conflict(); err == nil || err.Error() != want {
			t.Errorf("Conflict of %+v = %v, want %q", c, err, want)
		}
	}
	if err := testkit.Problem(t, 4, Constraints{Queens: Solution{1, 3, 0, 2}.Queens()}).Conflict(); err != nil {
		t.Error(err)
	}
}

func TestSymmetries(t *testing.T) {
	var images []Square
	for _, s := range board.Symmetries() {
		images = append(images, s.Square(5, Square{Row: 0, Col: 1}))
	}
	if want := at(0, 1, 1, 4, 4, 3, 3, 0, 0, 3, 4, 1, 1, 0, 3, 4); !slices.Equal(images, want) {
		t.Errorf("images are %v, want %v", images, want)
	}
	// A problem's symmetries are those that keep every square what it is.
	for _, p := range testkit.RandomProblems(t, 1, 500, 5) {
		n, given := p.Size(), p.Constraints().Queens
		want := slices.DeleteFunc(board.Symmetries(), func(s board.Symmetry) bool {
			for i := range n * n {
				from := Square{Row: i / n, Col: i % n}
				if to := s.Square(n, from); p.Forbids(from) != p.Forbids(to) || slices.Contains(given, from) != slices.Contains(given, to) {
					return true
				}
			}
			return false
		})
		if got := p.Symmetries(); !slices.Equal(got, want) {
			t.Fatalf("size %d, %+v: got %v, want %v", n, p.Constraints(), got, want)
		}
	}
}

func TestCanonical(t *testing.T) {
	smallest := Solution{0, 4, 7, 5, 2, 6, 1, 3}
	for _, s := range board.Symmetries() {
		if got := testkit.Empty(t, 8).Canonical(s.Solution(smallest)); !slices.Equal(got, smallest) {
			t.Errorf("symmetry %d: got %v", s, got)
		}
	}
	lopsided := testkit.Problem(t, 4, Constraints{Blocked: at(0, 1)})
	if got := lopsided.Canonical(Solution{2, 0, 3, 1}); !slices.Equal(got, Solution{2, 0, 3, 1}) {
		t.Errorf("a symmetry that the problem lacks gave %v", got)
	}
}

func TestProblemSurvivesJSON(t *testing.T) {
	for _, p := range testkit.RandomProblems(t, 2, 50, 9) {
		var back board.Problem
		text, err := json.Marshal(p)
		if err := errors.Join(err, json.Unmarshal(text, &back)); err != nil || !reflect.DeepEqual(p, back) {
			t.Fatalf("%s came back as %+v, %v", text, back, err)
		}
	}
	if err := json.Unmarshal([]byte(`{"size":2,"queens":[{"row":5}]}`), new(board.Problem)); err == nil {
		t.Error("a square off the board was read")
	}
}
