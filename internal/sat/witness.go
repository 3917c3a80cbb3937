package sat

import (
	"fmt"
	"strings"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/run"
)

// CheckedBoard returns the solution that the queens make, or else an invalid
// board's error, which wraps the *board.Violation.
func CheckedBoard(p board.Problem, queens []board.Square) (board.Solution, *run.Error) {
	s, err := p.Arrange(queens)
	if err == nil {
		err = p.Check(s)
	}
	if err != nil {
		return nil, run.InvalidBoard(queens, err)
	}
	return s, nil
}

// FalseModel returns the wrong answer of a model that leaves clause false.
func FalseModel(p board.Problem, queens []board.Square, clause []cnf.Lit) error {
	_, wrong := CheckedBoard(p, queens)
	if wrong == nil {
		wrong = &run.Error{Verdict: run.Wrong}
	} else {
		wrong.Cause += "; "
	}
	wrong.Cause += "the solver's model falsifies its clause " + Quote(clause)
	return wrong
}

// Quote writes a clause for a message, as in DIMACS, and shortens a long one.
func Quote(clause []cnf.Lit) string {
	const most = 10
	var text strings.Builder
	for _, l := range clause[:min(most, len(clause))] {
		fmt.Fprint(&text, l, " ")
	}
	if len(clause) > most {
		text.WriteString("… ")
	}
	return `"` + text.String() + `0"`
}
