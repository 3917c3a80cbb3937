package cases

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"testing"

	"queens.test/queens.git/backends/gini"
	"queens.test/queens.git/internal/oracle"
	"queens.test/queens.git/internal/sat/formula"
	"queens.test/queens.git/native"
)

func draw(index, level int) Draw {
	return Draw{Rand: rand.New(rand.NewPCG(uint64(index), uint64(level))), Index: index, Level: level, Reference: oracle.Reference{Engine: native.Engine{Threads: 1}}}
}

func must(t *testing.T, family Generator, d Draw) Case {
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

func TestSomeCountsPassAWord(t *testing.T) {
	for i := range 20 {
		d := draw(i, Levels-1)
		d.Counts = true
		if must(t, Parts, d).Count.BitLen() > 64 {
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
		if c.Oddity != "" && (c.Oddity.Name() == "" || !c.Oddity.IsLayout() && !c.Oddity.isIn(c.Formula) || c.Oddity.isIn(c.Control)) {
			t.Errorf("%s has no name, or is not told from its control", c.About)
		}
		if satisfiable(t, c.Formula) != c.Satisfiable || c.Oddity != "" && satisfiable(t, c.Control) != c.Satisfiable {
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
