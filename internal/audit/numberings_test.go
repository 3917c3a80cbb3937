package audit

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/native"
)

// isRight lists the formula's boards with gini, and holds them against the native route.
func isRight(t *testing.T, s Subject) bool {
	boards, extra := listed(t, s)
	return !extra && boards == len(testkit.Collect(t, native.Engine{}.Solutions(t.Context(), s.Board.Problem)))
}

// trials returns how many random cases a property gets: few at the desk, and many in CI.
func trials(few int) int {
	if testkit.IsLong() {
		return 10 * few
	}
	return few
}

// tooLittleLeft reports whether a row or a column has two open squares at the
// most. Then each implies the other's absence, and neither looks like a square.
func tooLittleLeft(t *testing.T, p board.Problem) bool {
	left := make(map[int]int)
	for s := range (recipe{atMostOne: "pairwise", omit: "fixed"}).write(t, p).Board.Layout.Squares() {
		left[s.Row]++
		left[p.Size()+s.Col]++
	}
	return len(left) == 0 || slices.Min(slices.Collect(maps.Values(left))) <= 2
}

func TestARightFormulaIsFoundInAnyNumbering(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	for i := range trials(150) {
		r, p := randomRecipe(rng), randomProblem(t, rng)
		plain := r.write(t, p)
		if !isRight(t, plain) {
			t.Fatalf("%d: the generator is wrong: %s", i, storyOf(r, p))
		}
		if d, err := unaided(t, plain.Formula, &p); err != nil || d.Verdict() != Proved || d.Board.Mirrored != "" {
			t.Errorf("%d: %s, in its plain numbering: %s %s, %v", i, storyOf(r, p), d.Summary(), d.Board.Mirrored, err)
		}
		for _, how := range slices.Sorted(maps.Keys(scrambles)) {
			s, named := scrambled(rng, plain, how), &p
			if p.Classic() && rng.IntN(2) == 0 {
				named = nil
			}
			hidesSquares := r.chained || r.omit != "" && r.atMostOne != "pairwise" || r.omit != "" && how == "signs flipped too"
			d, err := unaided(t, s.Formula, named)
			switch {
			case err == nil && (d.Verdict() != Proved || d.Board.Problem.Size() != p.Size()):
				t.Errorf("%d: %s, %s, is BLAMED under %s: %s", i, storyOf(r, p), how, d.Board.How, d.Summary())
			case err != nil && r.atMostOne != "weak" && !(hidesSquares && tooLittleLeft(t, p)):
				t.Errorf("%d: %s, %s, named %t, is not found: %.100v", i, storyOf(r, p), how, named != nil, err)
			}
		}
	}
}

func TestAMutantIsClearedOnlyIfItIsRight(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 0))
	outcomes := make(map[Verdict]int)
	count := trials(400)
	for i := range count {
		r, p := randomRecipe(rng), randomProblem(t, rng)
		s, story := r.write(t, p), storyOf(r, p)
		if s.Formula.Len() < 3 || s.Formula.Variables() == 0 {
			continue
		}
		clauses := clausesOf(s.Formula)
		for range 1 + rng.IntN(2) {
			name := pick(rng, slices.Sorted(maps.Keys(mutations)))
			clauses, story = mutations[name](rng, clauses, s), story+", "+name
		}
		variables := s.Formula.Variables()
		for s.Formula = formulaOf(clauses); s.Formula.Variables() < variables; {
			s.Formula.NewVar()
		}
		if rng.IntN(3) == 0 {
			how := pick(rng, slices.Sorted(maps.Keys(scrambles)))
			s, story = scrambled(rng, s, how), story+", "+how
		}
		named := &p
		if p.Classic() && rng.IntN(2) == 0 {
			named = nil
		}
		d, err := unaided(t, s.Formula, named)
		if err != nil {
			continue
		}
		outcomes[d.Verdict()]++
		right := slices.ContainsFunc(board.Symmetries(), func(symmetry board.Symmetry) bool {
			return (symmetry == board.Identity || p.Constrained() && r.omit == "") && isRight(t, mirrored(t, s, symmetry))
		})
		if right != (d.Verdict() == Proved) || d.Board.Problem.Size() != p.Size() {
			t.Errorf("%d: %s: listing says right=%t, but for size %d under %s, %s", i, story, right, d.Board.Problem.Size(), d.Board.How, d.Summary())
		}
	}
	if t.Log(outcomes); min(outcomes[Proved], outcomes[Faulty]) < count/8 {
		t.Errorf("too few of %d mutants get each verdict: %v", count, outcomes)
	}
}

