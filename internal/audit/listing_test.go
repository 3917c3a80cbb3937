package audit

import (
	"slices"
	"testing"

	"queens.test/queens.git/backends/gini"
	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat"
)

// listed lists the formula's boards with gini, up to the first that is no solution.
func listed(t *testing.T, s Subject) (boards int, extra bool) {
	solver := gini.New()
	s.Formula.CopyTo(solver)
	for {
		m, satisfiable, err := solver.Solve(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if !satisfiable {
			return boards, false
		}
		queens := s.Board.Layout.Queens(m)
		if _, invalid := sat.CheckedBoard(s.Board.Problem, queens); invalid != nil {
			return boards, true
		}
		boards++
		solver.AddClause(otherThan(solver, s.Board.Layout, queens)...)
	}
}

// otherThan returns a clause that asks for another board than these queens.
func otherThan(sink cnf.Sink, layout encode.Layout, queens []board.Square) (clause []cnf.Lit) {
	for square, term := range layout.Terms() {
		switch {
		case slices.Contains(queens, square):
			for _, l := range term {
				clause = append(clause, -l)
			}
		case len(term) == 1:
			clause = append(clause, term[0])
		default:
			queen := sink.NewVar()
			for _, l := range term {
				sink.AddClause(-queen, l)
			}
			clause = append(clause, queen)
		}
	}
	return clause
}

// allows asks gini whether the formula has a model with exactly these queens.
func allows(t *testing.T, s Subject, queens []board.Square) bool {
	solver, layout := gini.New(), s.Board.Layout
	s.Formula.CopyTo(solver)
	for square, term := range layout.Terms() {
		var denial []cnf.Lit
		for _, l := range term {
			if denial = append(denial, -l); slices.Contains(queens, square) {
				solver.AddClause(l)
			}
		}
		if !slices.Contains(queens, square) {
			solver.AddClause(denial...)
		}
	}
	m, satisfiable, err := solver.Solve(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return satisfiable && len(layout.Queens(m)) == len(queens)
}
