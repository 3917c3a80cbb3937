package prove

import (
	"math/rand/v2"
	"slices"
	"testing"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/geometry"
	"queens.test/queens.git/native"
)

// These tests hold each step of the argument in doc.go against a listing. Package audit tests the whole.

func square(n int, l cnf.Lit) board.Square {
	return board.Square{Row: int(l.Var()-1) / n, Col: int(l.Var()-1) % n}
}

// jobOf returns the job of some clauses in the standard numbering.
func jobOf(t *testing.T, p board.Problem, clauses ...[]cnf.Lit) Job {
	layout, err := encode.NewLayout(p, nil)
	if err != nil {
		t.Fatal(err)
	}
	var f cnf.Formula
	for _, clause := range clauses {
		f.AddClause(clause...)
	}
	return Job{Formula: &f, Layout: layout, Problem: p, Reference: native.Engine{Threads: 1}}
}

func prepared(t *testing.T, j Job) *prover {
	p := j.newProver()
	if err := p.prepare(t.Context()); err != nil {
		t.Fatal(err)
	}
	return p
}

// pairwise returns the textbook formula of the empty board.
func pairwise(n int) (clauses [][]cnf.Lit) {
	for a := cnf.Lit(1); int(a) <= n*n; a++ {
		if square(n, a).Col == 0 {
			var row []cnf.Lit
			for col := range n {
				row = append(row, a+cnf.Lit(col))
			}
			clauses = append(clauses, row)
		}
		for b := cnf.Lit(1); b < a; b++ {
			if geometry.Attack(square(n, a), square(n, b)) {
				clauses = append(clauses, []cnf.Lit{-b, -a})
			}
		}
	}
	return clauses
}

func TestGroupsAreFiledByTheirLines(t *testing.T) {
	p := prepared(t, jobOf(t, testkit.Empty(t, 4),
		[]cnf.Lit{-1, 17}, []cnf.Lit{-17, -4}, // row 0, through an auxiliary variable
		[]cnf.Lit{-1, -16},                                        // the long falling diagonal
		[]cnf.Lit{-1, 18}, []cnf.Lit{-2, -18}, []cnf.Lit{-5, -18}, // a row and a column
		[]cnf.Lit{19, 20}, // no cell
	))
	for line, want := range map[int][]int32{0: {0, 1}, geometry.Line(4, geometry.Falling, board.Square{}): {2}, geometry.Lines(4): {6}} {
		if got := p.partition.onLine[line]; !slices.Equal(got, want) {
			t.Errorf("line %d has the clauses %v, want %v", line, got, want)
		}
	}
	if got := p.partition.spanning.Len(); got != 3 {
		t.Errorf("%d clauses span, want 3", got)
	}
}

func TestLineFactsMatchTheModels(t *testing.T) {
	const cells, variables = 3, 6
	rng := rand.New(rand.NewPCG(1, 0))
	atMostOnes := 0
	for range 500 {
		var f cnf.Formula
		for range variables {
			f.NewVar()
		}
		for range 4 + rng.IntN(8) {
			lit := func() cnf.Lit { return cnf.Lit((1 + rng.IntN(variables)) * []int{-1, -1, 1}[rng.IntN(3)]) }
			f.AddClause(lit(), lit(), lit())
			f.AddClause(lit(), lit())
		}
		want := lineFacts{atMostOne: true}
		for bits := range 1 << cells {
			allowed := testkit.Models(&f, bits&1 != 0, bits&2 != 0, bits&4 != 0) != nil
			switch place := slices.Index([]int{1, 2, 4}, bits); {
			case bits == 0:
				want.atLeastOne = !allowed
			case place >= 0 && !allowed:
				want.refused = append(want.refused, place)
			case place < 0 && allowed:
				want.atMostOne = false
			}
		}
		got, err := examine(t.Context(), &f, cells)
		if err != nil || got.atMostOne != want.atMostOne || got.atLeastOne != want.atLeastOne || !slices.Equal(got.refused, want.refused) {
			t.Fatalf("%v: got %+v, %v; want %+v", slices.Collect(f.Clauses()), got, err, want)
		}
		if want.atMostOne {
			atMostOnes++
		}
	}
	if atMostOnes < 50 || atMostOnes > 450 {
		t.Errorf("%d of 500 have at most one", atMostOnes)
	}
}

