package solveroutput

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/run"
)

func readAll(text string) (models [][]int32, s Summary, err error) {
	s, err = Read(strings.NewReader(text), Options{}, func(lits []int32) error {
		models = append(models, slices.Clone(lits))
		return nil
	})
	return models, s, err
}

// outcome describes a result in a few words.
func outcome(s Summary, err error) string {
	if fault, ok := errors.AsType[*SyntaxError](err); ok {
		return fmt.Sprint("fault at ", fault.Line)
	}
	switch {
	case errors.Is(err, ErrNoModel):
		return "no model"
	case errors.Is(err, ErrCutShort):
		return "cut short"
	case errors.Is(err, ErrCount):
		return "count"
	}
	text := fmt.Sprint(s.Status, " ", s.Models)
	for i, set := range []bool{s.Exhausted, s.Interrupted, !s.Stated, err != nil} {
		if set {
			text += []string{" exhausted", " interrupted", " unstated", " error"}[i]
		}
	}
	return text
}

func TestHalfUTF16IsNoAnswer(t *testing.T) {
	text := strings.Repeat("c log\n", 50) + strings.Join(strings.Split("s SATISFIABLE\nv 1\n", ""), "\x00") + "v 2 0\n"
	if _, s, err := readAll(text); outcome(s, err) != "fault at 51" {
		t.Errorf("got %s: %v", outcome(s, err), err)
	}
}

func TestSamples(t *testing.T) {
	const all = "satisfiable 92 exhausted"
	special := map[string]string{
		"clasp-n0.q8.out": all, "cms-maxsol1000.q8.out": all, "picosat-all.q8.out": all,
		"cms-maxsol5.q8.out": "satisfiable 5",
		"clasp.q1.out":       "satisfiable 1 exhausted", "picosat-all.q1.out": "satisfiable 1 exhausted",
		"minisat.q1.out": "no model", "minisat.q8.out": "no model",
	}
	statistics := map[string][2]int64{"cadical.q3.out": {3, 2}, "cms.q8.out": {22, 47}, "minisat.q8.out": {22, 49}}
	paths, _ := filepath.Glob(testkit.Sample("solver-output", "*.q?.*"))
	if len(paths) < 30 {
		t.Fatalf("found %d samples", len(paths))
	}
	for _, path := range paths {
		name := filepath.Base(path)
		want, ok := special[name]
		switch {
		case ok:
		case strings.Contains(name, "limit"):
			want = "unknown 0"
		case strings.Contains(name, "q3"):
			want = "unsatisfiable 0 exhausted"
		default:
			want = "satisfiable 1"
		}
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, end := range []string{"\n", "\r\n", "\r", " \t\n\n"} {
			models, s, err := readAll(strings.ReplaceAll(string(data), "\n", end))
			if got := outcome(s, err); got != want {
				t.Errorf("%s with %q: got %s (%v), want %s", name, end, got, err, want)
			}
			if want, ok := statistics[name]; ok && want != [2]int64{s.Counters.Conflicts, s.Counters.Decisions} {
				t.Errorf("%s: got %+v, want conflicts and decisions %v", name, s, want)
			}
			if strings.Contains(name, "q8") && slices.ContainsFunc(models, func(m []int32) bool { return len(m) != 64 }) {
				t.Errorf("%s: a model does not have 64 literals", name)
			}
		}
	}
}

