package audit

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/audit/locate"
	"queens.test/queens.git/internal/audit/prove"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/native"
)

func builtins() (names []string) {
	for _, b := range slices.Concat(encode.Builtins(), encode.Models()) {
		names = append(names, b.Name)
	}
	return append(names, "ladder/product/pairwise")
}

func encoded(t testing.TB, spec string, p board.Problem, shuffled bool) Subject {
	t.Helper()
	e, err := encode.Parse(spec)
	if err != nil {
		t.Fatal(err)
	}
	if shuffled {
		e = e.Shuffled(1)
	}
	var f cnf.Formula
	layout, err := e.Encode(&f, p)
	if err != nil {
		t.Fatal(err)
	}
	return Subject{Formula: &f, Board: locate.Board{Layout: layout, Problem: layout.Problem()}}
}

func clausesOf(f *cnf.Formula) (clauses [][]cnf.Lit) {
	for clause := range f.Clauses() {
		clauses = append(clauses, slices.Clone(clause))
	}
	return clauses
}

func formulaOf(clauses [][]cnf.Lit) *cnf.Formula {
	var f cnf.Formula
	for _, clause := range clauses {
		f.AddClause(clause...)
	}
	return &f
}

// mustProve fails unless the formula is proved right, and not by listing.
func mustProve(t *testing.T, s Subject) Decision {
	t.Helper()
	d, err := Decide(t.Context(), s)
	if err != nil || d.Verdict() != Proved || slices.Contains(d.noneMissing.Methods, prove.Listing) {
		t.Fatalf("%s, %v: %+v", d.Summary(), err, d.findings())
	}
	return d
}

func proveBuiltins(t *testing.T, p board.Problem, modifiers ...string) {
	for _, name := range builtins() {
		for _, modifier := range modifiers {
			for _, shuffled := range []bool{false, true} {
				t.Run(fmt.Sprint(name, modifier, " shuffled=", shuffled), func(t *testing.T) { mustProve(t, encoded(t, name+modifier, p, shuffled)) })
			}
		}
	}
}

// busy returns a problem with every kind of constraint, which a half turn leaves unchanged.
func busy(t *testing.T, n int) board.Problem {
	return testkit.Problem(t, n, board.Constraints{
		Queens:   []board.Square{{Row: 2, Col: 5}, {Row: n - 3, Col: n - 6}},
		Blocked:  []board.Square{{Row: 0, Col: 0}, {Row: n - 1, Col: n - 1}},
		Excluded: []board.Diagonal{{Direction: board.Rising, Index: n - 1}},
	})
}

func TestBuiltinsAreProved(t *testing.T) {
	proveBuiltins(t, testkit.Empty(t, 18), "+cols")
	proveBuiltins(t, busy(t, 18), "+prune")
	for _, spec := range []string{"compact+unique", "log+unique", "order+prune+unique"} {
		mustProve(t, encoded(t, spec, testkit.Empty(t, 18), true))
		mustProve(t, encoded(t, spec, busy(t, 18), false))
	}
}

func TestBuiltinsAreProvedAt100(t *testing.T) {
	testkit.Long(t)
	proveBuiltins(t, testkit.Empty(t, 100), "", "+cols")
	for _, spec := range []string{"compact+unique", "compact+prune+unique"} {
		mustProve(t, encoded(t, spec, testkit.Empty(t, 100), true))
		mustProve(t, encoded(t, spec, busy(t, 100), false))
	}
}

func TestOtherStylesAreProved(t *testing.T) {
	for style := range styles {
		t.Run(style, func(t *testing.T) {
			d := mustProve(t, written(t, style, testkit.Empty(t, 20)))
			if strings.HasSuffix(style, "by counting") && !slices.Contains(d.noExtra.Methods, prove.Counting) {
				t.Errorf("the proof does not say that it counts: %+v", d.findings())
			}
		})
	}
	mustProve(t, written(t, "rows by counting", testkit.Empty(t, 20).WithUnique(true)))
	mustProve(t, written(t, "log", busy(t, 20)))
}

