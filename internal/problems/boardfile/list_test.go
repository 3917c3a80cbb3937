package boardfile

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/draw"
	"queens.test/queens.git/internal/run"
)

func listOf(text string, p board.Problem) (boards []board.Solution, err error) {
	for s, err := range List("f", strings.NewReader(text), p) {
		if err != nil {
			return boards, err
		}
		boards = append(boards, s)
	}
	return boards, nil
}

// saved returns text as Unix, Windows and an old Mac save it.
func saved(text string) []string {
	windows := strings.ReplaceAll(text, "\n", "\r\n")
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	return []string{text, "\uFEFF" + windows, wide, strings.ReplaceAll(text, "\n", "\r")}
}

// fives each write the board 0 2 4 1 3, which no symmetry leaves unchanged.
var fives = []string{
	"0 2 4 1 3", "1,3,5,2,4,,", "[0, 2, 4, 1, 3]", "(1, 3, 5, 2, 4)", "q = [1, 3, 5, 2, 4];\n----------",
	"Solution 1: 0 2 4 1 3", "1. 0 2 4 1 3", "0 2 4 1 3 # the first", `"0 2 4 1 3"`, "r1;r2;r3;r4;r5\n1;3;5;2;4",
	"[\n  0,\n  2,\n  4,\n  1,\n  3\n]", "[(0, 2, 4, 1, 3)]",
	"(0,0)(1,2)(2,4)(3,1)(4,3)", "[[1, 1], [2, 3], [3, 5], [4, 2], [5, 4]]", "{(4, 3), (0, 0), (1, 2), (2, 4), (3, 1)}",
	"0,0 1,2 2,4 3,1 4,3", "(0,0)\n(1,2)\n(2,4)\n(3,1)\n(4,3)", "Answer: 1\nqueen(2,3) queen(1,1) queen(3,5) queen(4,2) queen(5,4)",
	"0.0,2.0,4.0,1.0,3.0", "0.0e+00 2.0e+00 4.0e+00 1.0e+00 3.0e+00", `"(0","0)(1","2)(2","4)(3","1)(4","3)"`,
	"B = [1/1, 2/3, 3/5, 4/2, 5/4] ;", "Qs = [1-1, 2-3, 3-5, 4-2, 5-4].", "{0: 0, 1: 2, 2: 4, 3: 1, 4: 3}", "q = array1d(1..5, [1, 3, 5, 2, 4]);",
	"[Q_2 = 3,\n Q_1 = 1,\n Q_5 = 4,\n Q_3 = 5,\n Q_4 = 2]", "Q1 = 1,\nQ2 = 3,\nQ3 = 5,\nQ4 = 2,\nQ5 = 4 ;", "queens(1,3,5,2,4)", "```tx\n0 2 4 1 3\n```", "a5\nc4\ne3\nb2\nd1",
	"2026-01-02 03:04:05 run 1 of 4 with 2 threads\n0 2 4 1 3", "0 2 4 1 3\n2026-01-02 03:04:05",
	"a5 c4 e3 b2 d1", "Qa5, Qb2, Qc4, Qd1, Qe3", `["a5","c4","e3","b2","d1"]`,
	"Q4/2Q2/4Q/1Q3/3Q1 w - - 0 1", `[FEN "q4/2q2/4q/1q3/3q1 b - - 0 1"]`,
	"Q----\n--Q--\n----Q\n-Q---\n---Q-", "Q _ _ _ _\n_ _ Q _ _\n_ _ _ _ Q\n_ Q _ _ _\n_ _ _ Q _",
	"10000\n00100\n00001\n01000\n00010", "Q 0 0 0 0\n0 0 Q 0 0\n0 0 0 0 Q\n0 Q 0 0 0\n0 0 0 Q 0",
	"[[1 0 0 0 0]\n [0 0 1 0 0]\n [0 0 0 0 1]\n [0 1 0 0 0]\n [0 0 0 1 0]]",
	"[1, 0, 0, 0, 0]\n[0, 0, 1, 0, 0]\n[0, 0, 0, 0, 1]\n[0, 1, 0, 0, 0]\n[0, 0, 0, 1, 0]",
	",0,1,2,3,4\n0,1,0,0,0,0\n1,0,0,1,0,0\n2,0,0,0,0,1\n3,0,1,0,0,0\n4,0,0,0,1,0",
	";A;B;C;D;E\n1;Q;;;;\n2;;;Q;;\n3;;;;;Q\n4;;Q;;;\n5;;;;Q;",
	"Q;;;;\n;;Q;;\n;;;;Q\n;Q;;;\n;;;Q;", "1,,,,\n,,1,,\n,,,,1\n,1,,,\n,,,1,",
	"['Q....', '..Q..', '....Q', '.Q...', '...Q.']",
	"['Q', '.', '.', '.', '.']\n['.', '.', 'Q', '.', '.']\n['.', '.', '.', '.', 'Q']\n['.', 'Q', '.', '.', '.']\n['.', '.', '.', 'Q', '.']",
	"[Q][ ][ ][ ][ ]\n[ ][ ][Q][ ][ ]\n[ ][ ][ ][ ][Q]\n[ ][Q][ ][ ][ ]\n[ ][ ][ ][Q][ ]",
	"  a b c d e\n5 Q . . . . 5\n4 . . Q . . 4\n3 . . . . Q 3\n2 . Q . . . 2\n1 . . . Q . 1\n  a b c d e",
	"  +-----------+\n5 | Q . . . . |\n4 | . . Q . . |\n3 | . . . . Q |\n2 | . Q . . . |\n1 | . . . Q . |\n  +-----------+\n    a b c d e",
	"┌─┬─┬─┬─┬─┐\n│♛│ │ │ │ │\n├─┼─┼─┼─┼─┤\n│ │ │♛│ │ │\n│ │ │ │ │♛│\n│ │♛│ │ │ │\n│ │ │ │♛│ │\n└─┴─┴─┴─┴─┘",
	"|   | a | b | c | d | e |\n|---|---|---|---|---|---|\n| 5 | Q | | | | |\n| 4 | | | Q | | |\n| 3 | | | | | Q |\n| 2 | | Q | | | |\n| 1 | | | | Q | |",
	" _ _ _ _ _\n|Q|_|_|_|_|\n|_|_|Q|_|_|\n|_|_|_|_|Q|\n|_|Q|_|_|_|\n|_|_|_|Q|_|",
}

