package cases

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"testing"

	"queens.test/queens.git/backends/gini"
	"queens.test/queens.git/internal/fuzz/formula"
	"queens.test/queens.git/native"
)

func draw(index, level int) Draw {
	return Draw{Rand: rand.New(rand.NewPCG(uint64(index), uint64(level))), Index: index, Level: level, Reference: native.Engine{Threads: 1}}
}

func must(t *testing.T, family Family, d Draw) Case {
	t.Helper()
	c, err := family(t.Context(), d)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func satisfiable(t *testing.T, f formula.Formula) bool {
	solver := gini.New()
	f.CopyTo(solver)
	_, satisfiable, err := solver.Solve(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return satisfiable
}

func TestEveryAnswerIsRight(t *testing.T) {
	for name, family := range map[string]Family{
		"random": Random, "boards": Boards, "arithmetic": Arithmetic, "circuit": Circuit, "codes": Codes,
		"hidden": Hidden, "disguised": Disguised, "untidy": Untidy,
	} {
		answers := map[bool]int{}
		for i := range 90 {
			c := must(t, family, draw(i, i%3))
			if answers[c.Satisfiable]++; satisfiable(t, c.Formula) != c.Satisfiable {
				t.Errorf("%s: the answer to %s is not %t", name, c.About, c.Satisfiable)
			}
			if again := must(t, family, draw(i, i%3)); !bytes.Equal(again.DIMACS(), c.DIMACS()) {
				t.Errorf("%s: %s came out otherwise the second time", name, c.About)
			}
			// With --skip edge,untidy a faulty reader must be out of the way.
			_, unused := c.Occurring()
			if len(c.Clauses) == 0 || c.HasEmptyClause() || len(unused) > 0 || c.Quirk == "" && c.Tidy().Size() != c.Size() {
				t.Errorf("%s: %s has a quirk", name, c.About)
			}
		}
		if answers[true] < 15 || answers[false] < 15 && name != "hidden" {
			t.Errorf("%s is one-sided: %v", name, answers)
		}
	}
}

func TestEveryCountIsRight(t *testing.T) {
	for name, family := range map[string]Family{"random": Random, "boards": Boards, "circuit": Circuit, "untidy": Untidy, "parts": Parts} {
		for i := range 40 {
			d := draw(i, i%2)
			d.Counts, d.Projects = true, i%4 < 2
			c := must(t, family, d)
			if count, err := c.Formula.Count(t.Context()); err != nil || count.Cmp(c.Count) != 0 || c.Satisfiable != (count.Sign() > 0) {
				t.Errorf("%s: %s has %v models, not %v (%v)", name, c.About, count, c.Count, err)
			}
			if len(c.Onto) > 0 && !d.Projects {
				t.Errorf("%s: %s is projected", name, c.About)
			}
		}
	}
}

func TestSomeCountsPassAWord(t *testing.T) {
	for i := range 20 {
		d := draw(i, Levels-1)
		if d.Counts = true; must(t, Parts, d).Count.BitLen() > 64 {
			return
		}
	}
	t.Error("none does")
}

func TestEdgeCasesAreFaultlessDIMACS(t *testing.T) {
	if len(edges()) != Edges {
		t.Fatalf("there are %d", len(edges()))
	}
	for i := range Edges {
		c := must(t, Edge, draw(i, 0))
		read, warnings, err := formula.Read(t.Context(), c.About, bytes.NewReader(c.DIMACS()))
		if err != nil || len(warnings) > 0 || read.Variables != c.Variables || !reflect.DeepEqual(read.CNF(), c.CNF()) {
			t.Errorf("%s is read as another formula: %v %v", c.About, warnings, err)
		}
		if satisfiable(t, c.Formula) != c.Satisfiable || c.Quirk != "" && satisfiable(t, c.Control) != c.Satisfiable {
			t.Errorf("%s or its control has another answer than %t", c.About, c.Satisfiable)
		}
	}
}

func TestEachPlaceOfALongClauseMatters(t *testing.T) {
	const length = 20
	for place := range length {
		f := longClauses(length, 1)
		for i, c := range f.Clauses[:length] {
			f.Clauses[i] = append(c[:place:place], c[place+1:]...)
		}
		if satisfiable(t, f) {
			t.Errorf("literal %d can be lost unseen", place)
		}
	}
}
