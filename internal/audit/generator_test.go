package audit

import (
	"fmt"
	"maps"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/audit/locate"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/sat/cnffile"
)

// A recipe describes a right formula. The generator shares no code with package encode.
type recipe struct {
	atMostOne  string
	chained    bool // at-least-one is a chain of short clauses
	noRowLimit bool // at-most-one on the rows is left to counting
	fullCols   bool // the columns have at-least-one too
	omit       string
}

// atMostOnes propagate, apart from the one called "weak".
var atMostOnes = map[string]func(d *draft, lits []cnf.Lit){
	"pairwise": pairwise,
	"sequential": func(d *draft, lits []cnf.Lit) {
		seen := d.variables(len(lits))
		for i, l := range lits {
			d.AddClause(-l, seen[i])
			if i > 0 {
				d.AddClause(-seen[i-1], seen[i])
				d.AddClause(-seen[i-1], -l)
			}
		}
	},
	"bitwise": func(d *draft, lits []cnf.Lit) {
		for place, bit := range d.variables(bits.Len(uint(len(lits) - 1))) {
			for i, l := range lits {
				d.AddClause(-l, bit*cnf.Lit(i>>place&1*2-1))
			}
		}
	},
	"commander": func(d *draft, lits []cnf.Lit) {
		var commanders []cnf.Lit
		for group := range slices.Chunk(lits, 3) {
			commander := d.NewVar()
			pairwise(d, group)
			d.AddClause(append(slices.Clone(group), -commander)...)
			for _, l := range group {
				d.AddClause(-l, commander)
			}
			commanders = append(commanders, commander)
		}
		pairwise(d, commanders)
	},
	"totalizer": func(d *draft, lits []cnf.Lit) {
		one, two := lits[0], d.NewVar()
		for _, l := range lits[1:] {
			nextOne, nextTwo := d.NewVar(), d.NewVar()
			d.AddClause(-one, nextOne)
			d.AddClause(-l, nextOne)
			d.AddClause(-two, nextTwo)
			d.AddClause(-one, -l, nextTwo)
			one, two = nextOne, nextTwo
		}
		d.AddClause(-two)
	},
	"weak": func(d *draft, lits []cnf.Lit) {
		free := d.NewVar()
		for i, l := range lits {
			for _, other := range lits[:i] {
				d.AddClause(-l, -other, free)
				d.AddClause(-l, -other, -free)
			}
		}
	},
}

func pairwise(d *draft, lits []cnf.Lit) {
	for i, l := range lits {
		for _, other := range lits[:i] {
			d.AddClause(-other, -l)
		}
	}
}

func randomRecipe(rng *rand.Rand) recipe {
	r := recipe{
		atMostOne: pick(rng, slices.Sorted(maps.Keys(atMostOnes))),
		chained:   rng.IntN(6) == 0,
		fullCols:  rng.IntN(2) == 0,
		omit:      pick(rng, []string{"", "", "blocked", "fixed"}),
	}
	r.noRowLimit = !r.chained && rng.IntN(6) == 0
	return r
}

// write returns the recipe's formula for p, in a plain numbering.
func (r recipe) write(t testing.TB, p board.Problem) Subject {
	d := newDraft(p.Size())
	given := p.Constraints().Queens
	touches := func(line []board.Square) bool {
		return slices.ContainsFunc(line, func(s board.Square) bool { return slices.Contains(given, s) })
	}
	all := slices.Concat(d.rows(), d.cols(), d.diagonals())
	for _, s := range slices.Concat(d.rows()...) {
		settled := r.omit == "fixed" && slices.ContainsFunc(all, func(line []board.Square) bool { return slices.Contains(line, s) && touches(line) })
		if r.omit != "" && p.Forbids(s) || settled {
			continue
		}
		d.terms[s] = d.variables(1)
	}
	for i, line := range all {
		var lits []cnf.Lit
		for _, s := range line {
			if d.terms[s] != nil {
				lits = append(lits, d.lit(s))
			}
		}
		isRow, isCol := i < d.n, i >= d.n && i < 2*d.n
		if (isRow || isCol && r.fullCols) && !(r.omit == "fixed" && touches(line)) {
			r.atLeastOne(d, lits)
		}
		if len(lits) > 1 && !(isRow && r.noRowLimit) {
			atMostOnes[r.atMostOne](d, lits)
		}
	}
	for _, s := range slices.Concat(d.rows()...) {
		switch {
		case d.terms[s] == nil:
		case slices.Contains(given, s):
			d.AddClause(d.lit(s))
		case p.Forbids(s):
			d.AddClause(-d.lit(s))
		}
	}
	return d.subject(t, p)
}

