package encode_test

import (
	"slices"
	"testing"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/dev/testkit"
)

// The SAT Competition wants every variable to occur, and no clause to be empty or to have a variable twice.
func TestFormulasFollowTheCompetitionsRules(t *testing.T) {
	problems := testkit.RandomProblems(t, 5, 60, 9)
	idleRow := board.Constraints{Queens: []board.Square{{Row: 2, Col: 1}}, Blocked: []board.Square{{Row: 1}}}
	problems = append(problems, testkit.Problem(t, 3, idleRow))
	for n := 1; n <= 16; n++ {
		problems = append(problems, testkit.Empty(t, n))
	}
	for _, b := range slices.Concat(encode.Builtins(), encode.Models()) {
		for _, modifiers := range []string{"", "+prune", "+cols+prune", "+unique+prune"} {
			e, err := encode.Parse(b.Name + modifiers)
			if err != nil {
				t.Fatal(err)
			}
			if i := slices.IndexFunc(problems, func(p board.Problem) bool { return breach(t, e, p) != "" }); i >= 0 {
				t.Errorf("%s on size %d with %+v: %s", e, problems[i].Size(), problems[i].Constraints(), breach(t, e, problems[i]))
			}
		}
	}
}

func breach(t *testing.T, e encode.Encoding, p board.Problem) string {
	var f cnf.Formula
	if _, err := e.Encode(&f, p); err != nil {
		t.Fatal(err)
	}
	lastClause := make([]int, f.Variables()) // in which each variable occurs, counted from 1
	for i := range f.Len() {
		if len(f.Clause(i)) == 0 {
			return "a clause is empty"
		}
		for _, lit := range f.Clause(i) {
			if lastClause[lit.Var()-1] == i+1 {
				return "a clause has a variable twice"
			}
			lastClause[lit.Var()-1] = i + 1
		}
	}
	if slices.Contains(lastClause, 0) {
		return "a variable is in no clause"
	}
	return ""
}
