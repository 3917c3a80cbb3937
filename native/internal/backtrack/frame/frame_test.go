package frame

import (
	"math/bits"
	"math/rand/v2"
	"testing"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/dev/testkit"
)

// rooksFit tries each set of columns for the first rows, and knows only the problem.
func rooksFit(p board.Problem) bool {
	fits := make([]bool, 1<<p.Size())
	fits[0] = true
	for cols := range len(fits) - 1 {
		for col := range p.Size() {
			s := board.Square{Row: bits.OnesCount(uint(cols)), Col: col}
			open := !p.Forbids(s)
			for _, q := range p.Constraints().Queens {
				down, across := q.Row-s.Row, q.Col-s.Col
				open = open && (q == s || down != 0 && across != 0 && down != across && down != -across)
			}
			if fits[cols] && open && cols>>col&1 == 0 {
				fits[cols|1<<col] = true
			}
		}
	}
	return fits[len(fits)-1]
}

func TestUnmatchableIsExact(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	answers := make(map[bool]int)
	for _, p := range testkit.RandomProblems(t, 7, 1500, 8) {
		n, c := p.Size(), p.Constraints()
		for range rng.IntN(n * n) {
			c.Blocked = append(c.Blocked, board.Square{Row: rng.IntN(n), Col: rng.IntN(n)})
		}
		p = testkit.Problem(t, n, c)
		if f, _ := New(p); f != nil {
			got := f.Unmatchable()
			answers[got]++
			if got == rooksFit(p) {
				t.Fatalf("size %d, %+v: got %t", n, c, got)
			}
		}
	}
	if min(answers[true], answers[false]) < 100 {
		t.Errorf("one answer is hardly tested: %v", answers)
	}
}

func TestRepairFindsOnlySolutions(t *testing.T) {
	found, rng := 0, rand.New(rand.NewPCG(2, 0))
	for _, p := range testkit.RandomProblems(t, 8, 300, 60) {
		f, _ := New(p)
		if f == nil {
			continue
		}
		s := f.Repair(t.Context(), rng, 5000)
		if s == nil {
			continue
		}
		found++
		if p.Check(s) != nil {
			t.Fatalf("size %d, %+v: %v", p.Size(), p.Constraints(), p.Check(s))
		}
	}
	if found < 150 {
		t.Errorf("only %d boards were repaired", found)
	}
}
