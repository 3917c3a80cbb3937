package locate

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/geometry"
	"queens.test/queens.git/internal/sat/cnffile"
)

// A scheme gives a square its variable, or 0.
type scheme func(row, col int) int

// spelling is a way to write a formula.
type spelling struct {
	ladder bool                         // no clause lists a row
	apart  func(a, b board.Square) bool // which squares exclude each other, if not by the rules
	extra  string
}

// dimacs writes p with the variables of a scheme, and auxiliary ones from 5000.
func dimacs(p board.Problem, variable scheme, how spelling) string {
	var text strings.Builder
	text.WriteString(how.extra)
	n, auxiliary, stateOf := p.Size(), 5000, statesOf(p)
	var squares []board.Square
	for _, s := range standard(n).squares {
		if variable(s.Row, s.Col) != 0 {
			squares = append(squares, s)
		}
	}
	for row := range n {
		var clause []any
		for _, s := range squares {
			if s.Row != row {
				continue
			}
			if clause = append(clause, variable(row, s.Col)); how.ladder {
				auxiliary++
				fmt.Fprintln(&text, append(clause, auxiliary, 0)...)
				clause = []any{-auxiliary}
			}
		}
		if len(clause) > 0 {
			fmt.Fprintln(&text, append(clause, 0)...)
		}
	}
	if how.apart == nil {
		how.apart = geometry.Attack
	}
	for i, a := range squares {
		for _, b := range squares[:i] {
			if how.apart(b, a) {
				fmt.Fprintln(&text, -variable(a.Row, a.Col), -variable(b.Row, b.Col), 0)
			}
		}
		if state := stateOf(a); state == given {
			fmt.Fprintln(&text, variable(a.Row, a.Col), 0)
		} else if state == forbidden {
			fmt.Fprintln(&text, -variable(a.Row, a.Col), 0)
		}
	}
	return text.String()
}

