package boardfile

import (
	"bytes"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/dev/testkit"
)

func describe(p board.Problem) string {
	c := p.Constraints()
	return fmt.Sprint(p.Size(), c.Queens, c.Blocked, c.Excluded)
}

// spellings all state the same problem.
var spellings = []string{
	".Q.\n...\nx..",
	"\uFEFFN = 3\r\n=====\r\n\r\n* q *\r\n\r\n* * *\r\n\t\t\r\nX * *\r\n",
	"Solution 1\r. Q .\r. . .\rx . .\r\r1 solution\r",
	"3\n# a comment\n·♛·\n# another one\n···\n×··\n",
	"\t.Q.\n  ...\n\tx..\n",
	"sep=;\n;Q;\n;;\nx;;\n",
	"My board,,\n\"\",\"Q\",\"\"\n,,\n\"x\",,\n",
	"\tQ\t\n\t\t\nx\t\t\n",
	".,Q,\n,,\nx,,.\n",
	";;;;\nTitle;;;;\n;.;Q;.;\n;;;;\n;.;.;.;\n;x;.;.\n;;;;\n",
	"| . | Q | . |\n|---|---|---|\n| . | . | . |\n| x | . | . |\n",
	"\xff\xfe;\x00Q\x00;\x00\n\x00;\x00;\x00\n\x00x\x00;\x00;\x00",
	"Title\n=====\n-Q-\n---\nx--\n-------\n",
	"3\n010\n000\nx00\n",
	"   0 1 2\n 0 .[Q].\n 1 . . .\n 2[x]. .\n",
	"+-+-+-+\n| |Q| |\n+-+-+-+\n| | | |\n+-+-+-+\n|x| | |\n+-+-+-+\n",
	"|Q|\n||\nx||\n",
	". Q . # given\n. . .\nx . .\n",
	"1Q1/3/x2",
	"Solution 1: 1 3 0 2\n,Q,\n,,\nx,,\n10\n",
	"letting n = 3\nletting init = [[0, 1]]\nletting blocks = [\n[3,1],\n]",
	"language ESSENCE' 1.0\n$ comment\nletting init be [[0,1;int(1..2)];int(1..1)] $ more\r\nLetting N be 3\nblocks=[[3,1]];",
}

func TestSpellings(t *testing.T) {
	for _, text := range spellings {
		if p, err := Read("f", strings.NewReader(text)); err != nil || describe(p) != "3 [(0,1)] [(2,0)] []" {
			t.Errorf("%q: got %s, %v", text, describe(p), err)
		}
	}
	for _, text := range []string{"3", "\uFEFF 3\r\n\r\n", "# size\n\"3\"\n", "letting n be 3", "n = 3", "---\n---\n---\n", "N = 3\n0 0 0\n0 0 0\n0 0 0\n", "3/3/3", ",,\n,,\n,,\n", "\t\t\n\t\t\n\t\t\n"} {
		if p, err := Read("f", strings.NewReader(text)); err != nil || describe(p) != "3 [] [] []" {
			t.Errorf("%q: got %s, %v", text, describe(p), err)
		}
	}
}

func TestSomeQueensNeedASize(t *testing.T) {
	for _, text := range []string{"8\nb4 d8", "8\nqueen b4\nqueen d8", "N = 8\nqueens: (0,3) (4,1)", "size: 8\nqueen(1,4).\nqueen(5,2).\nqueen(8,8).", "# Nauck\n8,,\nb4,d8,\n"} {
		if p, err := Read("f", strings.NewReader(text)); err != nil || !strings.HasPrefix(describe(p), "8 [(0,3) (4,1)") {
			t.Errorf("%q: got %s, %v", text, describe(p), err)
		}
	}
}

