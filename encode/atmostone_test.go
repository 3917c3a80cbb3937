package encode

import (
	"fmt"
	"math/bits"
	"slices"
	"testing"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/propagate"
)

func lineFormula(atMostOne AtMostOne, k int) *cnf.Formula {
	f := new(cnf.Formula)
	atMostOne(f, newVars(f, k))
	return f
}

func allSpecs() (specs []string) {
	for _, b := range builtins {
		specs = append(specs, b.Name)
		for parameter := 2; parameter <= 7 && b.with != nil; parameter++ {
			specs = append(specs, fmt.Sprint(b.Name, ":", parameter))
		}
		if b.with != nil {
			specs = append(specs, b.Name+":sqrt")
		}
	}
	return specs
}

func mustParse(t testing.TB, spec string) Encoding {
	t.Helper()
	e, err := Parse(spec)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// extensions counts the models that extend the assumptions, up to most.
func extensions(index *propagate.Index, assumed []cnf.Lit, most int) int {
	values := index.Propagate(assumed...)
	if values == nil {
		return 0
	}
	for v := cnf.Lit(1); int(v) < len(values); v++ {
		if values.Of(v) == propagate.Open {
			count := extensions(index, append(assumed, -v), most)
			if count < most {
				count += extensions(index, append(assumed, v), most-count)
			}
			return count
		}
	}
	return 1
}

// properties derives from the clauses what a line's encoding does.
func properties(atMostOne AtMostOne, k int) (right, propagates, oneModel bool) {
	index := propagate.New(lineFormula(atMostOne, k))
	right, propagates, oneModel = true, true, true
	for row := range uint(1) << k {
		assumed := make([]cnf.Lit, k)
		for i := range assumed {
			assumed[i] = cnf.Lit(i+1) * cnf.Lit(int(row>>i&1)*2-1)
		}
		count := extensions(index, assumed, 2)
		right = right && (count > 0) == (bits.OnesCount(row) <= 1)
		oneModel = oneModel && count <= 1
	}
	for x := cnf.Lit(1); int(x) <= k; x++ {
		values := index.Propagate(x)
		for y := cnf.Lit(1); int(y) <= k; y++ {
			propagates = propagates && values != nil && (x == y || values.Of(y) == propagate.False)
		}
	}
	return right, propagates, oneModel
}

func TestTruthTablesAndProperties(t *testing.T) {
	for _, spec := range allSpecs() {
		e := mustParse(t, spec)
		alwaysOneModel := true
		for k := 2; k <= 11; k++ {
			right, propagates, oneModel := properties(e.atMostOne[rows], k)
			alwaysOneModel = alwaysOneModel && oneModel
			if !right {
				t.Errorf("%s of %d is not at-most-one", spec, k)
			}
			for _, b := range builtins {
				if b.Name == spec && b.Propagates != propagates {
					t.Errorf("%s of %d: propagation is %v, but listed otherwise", spec, k, propagates)
				}
			}
		}
		if e.oneModel[rows] != alwaysOneModel {
			t.Errorf("%s: one model is %v, but listed otherwise", spec, alwaysOneModel)
		}
	}
}

func TestPropertiesCatchPlantedFaults(t *testing.T) {
	if right, _, _ := properties(func(s cnf.Sink, lits []cnf.Lit) { pairwise(s, lits[1:]) }, 4); right {
		t.Error("a forgotten literal passed")
	}
	hidden := func(s cnf.Sink, lits []cnf.Lit) { // right, but only a decision on v shows it
		v := s.NewVar()
		s.AddClause(-lits[0], -lits[1], v)
		s.AddClause(-lits[0], -lits[1], -v)
	}
	if right, propagates, oneModel := properties(hidden, 2); !right || propagates || oneModel {
		t.Errorf("got %v, %v, %v", right, propagates, oneModel)
	}
}

// Truth tables stop before the recursive encodings recurse far.
func TestLongLinesPropagate(t *testing.T) {
	for _, spec := range allSpecs() {
		for _, k := range []int{17, 23, 32, 50, 101} {
			index := propagate.New(lineFormula(mustParse(t, spec).atMostOne[rows], k))
			for x := cnf.Lit(1); int(x) <= k; x++ {
				values, open := index.Propagate(x), 0
				for y := cnf.Lit(1); int(y) <= k && values != nil; y++ {
					open += int(values.Of(y) - propagate.False)
				}
				if open != 2 {
					t.Fatalf("%s of %d: literal %d does not set the others false", spec, k, x)
				}
			}
		}
	}
}

// A graph first wins at a length that no truth table reaches.
func TestMultipartiteAllowsEachLiteralAndNoPair(t *testing.T) {
	for k := 20; k <= 130; k++ {
		f := lineFormula(multipartite, k)
		index := propagate.New(f)
		if planned := withGraphs.cheapest(k).clauses; f.Len() != planned || planned > withoutGraphs.cheapest(k).clauses {
			t.Fatalf("length %d has %d clauses, and its plan %d", k, f.Len(), planned)
		}
		none := negate(newVars(new(cnf.Formula), k))
		if extensions(index, none, 1) == 0 {
			t.Fatalf("an empty line of %d is refused", k)
		}
		for x := cnf.Lit(1); int(x) <= k; x++ {
			values := index.Propagate(x)
			others := slices.Delete(slices.Clone(none), int(x-1), int(x))
			if values == nil || values.OfAll(others) != propagate.True || x%16 == 1 && extensions(index, []cnf.Lit{x}, 1) == 0 {
				t.Fatalf("literal %d of %d is refused, or does not set the others false", x, k)
			}
		}
	}
}

func TestLinesAreNoLargerThanPeers(t *testing.T) {
	for spec, most := range map[string]int{
		"pairwise": 4950, "sequential": 296, "ladder": 400, "bitwise": 700, "split": 294, "commander": 317,
		"product": 258, "bimander": 622, "totalizer": 396, "network": 592, "compact": 248, "multipartite": 246,
	} {
		if got := lineFormula(mustParse(t, spec).atMostOne[rows], 100).Len(); got > most {
			t.Errorf("%s of 100 has %d clauses, want at most %d", spec, got, most)
		}
	}
}
