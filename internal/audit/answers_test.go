package audit

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/audit/prove"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/native"
)

// closure is unit propagation by the textbook. It returns nil on a conflict.
func closure(clauses [][]cnf.Lit) map[cnf.Lit]bool {
	holds := make(map[cnf.Lit]bool)
	for again := true; again; {
		again = false
		for _, clause := range clauses {
			var open []cnf.Lit
			for _, l := range clause {
				if !holds[-l] && !slices.Contains(open, l) {
					open = append(open, l)
				}
			}
			if len(open) == 0 {
				return nil
			}
			if len(open) == 1 && !holds[open[0]] {
				holds[open[0]], again = true, true
			}
		}
	}
	return holds
}

// propagationByListing tries every queen, and every last square of a row or a column.
func propagationByListing(s Subject) (attacks, rows, columns bool) {
	d := newDraft(s.Board.Problem.Size())
	for square, term := range s.Board.Layout.Terms() {
		d.terms[square] = term
	}
	clauses := clausesOf(s.Formula)
	isEmpty := func(holds map[cnf.Lit]bool, square board.Square) bool {
		return slices.ContainsFunc(d.terms[square], func(l cnf.Lit) bool { return holds[-l] })
	}
	answers := []bool{true, true, true}
	for i, line := range slices.Concat(d.rows(), d.cols(), d.diagonals()) {
		for _, square := range line {
			others := slices.DeleteFunc(slices.Clone(line), func(other board.Square) bool { return other == square })
			withQueen, withRestEmpty := slices.Clone(clauses), slices.Clone(clauses)
			for _, l := range d.terms[square] {
				withQueen = append(withQueen, []cnf.Lit{l})
			}
			for _, other := range others {
				withRestEmpty = append(withRestEmpty, d.denial(other))
			}
			if holds := closure(withQueen); holds != nil && slices.ContainsFunc(others, func(other board.Square) bool { return !isEmpty(holds, other) }) {
				answers[0] = false
			}
			if i >= 2*d.n {
				continue
			}
			holds := closure(withRestEmpty)
			if holds != nil && !isEmpty(holds, square) && slices.ContainsFunc(d.terms[square], func(l cnf.Lit) bool { return !holds[l] }) {
				answers[1+i/d.n] = false
			}
		}
	}
	return answers[0], answers[1], answers[2]
}

func TestPropagationMatchesListing(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 0))
	seen := make(map[[3]bool]int)
	for i := range trials(60) {
		p := testkit.Empty(t, 4+rng.IntN(3))
		r := randomRecipe(rng)
		s, story := r.write(t, p), storyOf(r, p)
		if rng.IntN(4) == 0 {
			story = pick(rng, []string{"log", "order", "supports", "constant", "shared prefixes"})
			s = written(t, story, p)
		}
		if rng.IntN(2) == 0 {
			s.Formula = formulaOf(mutations[pick(rng, []string{"drop a clause", "add a clause", "flip a literal"})](rng, clausesOf(s.Formula), s))
		}
		d, err := s.decide(t.Context(), 0)
		if err != nil {
			t.Fatal(err)
		}
		var want [3]bool
		want[0], want[1], want[2] = propagationByListing(s)
		seen[want]++
		if got := d.Propagation; [3]bool{got.Attacks, got.Rows, got.Columns} != want {
			t.Errorf("%d: %s: got %+v, want %v", i, story, got, want)
		}
	}
	if len(seen) < 5 {
		t.Errorf("the formulas are too much alike: %v", seen)
	}
}

// symmetryBreakers add clauses to a direct formula. Some keep a board of each class, and some do not.
var symmetryBreakers = map[string]func(d *draft){
	"left half":  func(d *draft) { d.demand([][]board.Square{d.rows()[0][:(d.n+1)/2]}) },
	"right half": func(d *draft) { d.forbid(d.rows()[0][:d.n/2]...) },
	"upper half": func(d *draft) { d.forbid(d.cols()[0][(d.n+1)/2:]...) },
	"no middle":  func(d *draft) { d.forbid(d.rows()[0][d.n/2:]...) },
	"left third": func(d *draft) { d.forbid(d.rows()[0][d.n/3:]...) },
	"last left":  func(d *draft) { d.forbid(d.rows()[d.n-1][(d.n+1)/2:]...) },
	"first before last": func(d *draft) {
		for col, first := range d.rows()[0] {
			for _, last := range d.rows()[d.n-1][:col] {
				d.AddClause(d.denial(first, last)...)
			}
		}
	},
}

func (d *draft) forbid(squares ...board.Square) {
	for _, s := range squares {
		d.AddClause(d.denial(s)...)
	}
}

// breaking returns the subject with more clauses, to be decided up to symmetry.
func breaking(s Subject, breakers ...string) Subject {
	d := newDraft(s.Board.Problem.Size())
	s.Formula.CopyTo(d)
	for square, term := range s.Board.Layout.Terms() {
		d.terms[square] = term
	}
	for _, name := range breakers {
		symmetryBreakers[name](d)
	}
	s.Formula, s.UpToSymmetry = &d.Formula, true
	return s
}

