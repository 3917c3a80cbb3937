package fuzz

import (
	"bytes"
	"context"
	"math/big"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"queens.test/queens.git/backends/gini"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/engines"
	"queens.test/queens.git/internal/fuzz/cases"
	"queens.test/queens.git/internal/fuzz/fault"
	"queens.test/queens.git/internal/oracle"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat/formula"
)

// drawn returns the first cases on the lowest levels of every family of formulas that suits the engine.
func drawn(t *testing.T, engine string, count, levels int, each func(Family, testCase, formulaInput)) {
	entry, err := engines.Builtin().Find(engine)
	if err != nil {
		t.Fatal(err)
	}
	entry.Kind = engines.External // so that it gets the large formulas too
	f, _ := New(entry, 1, quiet{})
	for _, family := range Families() {
		if !family.suits(f.judge) || family.share == 0 { // package cases tests the fixed list of edge cases
			continue
		}
		for i := range count {
			draw := func() testCase {
				d := f.draw(slot{place: place{index: i}, level: i % levels, rng: rand.New(rand.NewPCG(uint64(i), 1))}, nil)
				d.Projects = d.Counts && i%4 < 2
				c, err := family.draw(t.Context(), d)
				if err != nil {
					t.Fatal(err)
				}
				return c
			}
			c := draw()
			in, isFormula := c.input.(formulaInput)
			if !isFormula {
				break
			}
			if again := draw().input.(formulaInput); !bytes.Equal(again.DIMACS(), in.DIMACS()) {
				t.Errorf("%s: %s came out otherwise the second time", family.Name, c.about)
			}
			each(family, c, in)
		}
	}
}

// gini gives the second opinion here, since the oracle already confirms a known answer before it is held against a solver.
func TestEveryKnownAnswerIsRight(t *testing.T) {
	unusual := cases.OdditiesNamed([]string{"no-clauses", "empty-clause", "unused-variables", "repeated-literals", "tautologies"})
	answers := map[string]map[bool]int{}
	drawn(t, "gini", 60, 3, func(family Family, c testCase, in formulaInput) {
		solver := gini.New()
		in.CopyTo(solver)
		if _, satisfiable, err := solver.Solve(t.Context()); err != nil || satisfiable != in.Expected.Satisfiable {
			t.Errorf("%s: the answer to %s is not %t (%v)", family.Name, c.about, in.Expected.Satisfiable, err)
		}
		if c.oddity == "" && unusual.AnyIn(cases.Case{Formula: in.Formula}) {
			t.Errorf("%s: %s has an oddity that it does not name", family.Name, c.about)
		}
		if answers[family.Name] == nil {
			answers[family.Name] = map[bool]int{}
		}
		answers[family.Name][in.Expected.Satisfiable]++
	})
	for name, count := range answers {
		if count[true] < 8 || count[false] < 8 && name != "hidden" {
			t.Errorf("%s is one-sided: %v", name, count)
		}
	}
}

func TestEveryKnownCountIsRight(t *testing.T) {
	drawn(t, "gophersat-count", 40, 2, func(family Family, c testCase, in formulaInput) {
		truth, err := oracle.Count(t.Context(), in.Formula)
		if err != nil || truth.Count.Cmp(in.Expected.Count) != 0 || truth.Satisfiable != in.Expected.Satisfiable {
			t.Errorf("%s: %s has %v models, not %v (%v)", family.Name, c.about, truth.Count, in.Expected.Count, err)
		}
	})
}

func TestTheManualHasEveryFamilyAndOddity(t *testing.T) {
	page, err := os.ReadFile("../../docs/checking.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range SkipNames() {
		if !strings.Contains(string(page), "| `"+name+"` |") {
			t.Errorf("docs/checking.md has no row for %s", name)
		}
	}
}

// Faults that only depth or size shows must be within reach of a solver that answers ten cases a second.
func TestDeepAndLargeFormulasComeEarly(t *testing.T) {
	for name, trigger := range map[string]func(formula.Formula) bool{
		"variable numbers past 2^16": func(f formula.Formula) bool { return f.Variables > 1<<16 },
		"a clause past 2^16": func(f formula.Formula) bool {
			return slices.ContainsFunc(f.Clauses, func(c formula.Clause) bool { return len(c) > 1<<16 })
		},
	} {
		// Saying "unknown" to all other formulas keeps the test quick.
		f := answering(t, func(_ context.Context, f formula.Formula) (cnf.Model, bool, error) {
			if trigger(f) {
				panic("planted")
			}
			return nil, false, run.Errorf(run.Timeout, "unknown")
		})
		f.judge.Engine.Kind = engines.External
		if found, err := start(t, f, Options{Cases: 300}).nextFault(t.Context()); found == nil {
			t.Errorf("%s: not among the first cases (%v)", name, err)
		}
	}
}

// A roundingCounter keeps its count in a double.
type roundingCounter struct{}

func (roundingCounter) Projects() bool { return false }

func (roundingCounter) CountModels(ctx context.Context, packed *cnf.Formula, _ []cnf.Lit) (*big.Int, run.Stats, error) {
	var f formula.Formula
	packed.CopyTo(&f)
	truth, err := oracle.Count(ctx, f)
	rounded, _ := new(big.Float).SetPrec(53).SetInt(truth.Count).Int(nil)
	return rounded, run.Stats{}, err
}

func TestACounterThatRoundsIsCaughtEarly(t *testing.T) {
	f, _ := New(engines.Entry{Kind: engines.External, Counter: roundingCounter{}}, time.Hour, quiet{})
	if found, err := start(t, f, Options{Cases: 60}).nextFault(t.Context()); found == nil || found.Kind != fault.WrongSet {
		t.Errorf("got %+v, %v", found, err)
	}
}