func TestProblemsReadBack(t *testing.T) {
	for _, p := range testkit.RandomProblems(t, 2, 200, 9) {
		var file bytes.Buffer
		if err := WriteProblem(&file, p); (err != nil) != p.Unique() {
			t.Fatalf("%s: got %v", describe(p), err)
		}
		if again, err := Read("f", &file); !p.Unique() && (err != nil || describe(again) != describe(p)) {
			t.Errorf("%s is read as %s, %v", describe(p), describe(again), err)
		}
	}
}

var faults = map[string]string{
	"..*\n...\n...\n":               "f:1: the grid mixes . and *",
	"...\n...\n***\n":               "f:3: the grid mixes . and *",
	";*;\n*;;\n;;*\n":               "f:1: the grid mixes empty cells and *",
	"Q00\n001\n000\n":               "f:2: the grid mixes Q and 1",
	"111\n101\n111\n":               "f:1: the grid has more 1s than rows",
	".-.\n...\n...\n":               "f:1: the grid mixes . and -",
	"1 ...\n3 ...\n2 ...\n":         "f:2: the label of this row",
	". . #\n. . #\n# # #\n":         "f:3: # is no square here",
	"8/8/8/4K3/8/8/8/Q7":            "f:1: 'K' is not a square",
	"1 3 0 2\n2 0 3 1\n":            "f:2: a second board",
	"[0, 3, 0, 0]":                  "f:1: ",
	"5\n1 3 0 2\n":                  "f:2: these numbers are no board size",
	"b4 d5":                         "f:1: these squares do not show the size",
	"8\n(4,1) (3,3)":                "f:2: these pairs may count from 0 or from 1",
	"8\nblocked: b4 d5":             `f:2: "blocked" leaves in doubt`,
	"8\nx: b4 d5":                   `f:2: "x" leaves in doubt`,
	"8\nb4 given\nd5":               "f:3: the file has squares outside",
	"8\nb4: d5":                     "f:2: the file has squares outside",
	"8\nb4 d9":                      "f:2: ",
	"":                              "f: it is empty",
	"\n-3\n":                        `f:2: "-3" is not a board size`,
	"0":                             "f:1: board size 0 is not between",
	"p cnf 1 1\n1 0\n":              "f: this is a formula, not a problem",
	"8\x00":                         "f: this is binary data, UTF-32, or UTF-16 without",
	"\xff\xfe\x00\x008\x00\x00\x00": "f: this is binary data, UTF-32",
	"\x00\x00\x00\x01":              "f: this is binary data",
	"..\n...\n...\n":                "f:1: this row has 2 squares, expected 3",
	"...\n...\n":                    "f:2: the grid has 2 rows of 3 squares",
	".O.\n...\n...\n...\n":          "f:1: 'O' is not a square",
	";O;\n;;\n;;\n":                 "f:1: 'O' is not a square",
	"o;\n;\n":                       "f:1: 'o' is not a square",
	"4\n...\n...\n...\n":            "f:1: this line gives the size 4",
	"..\nSolution 2\n..\n":          "f:2: text between the rows",
	";;\nTitle;;\n;;\n;Q;\n":        "f:2: text between the rows",
	";Q;;\n;;;\nx;;;\n":             "f:3: the grid has 3 rows of 4 squares",
	";Q;\n;;\nx;;\n;;\n":            "f:4: the grid has 4 rows of 3 squares",
	".;.;.\n.;.;.\n;;\n":            "f:2: the grid has 2 rows of 3 squares",
	";;\n;*;\n;;\n":                 "f:2: the board may have size 1 or",
	" Q \n   \n   \n":               "f:1: spaces cannot stand for open squares",
	"Q.\n..\nblocked: (1,1)\n":      "f:3: this line seems to block squares",
	"xx;\n;;\n;;\n":                 "f:1: one cell of this row holds several marks",
	"n = 8\ninit = [[1, 2],\n":      "f:2: the file is cut short",
	"n = 8\ninit = [[8, 2]]":        "f:2: [8, 2] is off the board",
	"n = 8\nblocks = [[0, 2]]":      "f:2: [0, 2] is off the board: in blocks, rows and columns count from 1",
	"n = 8\ndiags = [[3, 2]]":       "f:2: [3, 2] is no diagonal",
	"n = 8\nnumdiags = 2":           "f:2: numdiags is 2, but diags lists 0",
	"n = 8\nn = 9":                  "f:2: n was already given on line 1",
	"n = 8\nblock = []":             "f:2: expected one of the parameters",
	"n = 8.5":                       `f:1: expected a whole number, found "8.5"`,
	"n = 99999999999999999999":      "f:1: the number 99999999999999999999 is too large",
	"n = 8 init = [[1,2,3]]":        `f:1: expected "]" after the pair`,
	"n = 8 init = [[[[[[[[[[":       "f:1: lists are nested deeper",
	"letting init = []":             "f: the board size n is not given",

	"n = 8\ninit = [[9223372036854775807, 0]]": "f:2: ",
}

