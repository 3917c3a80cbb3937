package draw

import (
	"encoding/xml"
	"errors"
	"io"
	"iter"
	"os"
	"slices"
	"strings"
	"testing"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/dev/testkit"
)

var fourQueens = []board.Solution{{1, 3, 0, 2}, {2, 0, 3, 1}}

// sequence yields the boards, and then the error if there is one.
func sequence(boards []board.Solution, err error) iter.Seq2[board.Solution, error] {
	return func(yield func(board.Solution, error) bool) {
		for _, s := range boards {
			if !yield(s, nil) {
				return
			}
		}
		if err != nil {
			yield(nil, err)
		}
	}
}

func drawn(t *testing.T, f Format, p board.Problem, boards []board.Solution, opts Options) string {
	t.Helper()
	var out strings.Builder
	count, err := Solutions(&out, f, p, sequence(boards, nil), opts)
	if err != nil || count != int64(len(boards)) {
		t.Fatalf("%s: got %d, %v for %d boards", f, count, err, len(boards))
	}
	return out.String()
}

func wellFormed(t *testing.T, svg string) {
	t.Helper()
	if err := xml.Unmarshal([]byte(svg), new(struct{})); err != nil {
		t.Errorf("%v in %s", err, svg)
	}
}

func TestTextFormats(t *testing.T) {
	classic, err := os.ReadFile(testkit.Sample("classic-4.txt"))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		format     Format
		both, none string
	}{
		{Classic, string(classic), "TOTAL SOLN. : 0\n"},
		{LeetCode, `[[".Q..","...Q","Q...","..Q."],["..Q.","Q...","...Q",".Q.."]]` + "\n", "[]\n"},
		{Columns, "1 3 0 2\n2 0 3 1\n", ""},
		{JSON, `{"format":1,"size":4,"solutions":[[1,3,0,2],[2,0,3,1]],"count":"2","complete":true}` + "\n",
			`{"format":1,"size":4,"solutions":[],"count":"0","complete":true}` + "\n"},
		{Grid, "Solution 1\n. Q . .\n. . . Q\nQ . . .\n. . Q .\n\nSolution 2\n. . Q .\nQ . . .\n. . . Q\n. Q . .\n", "No solution.\n"},
	} {
		if got := drawn(t, c.format, testkit.Empty(t, 4), fourQueens, Options{}); got != c.both {
			t.Errorf("%s: got %q, want %q", c.format, got, c.both)
		}
		if got := drawn(t, c.format, testkit.Empty(t, 4), nil, Options{}); got != c.none {
			t.Errorf("%s without boards: got %q, want %q", c.format, got, c.none)
		}
	}
}

func TestConstraintsAreShown(t *testing.T) {
	p := testkit.Problem(t, 4, board.Constraints{Queens: []board.Square{{Col: 2}}, Blocked: []board.Square{{Col: 1}}})
	if got := drawn(t, Grid, p, fourQueens[1:], Options{}); !strings.HasPrefix(got, "Solution 1\n. x Q .\n") {
		t.Errorf("got %q", got)
	}
	colored := drawn(t, Grid, p, fourQueens[1:], Options{Color: true})
	if strings.Count(colored, givenInk) != 1 || strings.Count(colored, queenInk) != 3 || strings.Count(colored, resetColor+"\n") != 4 {
		t.Errorf("got %q", colored)
	}
	svg := drawn(t, SVG, p, fourQueens[1:], Options{})
	wellFormed(t, svg)
	if strings.Count(svg, crownShape) != 4 || !strings.Contains(svg, "M1 0"+crossShape) || !strings.Contains(svg, givenFill+`" d="M2 0m`) {
		t.Errorf("got %s", svg)
	}
}

func TestColumnsOfABoardLargerThanTheBuffer(t *testing.T) {
	s := make(board.Solution, bufferSize)
	for row := range s {
		s[row] = len(s) - 1 - row
	}
	if got := drawn(t, Columns, testkit.Empty(t, len(s)), []board.Solution{s}, Options{}); got != s.String()+"\n" {
		t.Errorf("got %d bytes that differ from the board's %d", len(got), len(s.String())+1)
	}
}