var oddities = []struct{ text, want, models string }{
	{"v 1\ns SATISFIABLE\nc " + strings.Repeat("v 9 ", 9000) + "\nnoise\n\tv\t-2 0", "satisfiable 1", "[[1 -2]]"},
	{"s SATISFIABLE\nv 0\n", "satisfiable 1", "[[]]"},
	{"\uFEFFv 2147483647 0 -1 0\n", "satisfiable 2 unstated", "[[2147483647] [-1]]"},
	{"SATISFIABLE\nSAT\n1 -2\n3 0\n", "satisfiable 1", "[[1 -2 3]]"},
	{"s SATISFIABLE\nv 1 0\ns INDETERMINATE\n", "satisfiable 1 interrupted", "[[1]]"},
	{"v 1 0\ns SATISFIABLE\nc Models : 1", "satisfiable 1", "[[1]]"},
	{"s UNKNOWN\nc Models : 0\n", "unknown 0", "[]"},
	{"c s UNKNOWN\n", "unknown 0", "[]"},
	{"timeout\n", "unknown 0", "[]"},
	{"s SATISFIABLE: unsat.cnf\nv 1 0\n", "satisfiable 1", "[[1]]"},
	{"s UNSATISFIABLE (0.1 s)\n", "unsatisfiable 0 exhausted", "[]"},
	{"s SATISFIABLE or UNSATISFIABLE\nv 1 0\n", "fault at 1", "[]"},
	{"s SATISFIABLE\n3 restarts\n1 -2\n3 0\n", "satisfiable 1", "[[1 -2 3]]"},
	{"sat\n-1 0\n", "satisfiable 1", "[[-1]]"},
	{"1 -2 3 4 5 6 7 8 9 0\nSAT\n", "satisfiable 1", "[[1 -2 3 4 5 6 7 8 9]]"},
	{"1 -2 0\nd 1 -2 0\n0\ns UNSATISFIABLE\n", "unsatisfiable 0 exhausted", "[]"},
	{"s SATISFIABLE\ns UNKNOWN\n", "no model", "[]"},
	{"s SATISFIABLE\nc Models : 1+\n", "no model", "[]"},
	{"s SATISFIABLE\nc Models : 4\n", "count", "[]"},
	{"s SATISFIABLE\nc s exact arb int 4\n", "count", "[]"},
	{"s MODEL COUNT\n4\n", "count", "[]"},
	{"s SOLUTIONS 4\n", "count", "[]"},
	{"s mc 0\n", "count", "[]"},
	{"s UNSATISFIABLE\ns mc 0\n", "unsatisfiable 0 exhausted", "[]"},
	{"INDET\n", "unknown 0", "[]"},
	{"True\n[1, -2, 3]\n", "satisfiable 1", "[[1 -2 3]]"},
	{"True [1, -2,\n 3]\n", "satisfiable 1", "[[1 -2 3]]"},
	{"True\n[]\n", "satisfiable 1", "[[]]"},
	{"[12:00] started\n[1]\n", "satisfiable 1 unstated", "[[1]]"},
	{"[[1, -2], [-1, 2]]\n", "satisfiable 2 unstated", "[[1 -2] [-1 2]]"},
	{"[1, -2, 3", "cut short", "[]"},
	{"False\nNone\n", "unsatisfiable 0 exhausted", "[]"},
	{"None\n", "unknown 0", "[]"},
	{"-1 2 0\n", "satisfiable 1 unstated", "[[-1 2]]"},
	{"-1 2 0\n-1 0\n", "fault at 1", "[]"},
	{"*** INTERRUPTED ***\n", "unknown 0", "[]"},
	{"c only a comment\n", "cut short", "[]"},
	{" \n", "cut short", "[]"},
	{"s SATISFIABLE\nv 1 -", "cut short", "[]"},
	{"s SATISFIABLE\nv 1 2\n", "cut short", "[]"},
	{"s SATISFIABLE\nv 1 0\ns SATISFIABLE\n", "cut short", "[[1]]"},
	{"s UNSATISF", "cut short", "[]"},
	{"\nSegmentation fault\n", "fault at 2", "[]"},
	{"s MAYBE\n", "fault at 1", "[]"},
	{"c\r\nv 1 x 0\r\n", "fault at 2", "[]"},
	{"v -2147483648 0\n", "fault at 1", "[]"},
	{"v 1 -0\n", "fault at 1", "[]"},
	{"v 1\n2 3\nv 4 0\n", "fault at 2", "[]"},
	{"s SATISFIABLE\ns UNSATISFIABLE\n", "fault at 2", "[]"},
	{"s UNSATISFIABLE\ns SATISFIABLE\n", "fault at 2", "[]"},
	{"s UNKNOWN\ns UNSATISFIABLE\n", "fault at 2", "[]"},
	{"s UNSATISFIABLE\nv 1 0\n", "fault at 2", "[]"},
	{"v 1 0\ns UNSATISFIABLE\n", "fault at 2", "[[1]]"},
	{"v 1 0\ns SOLUTIONS 2\n", "fault at 2", "[[1]]"},
	{"v 1 0\ns SATISFIABLE\nc Models : 92\n", "fault at 3", "[[1]]"},
}

func TestOddities(t *testing.T) {
	for _, c := range oddities {
		models, s, err := readAll(c.text)
		if got := outcome(s, err); got != c.want || fmt.Sprint(models) != c.models {
			t.Errorf("%.60q: got %s %v (%v), want %s %s", c.text, got, models, err, c.want, c.models)
		}
	}
}