func TestVerdictsUpToSymmetryMatchListing(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 0))
	names := []string{"left half", "right half", "upper half", "no middle", "left third", "last left", "first before last"}
	verdicts := make(map[Verdict]int)
	count := trials(80)
	for i := range count {
		p := testkit.Empty(t, 5+rng.IntN(4))
		if constrained := testkit.RandomProblems(t, rng.Uint64(), 1, 8)[0]; rng.IntN(3) == 0 && constrained.Size() >= 4 {
			p = constrained
		}
		r, breakers := randomRecipe(rng), []string{pick(rng, names), pick(rng, names)}[:1+rng.IntN(2)]
		r.omit = ""
		s := breaking(r.write(t, p), breakers...)
		if rng.IntN(3) == 0 {
			s.Formula = formulaOf(mutations[pick(rng, []string{"drop a clause", "add a clause"})](rng, clausesOf(s.Formula), s))
		}
		report, err := Job{Subject: s, Cap: 2000}.Run(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		verdicts[report.Verdict()]++

		_, extra := listed(t, s)
		var lost []board.Solution
		for _, smallest := range testkit.Collect(t, native.Engine{}.Solutions(t.Context(), p.WithUnique(true))) {
			if !slices.ContainsFunc(p.Symmetries(), func(g board.Symmetry) bool { return allows(t, s, g.Solution(smallest).Queens()) }) {
				lost = append(lost, smallest)
			}
		}
		shown := report.Missing != nil && slices.ContainsFunc(lost, func(b board.Solution) bool { return slices.Equal(b.Queens(), report.Missing.Queens) })
		if extra != (report.Extra != nil) || (len(lost) > 0) != shown || (report.Verdict() == Proved) != (!extra && len(lost) == 0) ||
			report.Figures.Missing != (Tally{int64(len(lost)), true}) {
			t.Errorf("%d: %s, %v: listing has extra %t and loses %v, but %s, %+v", i, storyOf(r, p), breakers, extra, lost, report.Summary(), report.Figures)
		}
	}
	if min(verdicts[Proved], verdicts[Faulty]) < count/5 {
		t.Errorf("too few get each verdict: %v", verdicts)
	}
}

func TestSymmetryBreakingIsDecidedWithoutListing(t *testing.T) {
	for _, n := range []int{40, 41} {
		plain := recipe{atMostOne: "sequential"}.write(t, testkit.Empty(t, n))
		for name, method := range map[string]prove.Method{
			"left half": prove.Smallest, "no middle": prove.Smallest, "first before last": prove.Smallest,
			"right half": prove.Largest, "upper half": prove.SmallestInOtherOrder,
		} {
			if d := mustProve(t, breaking(plain, name)); !slices.Contains(d.noneMissing.Methods, method) {
				t.Errorf("%s, size %d: proved by %v", name, n, d.noneMissing.Methods)
			}
		}
		for _, breakers := range [][]string{{"left third"}, {"left half", "last left"}} {
			if d, err := Decide(t.Context(), breaking(plain, breakers...)); err != nil || d.Missing == nil {
				t.Errorf("%v, size %d: %s, %v", breakers, n, d.Summary(), err)
			}
		}
	}
	full := encoded(t, "compact+unique", testkit.Empty(t, 40), false)
	full.UpToSymmetry = true
	mustProve(t, full)
}

func TestHints(t *testing.T) {
	p := testkit.Empty(t, 8)
	right := recipe{atMostOne: "sequential"}.write(t, p)
	with := func(change func(l cnf.Lit) cnf.Lit, more ...[]cnf.Lit) Subject {
		s, clauses := right, clausesOf(right.Formula)
		for _, clause := range clauses {
			for i, l := range clause {
				clause[i] = l / l.Var() * change(l.Var())
			}
		}
		s.Formula = formulaOf(append(clauses, more...))
		return s
	}
	same := func(v cnf.Lit) cnf.Lit { return v }
	auxiliariesFrom64 := func(v cnf.Lit) cnf.Lit { return v - min(1, v/65) }
	for name, c := range map[string]struct {
		subject Subject
		want    string
	}{
		"auxiliaries one too early": {with(auxiliariesFrom64), "Variable 64 is the square (7,7), and also serves as an auxiliary variable"},
		"one wrong sign":            {with(same, []cnf.Lit{-2, 20}), "use --up-to-symmetry"},
		"left half":                 {with(same, []cnf.Lit{1, 2, 3, 4}), "use --up-to-symmetry"},
		"left quarter":              {with(same, []cnf.Lit{1, 2}), ""},
	} {
		d, err := Decide(t.Context(), c.subject)
		got := strings.Join(d.Hints, " ")
		if err != nil || d.Verdict() != Faulty || !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%s: %s, with the hints %q, %v", name, d.Summary(), got, err)
		}
	}
}