func query(t *testing.T, text string, p *board.Problem) Query {
	t.Helper()
	f, file, err := cnffile.Load(t.Context(), "f.cnf", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return Query{File: file, Formula: f, Problem: p}
}

// counted numbers the squares that are not omitted, from first.
func counted(p board.Problem, omitted state, byColumns bool, first int) scheme {
	squares := slices.DeleteFunc(standard(p.Size()).squares, func(s board.Square) bool { return statesOf(p)(s)&omitted != 0 })
	if byColumns {
		slices.SortStableFunc(squares, func(a, b board.Square) int { return a.Col - b.Col })
	}
	return func(row, col int) int {
		if i := slices.Index(squares, board.Square{Row: row, Col: col}); i >= 0 {
			return first + i
		}
		return 0
	}
}

func mustFind(t *testing.T, q Query, n int, variable scheme, how string) {
	t.Helper()
	b, err := Find(t.Context(), q)
	if err != nil || b.Doubt != nil || b.Problem.Size() != n || !strings.Contains(b.How, how) {
		t.Fatalf("got N=%d from %q, %v, %v; want N=%d from %q", b.Problem.Size(), b.How, b.Doubt, err, n, how)
	}
	for _, s := range standard(n).squares {
		if got, want := b.Layout.Lit(s), cnf.Lit(variable(s.Row, s.Col)); got != want {
			t.Fatalf("%s: %v has the variable %d, want %d", b.How, s, got, want)
		}
	}
}

func TestUsualNumberingsAreFound(t *testing.T) {
	const n = 9
	empty := testkit.Empty(t, n)
	busy := testkit.Problem(t, n, board.Constraints{Queens: []board.Square{{Row: 1, Col: 3}}, Blocked: []board.Square{{Row: 0, Col: 0}, {Row: 8, Col: 7}}})
	for how, c := range map[string]struct {
		problem  board.Problem
		variable scheme
	}{
		"variable 9*row+col+1,":                   {empty, func(r, c int) int { return r*n + c + 1 }},
		"variable 9*row+col+2,":                   {empty, func(r, c int) int { return r*n + c + 2 }},
		"variable 9*row+col+25,":                  {empty, func(r, c int) int { return r*n + c + 25 }},
		"variable 10*row+col+11,":                 {empty, func(r, c int) int { return 10*r + c + 11 }},
		"variable 100*row+col+101,":               {busy, func(r, c int) int { return 100*r + c + 101 }},
		"variable 18*row+2*col+1,":                {empty, func(r, c int) int { return 2*(r*n+c) + 1 }},
		"9*col+row+1, column by column":           {busy, func(r, c int) int { return c*n + r + 1 }},
		"from 1 to 145":                           {empty, func(r, c int) int { return r*n + r*r + c + 1 }},
		"open and unattacked, row by row":         {busy, counted(busy, given|forbidden|attacked, false, 1)},
		"open and unattacked, column by column":   {busy, counted(busy, given|forbidden|attacked, true, 1)},
		"7 to 85 for the squares that are not bl": {busy, counted(busy, forbidden, false, 7)},
		"neither blocked nor attacked":            {busy, counted(busy, forbidden|attacked, false, 1)},
	} {
		for _, ladder := range []bool{false, true} {
			t.Run(fmt.Sprint(how, " ladder=", ladder), func(t *testing.T) {
				text := dimacs(c.problem, c.variable, spelling{ladder: ladder})
				mustFind(t, query(t, text, &c.problem), n, c.variable, how)
				if c.problem.Classic() && !ladder {
					mustFind(t, query(t, text, nil), n, c.variable, how)
				}
			})
		}
	}
}

func TestABoardAmongOtherVariablesIsFound(t *testing.T) {
	p := testkit.Empty(t, 6)
	var others, projection string
	for v := 1; v < 400; v++ {
		others += fmt.Sprintln(v, -4000, 4001, 0)
	}
	ragged := func(r, c int) int { return 30 + 6*r + r*r + c }
	for _, s := range standard(6).squares {
		projection += fmt.Sprintln("c ind", ragged(s.Row, s.Col), 0)
	}
	mustFind(t, query(t, dimacs(p, ragged, spelling{ladder: true, extra: others + projection}), nil), 6, ragged, "projection comment")
	mustFind(t, query(t, dimacs(p, ragged, spelling{extra: others}), nil), 6, ragged, "from 30 to 90")
	for _, stride := range []int{6, 11} {
		strided := func(r, c int) int { return 30 + stride*r + c }
		b, err := Find(t.Context(), query(t, dimacs(p, strided, spelling{ladder: true, extra: others}), &p))
		if want := fmt.Sprintf("variable %d*row+col+30,", stride); err != nil || !strings.Contains(b.How, want) {
			t.Errorf("got %q, %v; want %q", b.How, err, want)
		}
	}
}

func TestAnotherProblemIsDoubted(t *testing.T) {
	given := func(row, col int) *board.Problem {
		return new(testkit.Problem(t, 8, board.Constraints{Queens: []board.Square{{Row: row, Col: col}}}))
	}
	text := dimacs(*given(1, 3), func(r, c int) int { return 8*r + c + 1 }, spelling{})
	for _, c := range []struct {
		named           *board.Problem
		doubt, mirrored string
	}{
		{new(testkit.Empty(t, 7)), "for N=8", ""},
		{new(testkit.Empty(t, 9)), "for N=8", ""},
		{nil, "fixes the square (1,3)", ""},
		{given(2, 2), "<nil>", ""},
		{given(6, 3), "<nil>", "with top and bottom swapped"},
		{given(3, 1), "<nil>", "with rows and columns swapped"},
	} {
		b, err := Find(t.Context(), query(t, text, c.named))
		if err != nil || !strings.Contains(fmt.Sprint(b.Doubt), c.doubt) || b.Mirrored != c.mirrored {
			t.Errorf("got %v, %q, %v; want the doubt %q, and %q", b.Doubt, b.Mirrored, err, c.doubt, c.mirrored)
		}
	}
	if _, err := Find(t.Context(), query(t, "1 -2 0\n", nil)); !errors.Is(err, cnffile.ErrNoHeader) {
		t.Errorf("nothing shows the size, but got %v", err)
	}
}

func TestStatementsMustAgree(t *testing.T) {
	const (
		header    = "c queens format 1\nc queens size 2\nc queens end\n"
		byRows    = "c square 0 0 1 0\nc square 0 1 2 0\nc square 1 0 3 0\nc square 1 1 4 0\n"
		byColumns = "c square 0 0 1 0\nc square 0 1 3 0\nc square 1 0 2 0\nc square 1 1 4 0\n"
	)
	for _, c := range []struct{ comments, plainMap, want string }{
		{header + byRows + "c ind 1 2 3 4 0\n", "rows", "<nil>"},
		{byColumns, "columns", "<nil>"},
		{byRows + "c ind 5 6 0\n", "", "<nil>"},
		{header + byColumns, "", `the queens header and the "c square" lines disagree`},
		{header, "columns", "--map columns and the queens header disagree"},
		{byColumns, "rows", `--map rows and the "c square" lines disagree`},
		{header + "c ind 2 3 4 5 0\n", "", "the queens header and the projection comment disagree"},
		{"c ind 2 3 4 5 0\n", "rows", "--map rows and the projection comment disagree"},
	} {
		q := query(t, c.comments+"p cnf 6 1\n1 2 0\n", new(testkit.Empty(t, 2)))
		q.Map = PlainMap(c.plainMap)
		if _, err := Find(t.Context(), q); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestBadMapsNameTheirLine(t *testing.T) {
	const whole = "c square 0 0 -1 0\nc square 0 1 1 0\nc square 1 0 -2 3 0\nc square 1 1 2 0\n"
	empty, blocked := testkit.Empty(t, 2), testkit.Problem(t, 2, board.Constraints{Blocked: []board.Square{{Row: 0, Col: 1}}})
	lacking := strings.Replace(whole, "c square 0 1 1 0\n", "", 1)
	for _, c := range []struct {
		text    string
		problem *board.Problem
		want    string
	}{
		{whole, nil, "<nil>"},
		{lacking, &blocked, "<nil>"},
		{lacking, &empty, `m:2: the square (0,1) is lacking`},
		{lacking, nil, "no problem is named"},
		{whole + "c square 0 1 3 0\n", &empty, "m:5: the square (0,1) is named twice; line 2"},
		{whole + "c square 2 1 3 0\n", &empty, "m:5: the square (2,1) is off the 2×2 board"},
		{whole + "c square -1 1 3 0\n", nil, "m:5: the square (-1,1) is off"},
		{whole + "c square 99999999999 1 3 0\n", nil, "m:5: a formula's board has at most"},
		{strings.Replace(whole, "-2 3", "-2 4", 1), &empty, "m:3: variable 4 is not declared"},
		{strings.Replace(whole, "-2 3", "1", 1), &empty, "m:3: the square (1,0) has the same literals as the square of line 2"},
		{"c a comment\n", &empty, "m has no line"},
	} {
		q := query(t, "p cnf 3 1\n1 2 0\n", c.problem)
		q.Formula = nil
		var err error
		if q.Map, err = ReadMap("m", strings.NewReader(c.text)); err == nil {
			_, err = Find(t.Context(), q)
		}
		if !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestAKeeperLetsGoOfALargeFormula(t *testing.T) {
	var k Keeper
	if k.AddClause(1, 2); k.Formula().Len() != 1 {
		t.Error("the clause was not kept")
	}
	if k.AddClause(make([]cnf.Lit, keptLiterals)...); k.Formula() != nil {
		t.Error("the formula was kept")
	}
	p := testkit.Empty(t, 4)
	if b, err := Find(t.Context(), Query{Problem: &p}); err != nil || !b.Standard || b.Doubt == nil {
		t.Errorf("without clauses, got %+v, %v", b, err)
	}
}