func TestEveryNotationIsAProblemAndAList(t *testing.T) {
	want := board.Solution{0, 2, 4, 1, 3}
	given := describe(testkit.Problem(t, 5, board.Constraints{Queens: want.Queens()}))
	for _, one := range fives {
		for _, text := range saved("# five queens\n" + one + "\n") {
			if p, err := Read("f", strings.NewReader(text)); err != nil || describe(p) != given {
				t.Errorf("%q: got %s, %v", text, describe(p), err)
				break
			}
		}
		for _, text := range saved("My boards, 2/2\n" + one + "\n\n" + one + "\n2 solutions\n") {
			if got, err := listOf(text, testkit.Empty(t, 5)); err != nil || fmt.Sprint(got) != fmt.Sprint([]board.Solution{want, want}) {
				t.Errorf("%q: got %v, %v", text, got, err)
				break
			}
		}
	}
}

func sequenceOf(boards []board.Solution) iter.Seq2[board.Solution, error] {
	return func(yield func(board.Solution, error) bool) {
		_ = slices.ContainsFunc(boards, func(s board.Solution) bool { return !yield(s, nil) })
	}
}

func TestOurOwnFormatsReadBack(t *testing.T) {
	twelve := board.Solution{0, 2, 4, 7, 9, 11, 5, 10, 1, 6, 8, 3}
	for _, c := range []struct {
		p      board.Problem
		boards []board.Solution
	}{
		{testkit.Empty(t, 1), []board.Solution{{0}}},
		{testkit.Empty(t, 3), nil},
		{testkit.Problem(t, 4, board.Constraints{Blocked: []board.Square{{}}}), []board.Solution{{1, 3, 0, 2}, {2, 0, 3, 1}}},
		{testkit.Empty(t, 11), []board.Solution{{0, 2, 4, 6, 8, 10, 1, 3, 5, 7, 9}}},
		{testkit.Empty(t, 12), []board.Solution{twelve}},
	} {
		var texts []string
		for _, format := range []draw.Format{draw.Grid, draw.Classic, draw.LeetCode, draw.Columns, draw.JSON} {
			for _, color := range []bool{false, true} {
				var text strings.Builder
				if _, err := draw.Solutions(&text, format, c.p, sequenceOf(c.boards), draw.Options{Color: color}); err != nil {
					t.Fatal(err)
				}
				texts = append(texts, text.String())
			}
		}
		if c.p.Size() > 1 {
			marked := ""
			for _, s := range c.boards {
				marked += draw.Marked(c.p, s.Queens(), append(s.Queens()[:2], board.Square{Col: 1}, board.Square{Col: 2}), false)
			}
			texts = append(texts, marked)
		}
		for _, text := range texts {
			if got, err := listOf(text, c.p); err != nil || fmt.Sprint(got) != fmt.Sprint(c.boards) {
				t.Errorf("%s: got %v, %v", text, got, err)
			}
			if len(c.boards) != 1 || text == "0\n" || strings.Contains(text, "#1\nQ\t\n") { // a size, and a row of two cells
				continue
			}
			if p, err := Read("f", strings.NewReader(text)); err != nil || !slices.Equal(p.Constraints().Queens, c.boards[0].Queens()) {
				t.Errorf("%s: as a problem, got %s, %v", text, describe(p), err)
			}
		}
	}
}