func TestFaults(t *testing.T) {
	check := func(text, want string) {
		if p, err := Read("f", strings.NewReader(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.60q: got %s, %v; want %q", text, describe(p), err, want)
		}
	}
	for text, want := range faults {
		check(text, want)
	}
	check(strings.Repeat(".\n", 2*maxGridSize+1), "f:16001: the grid is larger than the limit")
	check(strings.Repeat(".", maxGridLine+1), "f:1: the line is longer than the limit")
}

func TestParamsReadBackInOrder(t *testing.T) {
	squares := []board.Square{{Row: 7, Col: 0}, {Row: 0, Col: 3}}
	for kind, c := range map[Kind]board.Constraints{
		Completion: {Queens: squares},
		Blocked:    {Blocked: squares},
		Diagonals:  {Excluded: []board.Diagonal{{Direction: board.Rising, Index: 14}, {Index: 3}}},
	} {
		var file bytes.Buffer
		if err := WriteParam(&file, kind, 8, c); err != nil {
			t.Fatal(err)
		}
		if in, err := readInstance(&file); err != nil || in.n != 8 || fmt.Sprint(in.Constraints) != fmt.Sprint(c) {
			t.Errorf("%s: got %+v, %v", kind, in, err)
		}
	}
	if err := WriteParam(new(bytes.Buffer), Blocked, 8, board.Constraints{Queens: squares}); err == nil {
		t.Error("queens are silently dropped from a blocked file")
	}
}

// allowed lists for each row the columns that the constraints leave to its queen.
func allowed(p board.Problem) [][]int {
	rows, queens := make([][]int, p.Size()), p.Constraints().Queens
	for row := range rows {
		for col := range rows {
			ok := !p.Forbids(board.Square{Row: row, Col: col})
			for _, q := range queens {
				ok = ok && (q.Row != row || q.Col == col)
			}
			if ok {
				rows[row] = append(rows[row], col)
			}
		}
	}
	return rows
}

func checkGridReadsBack(t *testing.T, p board.Problem) {
	t.Helper()
	var file strings.Builder
	if err := WriteGrid(&file, p); err != nil {
		t.Fatal(err)
	}
	if again, err := Read("f", strings.NewReader(file.String())); err != nil || !reflect.DeepEqual(allowed(again), allowed(p)) {
		t.Fatalf("%s is written as\n%sand read as %s, %v", describe(p), &file, describe(again), err)
	}
}

func TestGridsReadBack(t *testing.T) {
	for _, p := range testkit.RandomProblems(t, 1, 500, 9) {
		checkGridReadsBack(t, p)
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range spellings {
		f.Add(text)
	}
	for text := range faults {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := Read("f", strings.NewReader(text))
		if err != nil && !strings.HasPrefix(err.Error(), "f:") {
			t.Errorf("the error %q does not name the file", err)
		}
		if err == nil && p.Size() <= 40 {
			checkGridReadsBack(t, p)
		}
	})
}
