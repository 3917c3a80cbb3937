package audit

import (
	"cmp"
	"fmt"
	"strings"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/audit/prove"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat"
)

// What the cause of a missing board names. Its Example has all.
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

// A Clause is the place of a clause in its file. Both count from 1.
type Clause struct {
	Number int `json:"number"`
	Line   int `json:"line,omitempty"`
	quoted string
}

func extraExample(invalid *run.Error) *Example {
	return &Example{Queens: invalid.Queens, Marks: invalid.Marks, Cause: fmt.Sprintf("%v: %s", invalid, unguarded(invalid))}
}

func (s Subject) missingExample(loss *prove.Loss) *Example {
	e := &Example{Queens: loss.Solution.Queens(), Marks: loss.Marks}
	for _, i := range loss.Clauses {
		c := Clause{Number: i + 1, quoted: sat.Quote(s.Formula.Clause(i))}
		if i < len(s.Lines) {
			c.Line = int(s.Lines[i])
		}
		e.Clauses = append(e.Clauses, c)
	}
	switch len(e.Clauses) {
	case 0:
		e.Cause = fmt.Sprintf("%s fixes the squares otherwise, at %s", cmp.Or(s.Board.How, "the layout"), list(loss.Marks, namedSquares))
	case 1:
		c := e.Clauses[0]
		if e.Cause = fmt.Sprintf("clause %d, %s, forbids it", c.Number, c.quoted); c.Line > 0 {
			e.Cause += fmt.Sprintf(" (line %d)", c.Line)
		}
	default:
		e.Cause = e.jointCause(loss.Solution)
	}
	return e
}

// jointCause is the cause of a missing board that takes several clauses to forbid.
func (e *Example) jointCause(s board.Solution) string {
	where, places := "clauses", make([]int, len(e.Clauses))
	for i, c := range e.Clauses {
		if places[i] = c.Number; c.Line > 0 {
			where, places[i] = "the clauses on lines", c.Line
		}
	}
	var queens, empty []board.Square
	for _, m := range e.Marks {
		if s[m.Row] == m.Col {
			queens = append(queens, m)
		} else {
			empty = append(empty, m)
		}
	}
	cause := fmt.Sprintf("%s %s forbid it together: their auxiliary variables cannot be set", where, list(places, namedClauses))
	if len(queens) == 1 {
		cause += fmt.Sprintf(" with a queen at %v", queens[0])
	} else if len(queens) > 1 {
		cause += " with queens at " + list(queens, namedSquares)
	}
	if len(empty) > 0 {
		cause += " while no queen is at " + list(empty, namedSquares)
	}
	return cause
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
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " and " + words[last]
}