func (r recipe) atLeastOne(d *draft, lits []cnf.Lit) {
	for r.chained && len(lits) > 3 {
		link := d.NewVar()
		d.AddClause(lits[0], lits[1], link)
		lits = append([]cnf.Lit{-link}, lits[2:]...)
	}
	d.AddClause(lits...)
}

// randomProblem returns a problem of size 4 to 9 whose given queens break no rule. Half are empty boards.
func randomProblem(t testing.TB, rng *rand.Rand) board.Problem {
	n := 4 + min(rng.IntN(6), rng.IntN(8))
	if rng.IntN(2) == 0 {
		return testkit.Empty(t, n)
	}
	squares := func(count int) (all []board.Square) {
		for range count {
			all = append(all, board.Square{Row: rng.IntN(n), Col: rng.IntN(n)})
		}
		return all
	}
	p := testkit.Problem(t, n, board.Constraints{Queens: squares(rng.IntN(3)), Blocked: squares(rng.IntN(n))})
	if p.Conflict() != nil {
		return randomProblem(t, rng)
	}
	return p
}

// scrambles rename the variables of a formula. Element v-1 of the result is what variable v has become.
var scrambles = map[string]func(rng *rand.Rand, s Subject) []cnf.Lit{
	"two squares swapped": func(rng *rand.Rand, s Subject) []cnf.Lit {
		to := unchanged(s)
		if count := len(s.Board.Layout.Lits()); count > 0 {
			a, b := rng.IntN(count), rng.IntN(count)
			to[a], to[b] = to[b], to[a]
		}
		return to
	},
	"squares permuted": func(rng *rand.Rand, s Subject) []cnf.Lit {
		to := unchanged(s)
		shuffle(rng, to[:len(s.Board.Layout.Lits())])
		return to
	},
	"variables permuted": func(rng *rand.Rand, s Subject) []cnf.Lit {
		to := unchanged(s)
		shuffle(rng, to)
		return to
	},
	"signs flipped too": func(rng *rand.Rand, s Subject) []cnf.Lit {
		to := unchanged(s)
		shuffle(rng, to)
		for i := range to {
			to[i] *= pick(rng, []cnf.Lit{1, -1})
		}
		return to
	},
}

func unchanged(s Subject) (to []cnf.Lit) {
	for v := range s.Formula.Variables() {
		to = append(to, cnf.Lit(v+1))
	}
	return to
}

func shuffle[T any](rng *rand.Rand, items []T) {
	rng.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
}

// scrambled renames the variables, and shuffles the clauses and their literals.
func scrambled(rng *rand.Rand, s Subject, how string) Subject {
	to, clauses := scrambles[how](rng, s), clausesOf(s.Formula)
	shuffle(rng, clauses)
	for _, clause := range clauses {
		shuffle(rng, clause)
		for i, l := range clause {
			clause[i] = l / l.Var() * to[l.Var()-1]
		}
	}
	s.Formula, s.Board.Layout = formulaOf(clauses), s.Board.Layout.Renamed(to)
	for s.Formula.Variables() < len(to) {
		s.Formula.NewVar()
	}
	return s
}

// unaided decides a formula that does not say where its board is. The problem may be nil.
func unaided(t testing.TB, f *cnf.Formula, p *board.Problem) (Decision, error) {
	file := cnffile.File{File: cnf.File{Variables: f.Variables()}, Name: "f"}
	found, err := locate.Find(t.Context(), locate.Query{File: file, Formula: f, Problem: p})
	if err != nil {
		return Decision{}, err
	}
	return Decide(t.Context(), Subject{Formula: f, Board: found})
}

// mirrored returns the subject with its layout turned or mirrored.
func mirrored(t testing.TB, s Subject, symmetry board.Symmetry) Subject {
	p, terms := s.Board.Problem, make(map[board.Square][]cnf.Lit)
	for square, term := range s.Board.Layout.Terms() {
		terms[symmetry.Square(p.Size(), square)] = term
	}
	var err error
	if s.Board.Layout, err = encode.MappedLayout(p, terms); err != nil {
		t.Fatal(err)
	}
	return s
}

func storyOf(r recipe, p board.Problem) string {
	return fmt.Sprintf("%+v for size %d, %+v", r, p.Size(), p.Constraints())
}
