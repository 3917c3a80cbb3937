package cnffile

import (
	"bytes"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/native"
)

func TestHeaderReadsBack(t *testing.T) {
	for i, p := range testkit.RandomProblems(t, 1, 160, 9) {
		e := mustEncoding(t, []string{"pairwise", "log", "order"}[i%3]).With(encode.Modifier(i % 8))
		if i%16 >= 8 {
			e = e.Shuffled(uint64(i))
		}
		var text bytes.Buffer
		if err := (Export{Problem: p, Encoding: e}).Write(&text); err != nil {
			t.Fatal(err)
		}
		file, err := Read("f", &text, new(cnf.Formula))
		if err != nil || file.Warnings != nil {
			t.Fatal(err, file.Warnings)
		}
		want, _ := e.Layout(p)
		got, _, err := file.Header()
		if err != nil || !reflect.DeepEqual(got.Problem(), want.Problem()) || !reflect.DeepEqual(maps.Collect(got.Terms()), maps.Collect(want.Terms())) {
			t.Fatalf("%v of %+v reads back as %+v, %v", e, p, got, err)
		}
	}
}

// readHeader reads a header whose lines are joined by "/", and lack "c queens" but for those of squares.
func readHeader(header string) (l encode.Layout, found bool, err error) {
	text := strings.ReplaceAll("/"+header, "/", "\nc queens ")
	file, err := cnf.Read(strings.NewReader(strings.ReplaceAll(text, "queens square ", "square ")+"\np cnf 0 0"), new(cnf.Formula), tag)
	if err != nil {
		return l, false, err
	}
	return File{File: file, Name: "f"}.Header()
}

func TestDamagedHeadersAreRefused(t *testing.T) {
	for header, want := range map[string]string{
		"format 1/size 4":                                   "cut short",
		"format 1/size x/end":                               `"c queens size x"`,
		"format 1/size 4/given 4,0/end":                     "off the",
		"format 1/size 4/excluded sideways:1/end":           "off the",
		"format 1/size 4/squares 0,0=1/end":                 "renamed",
		"format 1/size 4/renamed/squares 0,0=1 0,1=-1/end":  "used twice",
		"format 1/size 4/colour red/end":                    "not part of the format",
		"format 3/size 4/end":                               "use a newer one",
		"format 2/size 1/end":                               "f: the square (0,0) is lacking",
		"format 2/size 1/square 0 0 1 0/square 0 0 2 0/end": "f:5: the square (0,0) is named twice",
		"format 2/size 1/square 0 0 1 0/square 0 1 2 0/end": "off the 1×1 board",
	} {
		if _, _, err := readHeader(header); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", header, err, want)
		}
	}
}

func TestEachSolutionIsInOneCube(t *testing.T) {
	for i, p := range testkit.RandomProblems(t, 2, 200, 8) {
		l, _ := mustEncoding(t, []string{"pairwise", "log", "order"}[i%3]).With(encode.Prune * encode.Modifier(i%2)).Layout(p)
		all := cubes(l, 1+i%50)
		for _, s := range testkit.Collect(t, native.Naive{}.Solutions(t.Context(), p)) {
			holding := slices.DeleteFunc(slices.Clone(all), func(cube []board.Square) bool {
				return slices.ContainsFunc(cube, func(q board.Square) bool { return s[q.Row] != q.Col })
			})
			if len(holding) != 1 {
				t.Fatalf("%v of %+v is in the cubes %v", s, p, holding)
			}
		}
	}
}

func FuzzHeader(f *testing.F) {
	f.Add("format 1/size 4/given 0,1/blocked 1,1/excluded rising:2/unique/renamed/squares 1,3=-2 2,0=1/end")
	f.Fuzz(func(t *testing.T, header string) {
		l, found, err := readHeader(header)
		if !found || err != nil || l.Problem().Size() > 100 {
			return
		}
		for s, lit := range l.Squares() {
			if lit == 0 || l.Lit(s) != lit {
				t.Fatalf("square %v has %d and %d", s, lit, l.Lit(s))
			}
		}
	})
}