func findPlantedFaults(t *testing.T, n int) {
	p := testkit.Empty(t, n)
	v := func(row, col int) cnf.Lit { return cnf.Lit(row*n + col + 1) }
	solution, err := native.Engine{}.First(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	var blocking, shortRow []cnf.Lit
	for row, col := range solution {
		blocking, shortRow = append(blocking, -v(row, col)), append(shortRow, v(7, row))
	}
	for name, c := range map[string]struct {
		encoding       string
		from, to       []cnf.Lit // a clause, and what it becomes
		extra, missing string
	}{
		"a dropped diagonal clause": {encoding: "pairwise+cols", from: []cnf.Lit{-v(4, 9), -v(9, 14)}, extra: "queens on (4,9) and (9,14) get through"},
		"a dropped column clause":   {encoding: "pairwise", from: []cnf.Lit{-v(4, 9), -v(12, 9)}, extra: "column 9 lacks at-most-one"},
		"a dropped row":             {encoding: "product", from: shortRow, extra: "row 7 lacks at-least-one"},
		"a row that is one short":   {encoding: "sequential+cols", from: shortRow, to: shortRow[:n-1], missing: "demands a queen on one of (7,0), (7,1)"},
		"a clause one square off": {encoding: "pairwise", from: []cnf.Lit{-v(4, 9), -v(9, 14)}, to: []cnf.Lit{-v(4, 9), -v(9, 15)},
			extra: "row-col=-5 lacks at-most-one", missing: fmt.Sprintf("%d %d 0 forbids queens on (4,9) and (9,15), which do not attack each other", -v(4, 9), -v(9, 15))},
		"a single solution forbidden": {encoding: "sequential+cols", to: blocking, missing: fmt.Sprintf("%d %d ", blocking[0], blocking[1])},
	} {
		t.Run(name, func(t *testing.T) {
			s := encoded(t, c.encoding, p, false)
			clauses := slices.DeleteFunc(clausesOf(s.Formula), func(clause []cnf.Lit) bool { return slices.Equal(clause, c.from) })
			if c.to != nil {
				clauses = append(clauses, c.to)
			}
			s.Formula = formulaOf(clauses)
			d, err := s.decide(t.Context(), time.Hour)
			if err != nil {
				t.Fatal(err)
			}
			for want, got := range map[*string]*Example{&c.extra: d.Extra, &c.missing: d.Missing} {
				if (got == nil) != (*want == "") || got != nil && !strings.Contains(got.Cause, *want) {
					t.Errorf("want the cause %q, got %+v", *want, got)
				}
			}
		})
	}
}

func TestPlantedFaultsAreFound(t *testing.T) { findPlantedFaults(t, 30) }

func TestPlantedFaultsAreFoundAt100(t *testing.T) {
	testkit.Long(t)
	findPlantedFaults(t, 100)
}

func TestSymmetryBreakingIsHeldToTheProblem(t *testing.T) {
	p := testkit.Empty(t, 20)
	unbroken, broken := encoded(t, "compact", p, false), encoded(t, "compact+unique", p, false)
	unbroken.Board.Problem, broken.Board.Problem = p.WithUnique(true), p
	if d, err := unbroken.decide(t.Context(), 0); err != nil || d.Extra == nil || !strings.Contains(d.Extra.Cause, "symmetry") {
		t.Errorf("no symmetry is broken, but %s, %v", d.Summary(), err)
	}
	if d, err := broken.decide(t.Context(), 0); err != nil || d.Missing == nil {
		t.Errorf("symmetry is broken unasked, but %s, %v", d.Summary(), err)
	}
}

// The formula forbids the boards that have the parities of one solution on 40
// random sets of squares. No sample meets one, and elimination cannot see through them.
func TestSamplingClearsNothing(t *testing.T) {
	p, rng := testkit.Empty(t, 20), rand.New(rand.NewPCG(1, 0))
	s := encoded(t, "compact", p, false)
	solution, _ := native.Engine{}.First(t.Context(), p)
	solution = board.QuarterTurn.Solution(solution)
	var differs []cnf.Lit
	for range 40 {
		even, flips := s.Formula.NewVar(), 0
		s.Formula.AddClause(even)
		for square, lit := range s.Board.Layout.Squares() {
			if rng.IntN(4) > 0 {
				continue
			}
			next := s.Formula.NewVar()
			for _, clause := range [][]cnf.Lit{{even, lit, -next}, {even, -lit, next}, {-even, lit, next}, {-even, -lit, -next}} {
				s.Formula.AddClause(clause...)
			}
			if even = next; solution[square.Row] == square.Col {
				flips++
			}
		}
		differs = append(differs, even*cnf.Lit(flips%2*2-1))
	}
	s.Formula.AddClause(differs...)
	if allows(t, s, solution.Queens()) {
		t.Fatal("no fault is planted")
	}
	job := s.proof()
	job.Rounds = 1
	if r, err := job.Run(t.Context()); err != nil || r.NoneMissing.Proved || !r.NoExtra.Proved {
		t.Errorf("%+v, %v", r, err)
	}
}

func TestFiguresAreCountedThroughAMap(t *testing.T) {
	// With the clauses of its columns alone, the log model allows all 24 permutations.
	s := written(t, "log", testkit.Empty(t, 4))
	s.Formula = formulaOf(clausesOf(s.Formula)[:4*6])
	r, err := Job{Subject: s, Cap: 1000}.Run(t.Context())
	if want := (Figures{Tally{2, true}, Tally{0, true}, Tally{22, true}}); err != nil || r.Figures != want {
		t.Errorf("got %+v, %v; want %+v", r.Figures, err, want)
	}
}

func TestALongTermNeedsNoDeepStack(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 20))
	s := encoded(t, "pairwise", testkit.Empty(t, 4), false)
	terms := maps.Collect(s.Board.Layout.Terms())
	terms[board.Square{}] = slices.Repeat([]cnf.Lit{1}, 100_000)
	var err error
	if s.Board.Layout, err = encode.MappedLayout(s.Board.Problem, terms); err != nil {
		t.Fatal(err)
	}
	mustProve(t, s)
}

func BenchmarkDecide(b *testing.B) {
	for _, spec := range []string{"sequential+cols", "pairwise", "compact+unique"} {
		s := encoded(b, spec, testkit.Empty(b, 100), false)
		b.Run(spec, func(b *testing.B) {
			for b.Loop() {
				if d, err := Decide(b.Context(), s); err != nil || d.Verdict() != Proved {
					b.Fatal(d.Summary(), err)
				}
			}
		})
	}
}
