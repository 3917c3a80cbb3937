package cnf_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/dev/testkit"
)

func read(text string) (*cnf.Formula, cnf.File, error) {
	f := new(cnf.Formula)
	file, err := cnf.Read(strings.NewReader(text), f, "queens")
	return f, file, err
}

func clauses(f *cnf.Formula) string { return fmt.Sprint(slices.Collect(f.Clauses())) }

func TestSamplesHaveTheirModels(t *testing.T) {
	for name, want := range map[string]int{
		"satlib-trailer": 3, "spanning-lines": 3, "commented-header": 3, "padded-header": 3, "blank-lines": 1, "no-final-newline": 1,
		"unused-variables": 8, "two-projections": 15, "queens4-sequential": 32, "queens4-reused-auxiliaries": 0,
	} {
		text, err := os.ReadFile(testkit.Sample("dimacs", name+".cnf"))
		if err != nil {
			t.Fatal(err)
		}
		for _, end := range []string{"\n", "\r\n", "\r", "\t\n\n"} {
			f, file, err := read(strings.ReplaceAll(string(text), "\n", end))
			for f.Variables() < file.Variables {
				f.NewVar()
			}
			if got := len(testkit.Models(f)); err != nil || got != want || file.Warnings != nil {
				t.Errorf("%s with %q: %d models, %v, %v; want %d", name, end, got, file.Warnings, err, want)
			}
		}
	}
}

func TestReadTakesQuirks(t *testing.T) {
	for _, c := range []struct{ text, clauses, warning string }{
		{"p cnf 2 2\n1 0 -2\t0", "[[1] [-2]]", ""},
		{"p cnf 2 1\n1\nc in the middle 5 0\n+2 0 c and after\n", "[[1 2]]", ""},
		{"c " + strings.Repeat("\xff", 1<<20) + "\nc" + strings.Repeat("-", 999) + "\np cnf 1 1\n1 0\n\x1a", "[[1]]", ""},
		{"p cnf 1 2\n1 0\n0\n", "[[1] []]", ""},
		{"p cnf 2 2\n-1 0\n1", "[[-1] [1]]", "no closing 0"},
		{"p cnf 2 2\n-1\n2\n", "[[-1 2]]", "read as one"},
		{"1 2 0\n", "[[1 2]]", "no \"p cnf\" header"},
		{"p cnf\n1 2 0\n", "[[1 2]]", "has no counts"},
		{"p cnf 2\n1 2 0\n", "[[1 2]]", "only one of its two counts"},
		{"p cnf 1 1\n1 2 0\n", "[[1 2]]", "clauses use 2"},
		{"p cnf 2 99999999999\n1 2 0\n", "[[1 2]]", "file has 1"},
		{"p cnf 99999999999 1\n1 2 0\n", "[[1 2]]", "past the limit"},
	} {
		f, file, err := read(c.text)
		warnings := strings.Join(file.Warnings, "\n")
		if err != nil || clauses(f) != c.clauses || !strings.Contains(warnings, c.warning) || (warnings == "") != (c.warning == "") {
			t.Errorf("%.40q: %s, %q, %v", c.text, clauses(f), warnings, err)
		}
	}
}

func TestReadKeepsProjectionsAndTaggedComments(t *testing.T) {
	_, file, err := read("c queens size  8\nc ind 3 0\nc ind 1 0\nc p show 2 3 0\nc project by me\nc other\np cnf 5 0\n")
	if want := (cnf.File{Variables: 5, Projection: []cnf.Lit{1, 2, 3}, Comments: []string{"size 8"}}); err != nil || !reflect.DeepEqual(file, want) {
		t.Errorf("got %+v, %v", file, err)
	}
}

func TestReadReportsErrorsByLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                              "line 1: the file has neither",
		"p cnf 2 1\r\n\r\n1 x 0\r\n":    `line 3: "x" is no literal`,
		"p cnf 2 1\n1 2.5 0\n":          `line 2: "2.5" is no literal`,
		"p cnf 2 1\n1 - 2 0\n":          `line 2: "-" is no literal`,
		"p cnf 2 1\n1 -0 0\n":           `line 2: "-0" is no literal: 0 ends a clause, so variables count from 1`,
		"p cnf 2 1\n1 4294967297 0\n":   "line 2: literal 4294967297 is past",
		"c\np cnf x\n":                  "line 2: the header should be",
		"p wcnf 2 1\n":                  `line 1: the format is "wcnf"`,
		"p cnf 1 1\n1 0\np cnf 1 1\n":   "line 3: a second header",
		"p cnf 1 2\n1 0\n%\n-1 0\n":     `line 4: "-1" follows the %`,
		"p cnf 3 1\n1 c2 3 0\n-1 0\n":   `line 2: "c2" is no literal`,
		strings.Repeat("0", 100) + "\n": "is no literal",
	} {
		if _, _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, os.ErrClosed }

func TestWriterFails(t *testing.T) {
	if err := cnf.Write(fullDisk{}, testkit.Formula(1, 0)); !errors.Is(err, os.ErrClosed) {
		t.Errorf("a failed write gave %v", err)
	}
	if err := cnf.NewWriter(new(bytes.Buffer), 0, 1).Close(); err == nil {
		t.Error("an inexact header passed")
	}
}

func TestShuffleKeepsTheModels(t *testing.T) {
	f := testkit.Formula(1, -2, 3, 0, -1, 4, 0, 2, 5, -4, 0, 3, 0)
	var shuffled cnf.Formula
	renamed := f.ShuffleTo(&shuffled, 7)
	// Pinned, because a published seed must keep its formula.
	if got, want := clauses(&shuffled), "[[2 3 1] [-1 5] [2] [-5 -3 -4]]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	models := testkit.Models(&shuffled)
	for _, m := range models {
		var back cnf.Model
		for _, l := range renamed {
			back = append(back, m.Holds(l))
		}
		if i := f.Falsified(back); i >= 0 {
			t.Errorf("%v falsifies clause %d", back, i)
		}
	}
	if len(models) != len(testkit.Models(f)) {
		t.Errorf("the shuffled formula has %d models", len(models))
	}
}

func TestFalsifiedFindsTheClause(t *testing.T) {
	f := testkit.Formula(1, 2, 0, -1, 3, 0, -9, 0)
	for want, m := range map[int]cnf.Model{0: nil, 1: {true}, -1: {true, false, true}} {
		if got := f.Falsified(m); got != want {
			t.Errorf("%v: got %d, want %d", m, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("c ind 1 0\np cnf 3 2\n1 -2\n0 3 0\n%\n0\n")
	f.Fuzz(func(t *testing.T, text string) {
		if regexp.MustCompile(`[0-9]{6}`).MatchString(text) {
			t.Skip("declaring so many variables only takes time")
		}
		formula, file, err := read(text)
		if err != nil {
			if _, ok := errors.AsType[*cnf.SyntaxError](err); !ok {
				t.Fatalf("%v has no line", err)
			}
			return
		}
		var written strings.Builder
		if err := cnf.Write(&written, formula, file.Projection...); err != nil {
			t.Fatal(err)
		}
		again, refile, err := read(written.String())
		if err != nil || clauses(again) != clauses(formula) || refile.Warnings != nil || !slices.Equal(refile.Projection, file.Projection) {
			t.Fatalf("%q reads back as %s, %+v, %v", written.String(), clauses(again), refile, err)
		}
	})
}

func Example() {
	var f cnf.Formula
	a, b := f.NewVar(), f.NewVar()
	f.AddClause(a, b)
	f.AddClause(-a, -b)
	if err := cnf.Write(os.Stdout, &f); err != nil {
		panic(err)
	}
	fmt.Println(f.Falsified(cnf.Model{true, true}))
	// Output:
	// p cnf 2 2
	// 1 2 0
	// -1 -2 0
	// 1
}

func TestLiteralsOfEveryLengthAreWritten(t *testing.T) {
	for limit := int64(10); limit < 1e10; limit *= 10 {
		for _, v := range []int64{limit / 10, limit - 1, 1234567891 % limit} {
			var text strings.Builder
			w := cnf.NewWriter(&text, 0, 1)
			w.AddClause(cnf.Lit(v), cnf.Lit(-v))
			if want := fmt.Sprintf("p cnf 0 1\n%d %d 0\n", v, -v); w.Close() != nil || text.String() != want {
				t.Errorf("got %q, want %q", text.String(), want)
			}
		}
	}
}
