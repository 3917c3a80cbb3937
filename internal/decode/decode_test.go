package decode

import (
	"bytes"
	"errors"
	"fmt"
	"go/build"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"queens.test/queens.git/backends/gini"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/audit/locate"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat/cnffile"
)

// formulaOf returns the file of the empty 4×4 board.
func formulaOf(t *testing.T, name string) string {
	t.Helper()
	e, err := encode.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	if err := (cnffile.Export{Problem: testkit.Empty(t, 4), Encoding: e, Format: cnffile.DIMACS}).Write(&file); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

// projected returns a v line with the variables of the board alone.
func projected(prefix string, s ...int) string {
	line := "v"
	for v := range 16 {
		sign := "-"
		if s[v/4] == v%4 {
			sign = ""
		}
		line += fmt.Sprintf(" %s%s%d", sign, prefix, v+1)
	}
	return line
}

func verdict(t *testing.T, formula, output string) string {
	t.Helper()
	r, err := Decode(t.Context(), Job{Formula: Input{"f", strings.NewReader(formula)}, Output: Input{"out", strings.NewReader(output)}})
	switch {
	case err != nil:
		return "error: " + err.Error()
	case r.Flaw == nil:
		return fmt.Sprint(r.boards, r.Notes)
	case run.Of(r.Flaw).Verdict == run.Wrong:
		return "wrong: " + r.Flaw.Error()
	}
	return "open: " + r.Flaw.Error()
}

func TestVerdicts(t *testing.T) {
	const sat, unsat = "s SATISFIABLE\n", "s UNSATISFIABLE\n"
	right, logModel := formulaOf(t, "sequential"), formulaOf(t, "log")
	first, second := sat+projected("", 1, 3, 0, 2)+" 0\n", sat+projected("", 2, 0, 3, 1)+" 0\n"
	for _, c := range []struct{ name, formula, output, begins, says string }{
		{"projected", right, first, "[1 3 0 2] []", ""},
		{"only the queens", right, sat + "v 2 8 9 15 0\n", "[1 3 0 2] []", ""},
		{"OPB", right, sat + projected("x", 1, 3, 0, 2) + "\n", "[1 3 0 2] []", ""},
		{"whole listing", right, first + second + unsat, "[1 3 0 2 2 0 3 1] []", ""},
		{"a repeat hides no gap", right, first + first + unsat, "wrong", "lacks the solution 2 0 3 1"},
		{"short listing", right, first + unsat, "wrong", "the solver is at fault"},
		{"short listing, strict formula", right + "-3 0\n", first + unsat, "wrong", "the formula is at fault"},
		{"false UNSAT", right, unsat, "wrong", "the solver is at fault"},
		{"false UNSAT of a log model", logModel, unsat, "wrong", "the solver is at fault"},
		{"true UNSAT, strict formula", right + "1 0\n", unsat, "wrong", "the formula is at fault"},
		{"true UNSAT, strict log model", logModel + "0\n", unsat, "wrong", "the formula is at fault"},
		{"queens left to us", right, sat + "v 2 0\n", "wrong", "falsifies"},
		{"projected clash", right, sat + projected("", 0, 1, 2, 3) + " 0\n", "wrong", "falsifies the formula"},
		{"forbidden through an auxiliary", right + "-2 900 0\n-900 0\n", first, "wrong", "falsifies the formula"},
		{"false auxiliary", right + "900 0\n", sat + "v 2 8 9 15 -900 0\n", "wrong", "falsifies"},
		{"both values", right, sat + "v 2 8 9 15 -2 0\n", "wrong", "both 2 and -2"},
		{"unknown after a model", right, first + "s UNKNOWN\n", "open", "unknown"},
		{"a count", right, "s mc 2\n", "error", "a count, not a model"},
		{"false without a board", "p cnf 2 1\n1 2 0\n", sat + "v -1 -2 0\n", "error", "model 1 is false"},
	} {
		if got := verdict(t, c.formula, c.output); !strings.HasPrefix(got, c.begins) || !strings.Contains(got, c.says) {
			t.Errorf("%s: got %s", c.name, got)
		}
	}
}

func TestNoCutOutputPassesForWhole(t *testing.T) {
	formula, solver := formulaOf(t, "sequential"), gini.New()
	if _, err := cnf.Read(strings.NewReader(formula), solver, ""); err != nil {
		t.Fatal(err)
	}
	m, _, err := solver.Solve(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	output := "s SATISFIABLE"
	for i, value := range m {
		if i%16 == 0 {
			output += "\nv"
		}
		output += fmt.Sprint(" ", map[bool]int{true: i + 1, false: -i - 1}[value])
	}
	if got := verdict(t, formula, output); !strings.HasPrefix(got, "[") {
		t.Errorf("the whole model without its 0: got %s", got)
	}
	for end := len("s "); end < len(output); end++ {
		if got := verdict(t, formula, output[:end]); !strings.HasPrefix(got, "open") {
			t.Errorf("cut after %q: got %s", output[max(0, end-10):end], got)
		}
	}
}

func TestBatchesFindWhatOneModelAtATimeDoes(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var f cnf.Formula
	for range 12 {
		f.AddClause(cnf.Lit(1+rng.IntN(20)), cnf.Lit(-1-rng.IntN(20)), cnf.Lit(-1-rng.IntN(20)))
	}
	models := make([]model, 150)
	for i := range models {
		for range 15 + rng.IntN(6) {
			models[i].values = append(models[i].values, rng.IntN(2) == 0)
		}
	}
	f.CopyTo(newChecker(models, new(cnf.Formula)))
	sound := 0
	for i, m := range models {
		var want []cnf.Lit
		if clause := f.Falsified(m.values); clause >= 0 {
			want = f.Clause(clause)
		} else {
			sound++
		}
		if !slices.Equal(m.falsified, want) {
			t.Errorf("model %d falsifies %v, want %v", i, m.falsified, want)
		}
	}
	if sound == 0 || sound == len(models) {
		t.Errorf("%d models are sound, so the test shows nothing", sound)
	}
}

func TestNobodyIsBlamedOnAGuessOrUnasked(t *testing.T) {
	p := testkit.Empty(t, 4)
	layout, _ := encode.NewLayout(p, nil)
	found := locate.Board{Layout: layout, Problem: p}
	if _, err := newJudge(found, nil, 16).checkAll(t.Context(), &new(Result).listed); !isFault(err) || !strings.Contains(err.Error(), cannotTell) {
		t.Errorf("a formula too large to keep: got %v", err)
	}
	found.Doubt = &locate.Doubt{About: locate.OrderOfSquares}
	var strict cnf.Formula
	strict.AddClause()
	j := newJudge(found, &strict, 16)
	if _, err := j.checkAll(t.Context(), &new(Result).listed); !errors.Is(err, found.Doubt) {
		t.Errorf("a forbidden board: got %v", err)
	}
	if _, err := j.board(t.Context(), model{}); !errors.Is(err, found.Doubt) {
		t.Errorf("an invalid board: got %v", err)
	}
}

func TestBlameFollowsTheAuditsRule(t *testing.T) {
	const sat, unsat = "s SATISFIABLE\n", "s UNSATISFIABLE\n"
	// pairwise writes the 4×4 board with the variables of a numbering. Its diagonals are as asked.
	pairwise := func(variable func(i int) int, diagonals string) string {
		var text strings.Builder
		for i := range 16 {
			if i%4 == 0 {
				fmt.Fprintln(&text, variable(i), variable(i+1), variable(i+2), variable(i+3), 0)
			}
			for j := range i {
				switch rows, cols := i/4-j/4, i%4-j%4; {
				case rows == 0 || cols == 0, rows*rows == cols*cols && diagonals == "plain":
					fmt.Fprintln(&text, -variable(i), -variable(j), 0)
				case rows*rows == cols*cols && diagonals == "weak":
					fmt.Fprintf(&text, "%d %d 17 0\n%[1]d %[2]d -17 0\n", -variable(i), -variable(j))
				}
			}
		}
		return text.String()
	}
	const twoBoards = "1 17 0\n1 -17 0\n6 17 0\n6 -17 0\n" // It leaves 0 1 2 3 and 0 1 3 2.
	plain := func(i int) int { return i + 1 }
	rowsSwapped := func(i int) int { return []int{4, 0, 8, 12}[i/4] + i%4 + 1 }
	for _, c := range []struct{ name, formula, output, begins, says string }{
		{"another numbering", pairwise(rowsSwapped, "plain"), sat + projected("", 3, 1, 0, 2) + " 0\n", "[1 3 0 2]", "the board was taken from"},
		{"one that only the audit confirms", pairwise(rowsSwapped, "weak"), sat + projected("", 3, 1, 0, 2) + " 0\n", "[1 3 0 2]", "the board was taken from"},
		{"a false UNSAT there", pairwise(rowsSwapped, "weak"), unsat, "wrong", "the solver is at fault"},
		{"no diagonals", pairwise(plain, "none"), sat + projected("", 0, 1, 2, 3) + " 0\n", "wrong", "the formula is at fault"},
		{"no model", pairwise(plain, "none") + "17 0\n-17 0\n", unsat, "wrong", "the formula is at fault"},
		{"a fault of each kind", pairwise(plain, "none") + "-2 -8 0\n", sat + projected("", 0, 1, 2, 3) + " 0\n", "wrong", "the formula is at fault"},
		{"one board too few", pairwise(plain, "none") + twoBoards + "11 17 0\n11 -17 0\n", sat + projected("", 0, 1, 2, 3) + " 0\n", "wrong", "the formula is at fault"},
		{"two boards, as there should be", pairwise(plain, "none") + twoBoards, sat + projected("", 0, 1, 2, 3) + " 0\n", "error", "with --map rows"},
	} {
		if got := verdict(t, c.formula, c.output); !strings.HasPrefix(got, c.begins) || !strings.Contains(got, c.says) {
			t.Errorf("%s: got %s", c.name, got)
		}
	}
}

// "No model" is grounds for blame, so it must not be the unchecked word of a solver.
func TestNoSolverOnTrialIsAsked(t *testing.T) {
	for _, dir := range []string{".", "../audit/prove", "../sat/deduce"} {
		pkg, err := build.ImportDir(dir, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, path := range pkg.Imports {
			if strings.Contains(path, "/backends") {
				t.Errorf("%s imports %s", pkg.Name, path)
			}
		}
	}
}
