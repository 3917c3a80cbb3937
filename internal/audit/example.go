package audit

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/audit/prove"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat"
	"queens.test/queens.git/internal/text/phrase"
)

// How many clauses and squares a cause names. Its Example has them all.
const (
	namedClauses = 8
	namedSquares = 6
)

// An Example is a board that shows a fault.
type Example struct {
	Queens  []board.Square `json:"queens"`
	Marks   []board.Square `json:"marks,omitempty"`
	Cause   string         `json:"cause"`
	Clauses []Clause       `json:"clauses,omitempty"` // that together forbid a missing board
}

// A Clause is a clause with its place in its file. Both places count from 1.
type Clause struct {
	Number int `json:"number"`
	Line   int `json:"line,omitempty"`

	text    string // as in DIMACS
	squares string // which of its variables are squares, as in "5 is (0,4)"
}

func (s Subject) extraExample(invalid *run.Error) *Example {
	cause := lacking(s.Board.Problem.Size(), invalid)
	switch v, _ := errors.AsType[*board.Violation](invalid); v.Rule {
	case board.SameRow, board.SameColumn, board.SameDiagonal:
		cause += fmt.Sprintf(", so queens on %v and %v get through", v.Squares[0], v.Squares[1])
	case board.EmptyRow:
		cause += ", so it can stay empty"
	default:
		cause = fmt.Sprintf("%v: %s", invalid, cause)
	}
	return &Example{Queens: invalid.Queens, Marks: invalid.Marks, Cause: cause}
}

func (s Subject) missingExample(loss *prove.Loss) *Example {
	e := &Example{Queens: loss.Solution.Queens(), Marks: loss.Marks}
	squares := s.squaresByLiteral()
	for _, i := range loss.Clauses {
		c := Clause{Number: i + 1, text: strings.Trim(sat.Quote(s.Formula.Clause(i)), `"`), squares: gloss(s.Formula.Clause(i), squares)}
		if i < len(s.Lines) {
			c.Line = int(s.Lines[i])
		}
		e.Clauses = append(e.Clauses, c)
	}
	var queens, empty []board.Square
	for _, m := range e.Marks {
		if loss.Solution[m.Row] == m.Col {
			queens = append(queens, m)
		} else {
			empty = append(empty, m)
		}
	}
	switch len(e.Clauses) {
	case 0:
		e.Cause = fmt.Sprintf("%s fixes the squares otherwise, at %s", cmp.Or(s.Board.How, "the layout"), list(loss.Marks, namedSquares))
	case 1:
		c := e.Clauses[0]
		e.Cause = fmt.Sprintf("%s %s (%s)", c.text, meaning(queens, empty), c.place())
	default:
		e.Cause = fmt.Sprintf("%s cannot all be satisfied, whatever their auxiliary variables are, and that %s", e.places(), meaning(queens, empty))
	}
	return e
}

// meaning says what clauses do that are false on a solution with these queens and these empty squares.
func meaning(queens, empty []board.Square) string {
	var text string
	switch {
	case len(queens) == 0 && len(empty) == 0:
		return "forbids every board"
	case len(queens) == 0 && len(empty) == 1:
		return fmt.Sprintf("demands a queen on %v", empty[0])
	case len(queens) == 0:
		return "demands a queen on one of " + list(empty, namedSquares)
	case len(queens) == 1:
		text = fmt.Sprintf("forbids a queen on %v", queens[0])
	default:
		text = fmt.Sprintf("forbids queens on %s, which do not attack each other", list(queens, namedSquares))
	}
	switch len(empty) {
	case 0:
		return text
	case 1:
		return fmt.Sprintf("%s, unless there is a queen on %v", text, empty[0])
	}
	return fmt.Sprintf("%s, unless there is a queen on one of %s", text, list(empty, namedSquares))
}

// gloss says which variables of a clause are squares.
func gloss(clause []cnf.Lit, squares map[cnf.Lit]board.Square) string {
	var words []string
	for _, l := range clause {
		for _, queen := range []cnf.Lit{l, -l} {
			if square, found := squares[queen]; found {
				words = append(words, fmt.Sprintf("%d is %v", queen, square))
			}
		}
	}
	return list(words, namedSquares)
}

func (c Clause) place() string {
	if c.Line == 0 {
		return fmt.Sprintf("clause %d", c.Number)
	}
	return fmt.Sprintf("clause %d, line %d", c.Number, c.Line)
}

// places names the example's clauses, by their lines if those are known.
func (e *Example) places() string {
	what, places := "clauses ", make([]int, len(e.Clauses))
	for i, c := range e.Clauses {
		places[i] = c.Number
		if c.Line > 0 {
			what, places[i] = "the clauses on lines ", c.Line
		}
	}
	return what + list(places, namedClauses)
}

// list names the first items, and counts the rest.
func list[T any](items []T, most int) string {
	var words []string
	for _, item := range items[:min(most, len(items))] {
		words = append(words, fmt.Sprint(item))
	}
	if len(items) > most {
		words = append(words, fmt.Sprintf("%d more", len(items)-most))
	}
	if len(words) == 0 {
		return ""
	}
	return phrase.List(words)
}