func TestTheQueenOfASolutionIsTheMarkThatStandsNTimes(t *testing.T) {
	for _, marks := range []string{"X.", "*.", "Q█", "Qo", "#.", "Q#", "@o", "👑⬜", "O-", "1 ", "+~"} {
		queen, open := string([]rune(marks)[0]), string([]rune(marks)[1])
		for _, between := range []string{"", " ", ","} {
			if open == " " && between != "," {
				continue
			}
			text := "# two boards\n"
			for _, col := range []int{1, 3, 0, 2, 2, 0, 3, 1} {
				cells := slices.Repeat([]string{open}, 4)
				cells[col] = queen
				text += strings.Join(cells, between) + "\n"
			}
			if got, err := listOf(text, testkit.Empty(t, 4)); err != nil || fmt.Sprint(got) != fmt.Sprint([]board.Solution{{1, 3, 0, 2}, {2, 0, 3, 1}}) {
				t.Errorf("%s: got %v, %v", text, got, err)
			}
		}
	}
}

func slip(text string) string { return strconv.Quote(text) + " may be a board with a slip" }

var (
	invalidLists = map[string]string{
		"a2 b4 c1 d3\na1 a2 a3 a4":                         "f:2: ",
		"0 1 2 3":                                          "f:1: ",
		"1 3 0 2\n2 0 3\n":                                 "f:2: ",
		"1 3 0 2\n0 0 0 0\n":                               "f:2: ",
		"2 4 1 3\n3 1 4 4\n":                               "f:2: ",
		"1 3 0 2\n\n2 0 3 -1\n":                            "f:3: ",
		"[[1,3,0,2],\n[2,0,1,3]]":                          "f:2: ",
		"(0,1)(1,3)(2,0)(3,2)\n(0,2)(1,0)(2,3)":            "f:2: ",
		"a2 b4 c1 d3\na3 b1 c4 e2":                         "f:2: ",
		"1Q2/3Q/Q3/2Q1\nQQ2/4/Q3/2Q1":                      "f:2: ",
		".Q..\n...Q\nQ...\n..Q.\n\n.Q..\n....\nQ...\n..Q.": "f:6: ",
	}
	unreadableLists = map[string]string{
		"<svg xmlns=":                               "f: this is SVG",
		"s SATISFIABLE\nv -1 2 -3 0\n":              "f: this is a SAT solver's output",
		"Segmentation fault\n":                      `f:1: "Segmentation fault" is no board`,
		"1 3 0 2\n2 0 x 1\n":                        "f:2: " + slip("2 0 x 1"),
		"1 3 0 2\n203\n":                            `f:2: "203" is not a board of size 4`,
		"1 3 0 2\n3 1 4 2\n":                        "f:2: the boards above count from 0",
		"0,1,2,3\n1,3,0,2\n":                        "f:1: this line may be a heading",
		"1 3 0 2\nAnd then it also found 2 0 3 1\n": "f:2: " + slip("And then it also found 2 0 3 1"),
		"q1,q2,q3,q4\na2,b4,c1,d3\n":                "f:1: this line may be a heading",
		"1 3 0 2\n2 0 3:1\n":                        "f:2: " + slip("2 0 3:1"),
		"#N/A,3,0,2\n2,0,3,1\n":                     "f:1: " + slip("#N/A,3,0,2"),
		"1 3 0 2\n2-0-3-1\n":                        "f:2: " + slip("2-0-3-1"),
		"0.0 1.0 0.0 0.0\n0.0 0.0 0.0 1.0\n":        "f:1: the grid that begins here has 2 rows",
		"0 2 4 1 3\n":                               "f:1: these 5 numbers are no board",
		"[[1,3,0,2],\n[2,0,3,1]":                    "f:1: the file is cut short",
		"[\n{\"row\": 0}]":                          "f:2: JSON objects",
		"1 3 0 2\n2Q1/Q3/3Q/1Q2\n":                  "f:2: this line looks like a grid",
		"1Q2/3Q/Q3/2Q1\n2Q1/Q3/3Q/1Q":               "f:2: this row has 2 squares",
		"q(1,2) q(2,4) q(3,1) q(4,3)\nq(1,3) q(2,1) hole(3,4) q(4,2)": "f:2: " + slip("q(1,3) q(2,1) hole(3,4) q(4,2)"),
		".Q..\n...Q\nQ...\n..Q.\n2 0 3 1\n":                           "f:5: this line looks like columns",
		".Q..\n...Q\nQ...\n\n..Q.\nQ...\n...Q\n.Q..\n":                "f:1: the grid that begins here has 3 rows",
		"2 8 9 15\n3 5 12 14\n":                                       "f:1: these 4 numbers are no board",
		"4 2\n1 3 0 2\n2 0 3 1\n":                                     "f:1: this line may be a heading",
		"0 1 2 3\n1 3 0 2\n2 0 3 1\n":                                 "f:1: this line may be a heading",
		".Q.. ..Q.\n...Q Q...\nQ... ...Q\n..Q. .Q..\n":                "f:1: this row has 8 squares, so boards may stand side by side",
		".*.*\n...*\n*...\n..*.\n":                                    "f:1: the grid mixes . and *",
		"1 2 4 1 3\n7 3 1 4 2\n":                                      "f:2: the first number of each line counts the boards",
		"1 3 0 2\n2 0 3 1\n4 2\n":                                     "f:3: these numbers are no board of size 4",
		"Solution 1: 1 3 0 2\nQueens in each row: 1 1 1 1\n":          "f:2: " + slip("Queens in each row: 1 1 1 1"),
	}
)