func TestUsualSlipsAreFoundWithNoFlag(t *testing.T) {
	falling := func(a, b board.Square) bool { return a.Row-a.Col == b.Row-b.Col }
	rising := func(a, b board.Square) bool { return a.Row+a.Col == b.Row+b.Col }
	rook := func(a, b board.Square) bool { return a.Row == b.Row || a.Col == b.Col }
	queen := func(a, b board.Square) bool { return rook(a, b) || falling(a, b) || rising(a, b) }
	for name, apart := range map[string]func(n int, a, b board.Square) bool{
		"no diagonals":  func(_ int, a, b board.Square) bool { return rook(a, b) },
		"only rows":     func(_ int, a, b board.Square) bool { return a.Row == b.Row },
		"no columns":    func(_ int, a, b board.Square) bool { return queen(a, b) && a.Col != b.Col },
		"one direction": func(_ int, a, b board.Square) bool { return rook(a, b) || falling(a, b) },
		"long diagonals only": func(n int, a, b board.Square) bool {
			return rook(a, b) || queen(a, b) && (a.Row == a.Col || a.Row+a.Col == n-1)
		},
		"adjacent only":        func(_ int, a, b board.Square) bool { return rook(a, b) || queen(a, b) && b.Row-a.Row == 1 },
		"last row forgotten":   func(n int, a, b board.Square) bool { return rook(a, b) || queen(a, b) && b.Row < n-1 },
		"wrapped around":       func(n int, a, b board.Square) bool { return queen(a, b) || (a.Row-a.Col-b.Row+b.Col)%n == 0 },
		"steps in the numbers": func(n int, a, b board.Square) bool { return queen(a, b) || ((b.Row-a.Row)*n+b.Col-a.Col)%(n+1) == 0 },
		"a wrong slope": func(_ int, a, b board.Square) bool {
			return rook(a, b) || rising(a, b) || 2*a.Row-a.Col == 2*b.Row-b.Col
		},
		"a shifted diagonal": func(_ int, a, b board.Square) bool {
			return rook(a, b) || falling(a, b) || a.Row+a.Col+1 == b.Row+b.Col
		},
	} {
		for _, n := range []int{8, 20} {
			for _, offset := range []int{0, 24} {
				d := newDraft(n)
				d.variables(offset)
				d.direct()
				d.demand(d.rows())
				squares := slices.Concat(d.rows()...)
				for i, b := range squares {
					for _, a := range squares[:i] {
						if apart(n, a, b) {
							d.AddClause(d.denial(a, b)...)
						}
					}
				}
				for _, named := range []*board.Problem{nil, new(testkit.Empty(t, n))} {
					if decision, err := unaided(t, &d.Formula, named); err != nil || decision.Verdict() != Faulty {
						t.Errorf("%s, size %d, offset %d: %s, %v", name, n, offset, decision.Summary(), err)
					}
				}
			}
		}
	}
}

