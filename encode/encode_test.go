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

func specs() []string {
	specs := []string{"ladder/bimander:sqrt/sequential"}
	for _, b := range slices.Concat(encode.Builtins(), encode.Models()) {
		specs = append(specs, b.Name)
	}
	return specs
}

func TestEveryEncodingHasTheNativeSolutions(t *testing.T) {
	for i, spec := range specs() {
		t.Run(spec, func(t *testing.T) {
			t.Parallel()
			check := func(e encode.Encoding, p board.Problem) {
				want := testkit.Collect(t, native.Naive{}.Solutions(t.Context(), p.WithUnique(e.Modifiers()&encode.Unique != 0)))
				testkit.SameBoards(t, p, solutions(t, e, p), want)
			}
			for n := 1; n <= 9; n++ {
				check(parse(t, spec), testkit.Empty(t, n))
			}
			for j, p := range testkit.RandomProblems(t, uint64(i), 128, 8) {
				e := parse(t, spec).With(encode.Modifier(j % 8))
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
	specs := specs()
	for i, p := range append(testkit.RandomProblems(t, 1, 360, 12), testkit.Empty(t, 40)) {
		e := parse(t, specs[i%len(specs)]).With(encode.Modifier(i % 8))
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
	for spec, want := range map[string]int{
		"pairwise": 2, "ladder": 2, "compact": 2, "ladder+unique": 1, "sequential": 32,
		"log": 2, "order+cols": 2, "log+unique": 1, "ladder/pairwise/ladder": 2, "pairwise/ladder/sequential": 32,
	} {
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
	for _, spec := range []string{"pairwise", "sequential", "compact+cols", "order"} {
		var f cnf.Formula
		var text bytes.Buffer
		e, p := parse(t, spec), testkit.Empty(t, 60)
		layout, _ := e.Encode(&f, p)
		size, _ := e.Size(p)
		if err := cnf.Write(&text, &f, layout.Lits()[:min(size.Auxiliary, 1)*3600]...); err != nil {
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
		{"multipartite+cols", 100, 98_826}, {"log", 8, 504}, {"order", 8, 552},
	} {
		if size, err := parse(t, c.spec).Size(testkit.Empty(t, c.n)); err != nil || size.Clauses != c.clauses {
			t.Errorf("%s of %d: %d clauses, %v; want %d", c.spec, c.n, size.Clauses, err, c.clauses)
		}
	}
}

func TestAMixedEncodingGivesEachKindOfLineItsOwn(t *testing.T) {
	var f cnf.Formula
	if _, err := parse(t, "sequential/pairwise/bitwise").Encode(&f, testkit.Empty(t, 2)); err != nil {
		t.Fatal(err)
	}
	const rows, columns, diagonals = "[1 2] [-1 5] [-2 -5] [3 4] [-3 6] [-4 -6]", "[-1 -3] [-2 -4]", "[-2 -7] [-3 7] [-1 -8] [-4 8]"
	if got, want := fmt.Sprint(slices.Collect(f.Clauses())), fmt.Sprintf("[%s %s %s]", rows, columns, diagonals); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// The board is wider than a machine word, unlike those that are solved here.
func TestPruningKeepsTheSquaresThatMayHoldAQueen(t *testing.T) {
	given := []board.Square{{Row: 3, Col: 64}, {Row: 100, Col: 7}}
	p := testkit.Problem(t, 130, board.Constraints{
		Queens: given, Blocked: []board.Square{{Row: 129, Col: 128}},
		Excluded: []board.Diagonal{{Direction: board.Falling, Index: 200}, {Direction: board.Rising, Index: 191}},
	})
	layout, err := parse(t, "pairwise+prune").Layout(p)
	if err != nil {
		t.Fatal(err)
	}
	for at := range 130 * 130 {
		s := board.Square{Row: at / 130, Col: at % 130}
		attacked := slices.ContainsFunc(given, func(q board.Square) bool {
			return q.Row == s.Row || q.Col == s.Col || q.Row+q.Col == s.Row+s.Col || q.Row-q.Col == s.Row-s.Col
		})
		if open := layout.Lit(s) != 0; open == (attacked || p.Forbids(s)) {
			t.Fatalf("square %v is open: %v", s, open)
		}
	}
}

func TestMappedLayout(t *testing.T) {
	type terms = map[board.Square][]cnf.Lit
	a, b, fixed := board.Square{}, board.Square{Col: 1}, board.Square{Row: 1}
	p := testkit.Problem(t, 2, board.Constraints{Queens: []board.Square{fixed}})
	for want, terms := range map[string]terms{
		"true [3 -1] 3 [(1,0) (0,0)]":               {a: {3}, b: {-1}},
		"false [1] 1 [(1,0) (0,0)]":                 {a: {1}, b: {-1}},
		"false [1 2 3] 0 [(1,0) (0,1)]":             {a: {3, 2}, b: {3, -2, 1}},
		"false [] 0 [(1,0) (0,0)]":                  {a: nil},
		"square (0,2) is off the board":             {{Col: 2}: {1}},
		"literal 0 of square (0,0) is out of range": {a: {1, 0}},
	} {
		l, err := encode.MappedLayout(p, terms)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(l.Direct(), l.Lits(), l.Lit(a), l.Queens(cnf.Model{true, false, true}))
		}
		if got != want {
			t.Errorf("%v: got %s, want %s", terms, got, want)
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
		"Product+unique+cols+cols":      "product+cols+unique",
		"commander:04":                  "commander:4",
		"sequentail":                    `did you mean "sequential"`,
		"pairwise+col":                  `did you mean "cols"`,
		"pairwise:3":                    "takes no parameter",
		"bimander:1":                    "2 or more",
		"Binomial":                      "pairwise",
		"naive+cols":                    "pairwise+cols",
		"binary":                        "bitwise",
		"seqcounter":                    "sequential",
		"bimander:SQRT":                 "bimander:sqrt",
		"naive/ladder/commander:4+cols": "pairwise/ladder/commander:4+cols",
		"naive/pairwise/binomial":       "pairwise",
		"ladder/product":                "three names",
		"ladder/prodcut/ladder":         `did you mean "product"`,
		"ladder+cols/ladder/split":      "modifiers come last",
		"order/ladder/ladder":           "cannot be mixed",
		"":                              "unknown encoding",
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