// A solution that falsifies a required clause must lie in the clause's region. So if there is no region, there is no such solution.
func TestARegionHoldsEverySolutionThatFalsifiesItsClause(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 0))
	implied, regions := 0, 0
	problems := append(testkit.RandomProblems(t, 2, 30, 8), testkit.Empty(t, 7), testkit.Empty(t, 8), testkit.Empty(t, 9))
	for _, problem := range problems {
		for _, p := range []board.Problem{problem, problem.WithUnique(true)} {
			n, solutions := p.Size(), testkit.Collect(t, native.Engine{}.Solutions(t.Context(), p))
			claim, err := prepared(t, jobOf(t, p)).newMissingClaim(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			for range 300 {
				var clause []cnf.Lit
				for range 1 + rng.IntN(4) {
					row := []int{0, 0, 1, n - 1, rng.IntN(n)}[rng.IntN(5)] % n // The lex-leader constraints bear on the borders.
					clause = append(clause, cnf.Lit((row*n+rng.IntN(n)+1)*[]int{-1, -1, 1}[rng.IntN(3)]))
				}
				clause, _ = normal(clause)
				claim.regions = nil
				claim.require(clause)
				implied, regions = implied+1-len(claim.regions), regions+len(claim.regions)
				for _, s := range solutions {
					hasQueen := func(at board.Square) bool { return s[at.Row] == at.Col }
					satisfied := slices.ContainsFunc(clause, func(l cnf.Lit) bool { return hasQueen(square(n, l)) == (l > 0) })
					inRegion := slices.ContainsFunc(claim.regions, func(r region) bool {
						return !slices.ContainsFunc(r.Blocked, hasQueen) && !slices.ContainsFunc(r.Queens, func(at board.Square) bool { return !hasQueen(at) })
					})
					if !satisfied && !inRegion {
						t.Fatalf("size %d, %+v: %v falsifies %v, and is not in %+v", n, p.Constraints(), s, clause, claim.regions)
					}
				}
			}
		}
	}
	if min(implied, regions) < 1000 {
		t.Errorf("%d clauses are implied, and %d have a region", implied, regions)
	}
}

func TestLexLeadersSayWhichBoardsAreCanonical(t *testing.T) {
	p := testkit.Empty(t, 7)
	prover := prepared(t, jobOf(t, p))
	constraints, err := prover.lexLeaders(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range testkit.Collect(t, native.Engine{}.Solutions(t.Context(), p)) {
		hasQueen := func(c int32) bool { return s[prover.grid.cells[c].Row] == prover.grid.cells[c].Col }
		violated := slices.ContainsFunc(constraints, func(steps lexLeader) bool {
			first := slices.IndexFunc(steps, func(s step) bool { return hasQueen(s.own) != hasQueen(s.image) })
			if first >= 0 && steps[first].implied {
				t.Errorf("%v first differs in a step that is called implied", s)
			}
			return first >= 0 && hasQueen(steps[first].image)
		})
		if violated == slices.Equal(s, p.Canonical(s)) {
			t.Errorf("%v: violated is %t, and its smallest image is %v", s, violated, p.Canonical(s))
		}
	}
}

func TestEachClaimIsRefutedByItsOwnFault(t *testing.T) {
	const n = 20
	right := pairwise(n)
	without := func(clause ...cnf.Lit) [][]cnf.Lit {
		return slices.DeleteFunc(slices.Clone(right), func(c []cnf.Lit) bool { return slices.Equal(c, clause) })
	}
	for name, c := range map[string]struct {
		clauses        [][]cnf.Lit
		extra, missing bool
	}{
		"right":             {right, false, false},
		"a pair too few":    {without(-1, -(n + 2)), true, false},
		"a pair too many":   {append(without(), []cnf.Lit{-1, -(n + 3)}), false, true},
		"through a witness": {append(without(), []cnf.Lit{-1, 1000}, []cnf.Lit{-1000, -(n + 3)}), false, true},
		"no model":          {append(without(), nil), false, true},
	} {
		r, err := jobOf(t, testkit.Empty(t, n), c.clauses...).Run(t.Context())
		proved := r.NoExtra.Proved && r.NoneMissing.Proved
		if err != nil || (r.Extra != nil) != c.extra || (r.Missing != nil) != c.missing || proved == (c.extra || c.missing) {
			t.Errorf("%s: got %+v, %v", name, r, err)
		}
	}
}

func TestAProbeTakesAnyQueens(t *testing.T) {
	job := jobOf(t, testkit.Empty(t, 4), []cnf.Lit{-1, -2}, []cnf.Lit{3, 17}, []cnf.Lit{4, -17})
	probe := NewProbe(job.Formula, job.Layout)
	for _, c := range []struct {
		cols []int // of the queens in row 0
		want bool
	}{{nil, false}, {[]int{2}, true}, {[]int{0, 3}, true}, {[]int{0, 1, 2}, false}} {
		var queens []board.Square
		for _, col := range c.cols {
			queens = append(queens, board.Square{Col: col})
		}
		if got, err := probe.Allows(t.Context(), queens); got != c.want || err != nil {
			t.Errorf("%v: got %t, %v", queens, got, err)
		}
	}
}
