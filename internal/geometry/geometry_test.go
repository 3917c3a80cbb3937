package geometry

import (
	"testing"

	"queens.test/queens.git/board"
)

func TestLinesAgreeWithTheRules(t *testing.T) {
	const n = 5
	for i := range n * n {
		for j := range i {
			a, b := board.Square{Row: i / n, Col: i % n}, board.Square{Row: j / n, Col: j % n}
			p, err := board.New(n, board.Constraints{Queens: []board.Square{a, b}})
			if err != nil {
				t.Fatal(err)
			}
			if Attack(a, b) != (p.Conflict() != nil) {
				t.Errorf("Attack(%v, %v) is %t, but the rules say: %v", a, b, Attack(a, b), p.Conflict())
			}
			direction, shared := Shared(a, b)
			for d := range Directions {
				line := Line(n, d, a)
				first, end := Span(n, d)
				if line < first || line >= end || end > Lines(n) || DirectionOf(n, line) != d {
					t.Errorf("line %d through %v is not among those of direction %d", line, a, d)
				}
				if (line == Line(n, d, b)) != (shared && direction == d) {
					t.Errorf("Line and Shared differ on %v and %v in direction %d", a, b, d)
				}
			}
		}
	}
}

func TestName(t *testing.T) {
	for d, want := range []string{"row 1", "column 3", "the rising diagonal row+col=4", "the falling diagonal row-col=-2"} {
		if got := Name(4, Line(4, Direction(d), board.Square{Row: 1, Col: 3})); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