func TestOurOwnEncodingsNeedNoHeader(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	for i, p := range testkit.RandomProblems(t, 1, trials(60), 10) {
		spec := pick(rng, builtins()) + pick(rng, []string{"", "+cols"}) + pick(rng, []string{"", "+prune"})
		for _, shuffled := range []bool{false, true} {
			s := encoded(t, spec, p, shuffled)
			d, err := unaided(t, s.Formula, &p)
			mustBeFound := s.Board.Layout.Direct() && (!shuffled || p.Classic() && p.Size() >= 4)
			if err == nil && d.Verdict() != Proved || err != nil && mustBeFound {
				t.Errorf("%d: %s for size %d, %+v, shuffled %t: under %s, %s, %v", i, spec, p.Size(), p.Constraints(), shuffled, d.Board.How, d.Summary(), err)
			}
		}
	}
	for _, spec := range builtins() {
		if s := encoded(t, spec, testkit.Empty(t, 9), true); s.Board.Layout.Direct() {
			if d, err := unaided(t, s.Formula, nil); err != nil || d.Verdict() != Proved {
				t.Errorf("%s, shuffled: %s, %v", spec, d.Summary(), err)
			}
		}
	}
}

func TestAModelWithoutItsMapIsNotBlamed(t *testing.T) {
	for _, n := range []int{2, 3, 4, 5, 6, 7, 8, 9, 10, 16} {
		for _, spec := range []string{"log", "order"} {
			p := testkit.Empty(t, n)
			for _, named := range []*board.Problem{nil, &p} {
				d, err := unaided(t, encoded(t, spec, p, false).Formula, named)
				if err == nil && (d.Verdict() != Proved || d.Board.Problem.Size() != n) {
					t.Errorf("%s for size %d is judged under %s", spec, n, d.Board.How)
				}
			}
		}
	}
}

func TestAFullBoardDoesNotClearJustAnyFormula(t *testing.T) {
	full := testkit.Problem(t, 4, board.Constraints{Queens: board.Solution{1, 3, 0, 2}.Queens()})
	if d, err := unaided(t, encoded(t, "log", testkit.Empty(t, 4), false).Formula, &full); err == nil {
		t.Errorf("%s, under %s", d.Summary(), d.Board.How)
	}
}

func TestSmallSizesAreNeverInferred(t *testing.T) {
	for n := 1; n < 4; n++ {
		p := testkit.Empty(t, n)
		f := recipe{atMostOne: "pairwise"}.write(t, p).Formula
		if d, err := unaided(t, f, nil); err == nil {
			t.Errorf("size %d, not named: %s", n, d.Summary())
		}
		if d, err := unaided(t, f, &p); err != nil || d.Verdict() != Proved {
			t.Errorf("size %d: %s, %v", n, d.Summary(), err)
		}
		lax := formulaOf(clausesOf(f)[1:])
		for lax.Variables() < n*n {
			lax.NewVar()
		}
		if d, err := unaided(t, lax, &p); err != nil || d.Verdict() != Faulty {
			t.Errorf("size %d, without its first row: %s, %v", n, d.Summary(), err)
		}
	}
}

func BenchmarkFindingTheBoard(b *testing.B) {
	p := testkit.Empty(b, 100)
	for _, name := range []string{"pairwise", "sequential"} {
		s := scrambled(rand.New(rand.NewPCG(1, 0)), recipe{atMostOne: name}.write(b, p), "variables permuted")
		for how, decide := range map[string]func(*cnf.Formula) (Decision, error){
			"stated": func(*cnf.Formula) (Decision, error) { return Decide(b.Context(), s) },
			"found":  func(f *cnf.Formula) (Decision, error) { return unaided(b, f, nil) },
		} {
			b.Run(name+"/"+how, func(b *testing.B) {
				for b.Loop() {
					if d, err := decide(s.Formula); err != nil || d.Verdict() != Proved {
						b.Fatal(d.Summary(), err)
					}
				}
			})
		}
	}
}

// z3 writes a weak at-most-one with small groups, whose pairwise clauses look like the rows of a small board.
func TestGroupsOfAWeakFormulaAreNoBoard(t *testing.T) {
	d := newDraft(9)
	groups := func() {
		for range 4 {
			group := d.variables(4)
			pairwise(d, group)
			d.AddClause(append(group[:3:3], -group[3])...)
		}
	}
	groups()
	d.parities()
	groups()
	if decision, err := unaided(t, &d.Formula, nil); err == nil && decision.Verdict() != Proved {
		t.Errorf("it is blamed for size %d, under %s", decision.Board.Problem.Size(), decision.Board.How)
	}
}