func TestAFailedSequenceLeavesTheOutputOpen(t *testing.T) {
	failure := errors.New("timeout")
	for f, ending := range map[Format]string{Grid: ". Q . .\n", Classic: "\t\n\n", LeetCode: `"]`, Columns: "3 1\n", JSON: "3,1]", SVG: ""} {
		var out strings.Builder
		count, err := Solutions(&out, f, testkit.Empty(t, 4), sequence(fourQueens, failure), Options{})
		if count != 2 || err != failure || !strings.HasSuffix(out.String(), ending) || (f == SVG && out.Len() > 0) {
			t.Errorf("%s: got %d, %v, %q", f, count, err, out.String())
		}
	}
}

func TestAFailedWriteStopsTheSearch(t *testing.T) {
	reader, closed := io.Pipe()
	reader.Close()
	for _, f := range Formats() {
		boards := slices.Repeat(fourQueens, bufferSize)
		if f == SVG {
			boards = fourQueens
		}
		count, err := Solutions(closed, f, testkit.Empty(t, 4), sequence(boards, nil), Options{})
		if !errors.Is(err, io.ErrClosedPipe) || count > bufferSize {
			t.Errorf("%s: got %v after %d boards", f, err, count)
		}
	}
}

func TestInteractiveShowsEachBoardAtOnce(t *testing.T) {
	var out strings.Builder
	var seen string
	boards := func(yield func(board.Solution, error) bool) {
		yield(fourQueens[0], nil)
		seen = out.String()
	}
	if _, err := Solutions(&out, Columns, testkit.Empty(t, 4), boards, Options{Interactive: true}); err != nil || seen != "1 3 0 2\n" {
		t.Errorf("got %q, %v", seen, err)
	}
}

func TestLimits(t *testing.T) {
	for f, limit := range map[Format]int{Grid: MaxTextSize, Classic: MaxTextSize, LeetCode: MaxTextSize, SVG: MaxSVGSize} {
		if err := Fits(f, limit+1); Fits(f, limit) != nil || err == nil || !strings.Contains(err.Error(), "--format columns") {
			t.Errorf("%s: got %v above the limit", f, err)
		}
	}
	if Fits(Columns, board.MaxSize) != nil || Fits(JSON, board.MaxSize) != nil || Fits("png", 4) == nil {
		t.Error("columns and json must take any size, and an unknown format none")
	}
	count, err := Solutions(io.Discard, SVG, testkit.Empty(t, 4), sequence(slices.Repeat(fourQueens, MaxSVGQueens), nil), Options{})
	if count != MaxSVGQueens/4 || err == nil || !strings.Contains(err.Error(), "--limit") {
		t.Errorf("got %d, %v", count, err)
	}
}

func TestMarked(t *testing.T) {
	p := testkit.Problem(t, 4, board.Constraints{Blocked: []board.Square{{Row: 3}}})
	queens := []board.Square{{Col: 1}, {Col: 2}, {Row: 2, Col: 3}, {Row: 1, Col: -1}}
	marks := append(queens[:3:3], board.Square{Row: 1}, queens[3])
	want := "    0 1 2 3\n 0  .[Q|Q].\n 1 [.]. . .\n 2  . . .[Q]\n 3  x . . .\nOff the board: (1,-1)\n"
	if got := Marked(p, queens, marks, false); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	if got := Marked(p, queens, marks, true); strings.NewReplacer(markInk, "", resetColor, "").Replace(got) != want || got == want {
		t.Errorf("in colour: got %q", got)
	}
	svg := MarkedSVG(p, queens, marks)
	wellFormed(t, svg)
	if strings.Count(svg, crownShape) != 3 || strings.Count(svg, frameShape) != 4 || !strings.Contains(svg, "(1,-1)") {
		t.Errorf("got %s", svg)
	}
}

func TestMarkedDescribesALargeBoard(t *testing.T) {
	p := testkit.Empty(t, 1000)
	queens := make(board.Solution, 1000).Queens()
	for _, got := range []string{Marked(p, queens, queens[998:], false), MarkedSVG(p, queens, queens[998:])} {
		if len(got) > 1000 || !strings.Contains(got, "Marked: (998,0) (999,0)") || !strings.Contains(got, "(9,0) (10,0) and 989 more") {
			t.Errorf("got %s", got)
		}
	}
}

func BenchmarkColumns(b *testing.B) {
	boards := slices.Repeat([]board.Solution{{0, 2, 4, 6, 11, 9, 12, 3, 13, 8, 1, 5, 7, 10}}, 365_596)
	for b.Loop() {
		if _, err := Solutions(io.Discard, Columns, testkit.Empty(b, 14), sequence(boards, nil), Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