func TestOnlyAWellReadBoardIsAFault(t *testing.T) {
	for wrong, lists := range map[bool]map[string]string{true: invalidLists, false: unreadableLists} {
		for text, want := range lists {
			_, err := listOf(text, testkit.Empty(t, 4))
			if _, isFault := errors.AsType[*run.Error](err); err == nil || isFault != wrong || !strings.HasPrefix(err.Error(), want) {
				t.Errorf("%q: got %v (a fault: %t), want %q", text, err, isFault, want)
			}
		}
	}
}

func TestNumPyFloats(t *testing.T) {
	boards, err := listOf("[[0. 1. 0. 0.]\n [0. 0. 0. 1.]\n [1. 0. 0. 0.]\n [0. 0. 1. 0.]]\n", testkit.Empty(t, 4))
	if err != nil || fmt.Sprint(boards) != "[1 3 0 2]" {
		t.Errorf("got %v, %v", boards, err)
	}
}

func FuzzList(f *testing.F) {
	for _, text := range fives {
		f.Add(text)
	}
	p := testkit.Empty(f, 5)
	f.Fuzz(func(t *testing.T, text string) {
		boards, err := listOf(text, p)
		if err != nil && !strings.HasPrefix(err.Error(), "f:") {
			t.Errorf("the error %q does not name the file", err)
		}
		if slices.ContainsFunc(boards, func(s board.Solution) bool { return p.Check(s) != nil }) {
			t.Errorf("an invalid board is among %v", boards)
		}
	})
}