func TestModelsWithoutClosingZero(t *testing.T) {
	namesThree := func(lits []int32) bool { return slices.Contains(lits, 3) || slices.Contains(lits, -3) }
	for _, c := range []struct{ text, want, models string }{
		{"s SATISFIABLE\nv 1 -2 3 \n", "satisfiable 1", "[[1 -2 3]]"},
		{"s SATISFIABLE\nv 3 1\nv -2", "satisfiable 1", "[[3 1 -2]]"},
		{"SATISFIABLE\n1 -2 3 -4\n", "satisfiable 1", "[[1 -2 3 -4]]"},
		{"s OPTIMUM FOUND\nv x1 -x2 x3\n", "satisfiable 1", "[[1 -2 3]]"},
		{"v x1 -x2\nv x3\nc Answer: 2\nv -x1 x2 x3\ns SATISFIABLE\nc Models : 2\n", "satisfiable 2 exhausted", "[[1 -2 3] [-1 2 3]]"},
		{"s SATISFIABLE\nv 1 2 3\ns UNSATISFIABLE\n", "satisfiable 1 exhausted", "[[1 2 3]]"},
		{"s SATISFIABLE\nv 1 2 3\ns UNKNOWN\n", "satisfiable 1 interrupted", "[[1 2 3]]"},
		{"s SATISFIABLE\nv 1 -2\n", "cut short", "[]"},
		{"s SATISFIABLE\nv 1 -2 1", "cut short", "[]"},
		{"s SATISFIABLE\nv x1 x2 -x", "cut short", "[]"},
		{"v 1 2 3 0\nv 1 2 -3\n", "cut short", "[[1 2 3]]"},
		{"v 1 2 3 4\nv 1 2 -3\n", "cut short", "[[1 2 3 4]]"},
		{"v 1 2 3\nv -1 0\n", "fault at 2", "[[1 2 3]]"},
		{"v x1 x0\n", "fault at 1", "[]"},
	} {
		var models [][]int32
		s, err := Read(strings.NewReader(c.text), Options{Whole: namesThree}, func(lits []int32) error {
			models = append(models, slices.Clone(lits))
			return nil
		})
		if got := outcome(s, err); got != c.want || fmt.Sprint(models) != c.models {
			t.Errorf("%q: got %s %v (%v), want %s %s", c.text, got, models, err, c.want, c.models)
		}
	}
}

func TestLinesOfAnyLength(t *testing.T) {
	const count = pieceLength / 3
	long := strings.Repeat("-123456 ", count)
	models, s, err := readAll("c " + long + "\r\nv " + long + "0\r\ns MAYBE\r\n")
	if outcome(s, err) != "fault at 3" || len(models) != 1 || len(models[0]) != count || slices.Max(models[0]) != slices.Min(models[0]) {
		t.Errorf("got %s (%v) and %d models", outcome(s, err), err, len(models))
	}
}

func TestAListingThatSaysItIsNotWhole(t *testing.T) {
	for total, want := range map[string]bool{"c Models : 1+\n": true, "c Models : 1\n": false, "c maxsol reached\n": true, "SAT (full) : 1+\n": true, "": false} {
		if _, s, _ := readAll("v 1 0\ns SATISFIABLE\n" + total); s.More != want {
			t.Errorf("%q: got %+v", total, s)
		}
	}
}

func TestStatistics(t *testing.T) {
	for _, text := range []string{"c 20 conflicts\nc 36 decisions\n", "c Choices   : 36  \nc Conflicts : 20 (Analyzed: 11)\nc   Conflict : 11\n"} {
		if _, s, _ := readAll(text + "s UNSATISFIABLE\n"); s.Counters.Conflicts != 20 || s.Counters.Decisions != 36 {
			t.Errorf("%q: got %+v", text, s)
		}
	}
}

func TestErrorsPassThrough(t *testing.T) {
	stop := errors.New("stop")
	if s, err := Read(strings.NewReader("v 1 0\nv 2 0\n"), Options{}, func([]int32) error { return stop }); err != stop || s.Models != 1 {
		t.Errorf("the callback's error: got %+v, %v", s, err)
	}
	broken := io.MultiReader(strings.NewReader(strings.Repeat("s UNSATISFIABLE\n", 50)), iotest.ErrReader(stop))
	if s, err := Read(broken, Options{}, nil); err != stop || s.Status != Unknown {
		t.Errorf("a read error: got %+v, %v", s, err)
	}
}

func TestModelLengthIsLimited(t *testing.T) {
	text := "v " + strings.Repeat("-12 ", 50_000) + "0\n"
	for limit, want := range map[int]string{50_000: "satisfiable 1 unstated", 49_999: "fault at 1"} {
		p := parser{limit: limit}
		if got := outcome(p.read(strings.NewReader(text))); got != want {
			t.Errorf("limit %d: got %s, want %s", limit, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range oddities[1:] {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		models, s, err := readAll(text)
		if s.Models != int64(len(models)) || (s.Status == Satisfiable) != (s.Models > 0) || s.Exhausted && (err != nil || s.Interrupted) {
			t.Errorf("%d models give %+v, %v", len(models), s, err)
		}
		if slices.Contains(slices.Concat(models...), 0) {
			t.Errorf("a literal is 0: %v", models)
		}
	})
}

func TestZeroConflictsAreToldFromUnknown(t *testing.T) {
	for text, want := range map[string]run.Stats{
		"c hello\n": {},
		"c --- [ statistics ] ------\nc propagations:    7   2.38 M  per second\n": {CountsConflicts: true, Propagations: 7},
		"conflicts   : 0   (0 /sec)\n":                                             {CountsConflicts: true},
		"c propagations  : 331K  (6406K props/s)\n":                                {Propagations: 331_000},
		"c 5936 propagations\n":                                                    {Propagations: 5936},
	} {
		if _, s, _ := readAll(text + "s UNSATISFIABLE\n"); s.Counters != want {
			t.Errorf("%q: got %+v, want %+v", text, s.Counters, want)
		}
	}
}
