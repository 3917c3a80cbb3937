package encode_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/backends/gini"
	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/native"
)

func parse(t testing.TB, spec string) encode.Encoding {
	t.Helper()
	e, err := encode.Parse(spec)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func solutions(t *testing.T, e encode.Encoding, p board.Problem) []board.Solution {
	return testkit.Collect(t, backends.Engine{NewSolver: gini.New, Encoding: e, Threads: 1}.Solutions(t.Context(), p))
}

func TestEveryEncodingHasTheNativeSolutions(t *testing.T) {
	for i, b := range encode.Builtins() {
		t.Run(b.Name, func(t *testing.T) {
			t.Parallel()
			check := func(e encode.Encoding, p board.Problem) {
				want := testkit.Collect(t, native.Naive{}.Solutions(t.Context(), p.WithUnique(e.Modifiers()&encode.Unique != 0)))
				testkit.SameBoards(t, p, solutions(t, e, p), want)
			}
			for n := 1; n <= 9; n++ {
				check(parse(t, b.Name), testkit.Empty(t, n))
			}
			for j, p := range testkit.RandomProblems(t, uint64(i), 128, 8) {
				e := parse(t, b.Name).With(encode.Modifier(j % 8))
				if j%16 >= 8 {
					e = e.Shuffled(uint64(j))
				}
				check(e, p)
			}
		})
	}
}

func TestUniqueGivesThePublishedClasses(t *testing.T) {
	for n := 1; n <= 11; n++ {
		_, want := testkit.Published(t, n)
		if got := len(solutions(t, parse(t, "pairwise+cols+unique"), testkit.Empty(t, n))); int64(got) != want {
			t.Errorf("N=%d: got %d, want %d", n, got, want)
		}
	}
}

func TestSizeIsExact(t *testing.T) {
	builtins := encode.Builtins()
	for i, p := range append(testkit.RandomProblems(t, 1, 264, 12), testkit.Empty(t, 40)) {
		e := parse(t, builtins[i%len(builtins)].Name).With(encode.Modifier(i % 8))
		var f cnf.Formula
		layout, err := e.Encode(&f, p)
		if err != nil {
			t.Fatal(err)
		}
		got, err := e.Size(p)
		want := encode.Size{
			Variables: int64(f.Variables()), Auxiliary: int64(f.Variables() - len(layout.Lits())), Clauses: int64(f.Len()),
			Literals: int64(len(slices.Concat(slices.Collect(f.Clauses())...))), Bytes: got.Bytes, OneModel: got.OneModel,
		}
		if err != nil || got != want {
			t.Fatalf("%v of %+v: got %+v, %v; want %+v", e, p, got, err, want)
		}
	}
}

func TestOneModelMeansOneModel(t *testing.T) {
	for spec, want := range map[string]int{"pairwise": 2, "ladder": 2, "compact": 2, "ladder+unique": 1, "sequential": 32} {
		var f cnf.Formula
		e, p := parse(t, spec), testkit.Empty(t, 4)
		_, errEncode := e.Encode(&f, p)
		size, errSize := e.Size(p)
		if got := len(testkit.Models(&f)); errEncode != nil || errSize != nil || got != want || size.OneModel != (want <= 2) {
			t.Errorf("%s: %d models, OneModel %v; want %d", spec, got, size.OneModel, want)
		}
	}
}

func TestBytesAreEstimatedClosely(t *testing.T) {
	for _, spec := range []string{"pairwise", "sequential", "compact+cols"} {
		var f cnf.Formula
		var text bytes.Buffer
		e, p := parse(t, spec), testkit.Empty(t, 60)
		layout, _ := e.Encode(&f, p)
		size, _ := e.Size(p)
		if err := cnf.WriteProjected(&text, &f, cnf.Ind, layout.Lits()[:min(size.Auxiliary, 1)*3600]); err != nil {
			t.Fatal(err)
		}
		if ratio := float64(size.Bytes) / float64(text.Len()); ratio < 0.95 || ratio > 1.05 {
			t.Errorf("%s: estimated %d bytes for %d", spec, size.Bytes, text.Len())
		}
	}
}

func TestKnownSizes(t *testing.T) {
	for _, c := range []struct {
		spec    string
		n       int
		clauses int64
	}{
		{"pairwise", 8, 736}, {"pairwise+cols", 1000, 1_664_669_000}, {"sequential+cols", 100, 117_812},
		{"compact+cols", 8, 524}, {"compact+cols", 30, 9598}, {"compact+cols", 100, 101_156}, {"compact+cols", 1000, 8_803_706},
	} {
		if size, err := parse(t, c.spec).Size(testkit.Empty(t, c.n)); err != nil || size.Clauses != c.clauses {
			t.Errorf("%s of %d: %d clauses, %v; want %d", c.spec, c.n, size.Clauses, err, c.clauses)
		}
	}
}

func TestVariablesAreNumberedRowByRow(t *testing.T) {
	layout, err := parse(t, "sequential+cols+unique").Layout(testkit.Empty(t, 5))
	if got := layout.Lit(board.Square{Row: 2, Col: 3}); err != nil || got != 14 {
		t.Errorf("got %d, %v", got, err)
	}
}

func TestParse(t *testing.T) {
	for spec, want := range map[string]string{
		"Product+unique+cols+cols": "product+cols+unique",
		"commander:04":             "commander:4",
		"sequentail":               `did you mean "sequential"`,
		"pairwise+col":             `did you mean "cols"`,
		"pairwise:3":               "takes no parameter",
		"bimander:1":               "2 or more",
		"":                         "unknown encoding",
	} {
		e, err := encode.Parse(spec)
		if err == nil && e.String() != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, %v; want %s", spec, e, err, want)
		}
	}
}

func Example() {
	p, _ := board.New(8, board.Constraints{})
	e, _ := encode.Parse("sequential+cols")
	var f cnf.Formula
	layout, err := e.Encode(&f, p)
	if err != nil {
		panic(err)
	}
	fmt.Println(f.Variables(), "variables and", f.Len(), "clauses")
	fmt.Println("a queen on (1,2) is variable", layout.Lit(board.Square{Row: 1, Col: 2}))
	// Output:
	// 274 variables and 604 clauses
	// a queen on (1,2) is variable 11
}
