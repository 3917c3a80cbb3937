package audit

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/geometry"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat"
	"queens.test/queens.git/internal/text/phrase"
)

const symmetryHint = "No symmetry class is lost. If the formula is meant to break symmetry, use --up-to-symmetry."

// What is spent on finding out whether to suggest --up-to-symmetry.
const (
	suggestionRounds = 2
	suggestionTime   = 10 * time.Second
)

// hints returns sentences that may explain the fault of a formula.
func (s Subject) hints(ctx context.Context, d Decision) []string {
	hints := slices.DeleteFunc([]string{s.hintOnReusedSquares(), s.hintOnNumbering()}, func(hint string) bool { return hint == "" })
	if len(hints) == 0 && s.losesNoClass(ctx, d) {
		return []string{symmetryHint}
	}
	return hints
}

// Reason says in one line what is most likely wrong with a faulty formula.
func (d Decision) Reason() string {
	switch {
	case len(d.Hints) > 0 && d.Hints[0] != symmetryHint:
		return d.Hints[0]
	case d.Extra != nil:
		return d.Extra.Cause
	case d.Missing != nil && !d.UpToSymmetry:
		return d.Missing.Cause
	}
	return d.Summary()
}

// losesNoClass reports whether a faulty formula is quickly proved right up to symmetry.
func (s Subject) losesNoClass(ctx context.Context, d Decision) bool {
	if s.UpToSymmetry || d.Missing == nil || d.Extra != nil || s.Board.Problem.Unique() {
		return false
	}
	ctx, cancel := context.WithTimeout(run.WithoutProgress(ctx), suggestionTime)
	defer cancel()
	job := s.proof()
	job.UpToSymmetry, job.Rounds = true, suggestionRounds
	result, _ := job.Run(ctx) // After an error, nothing is proved and nothing is suggested.
	return result.NoExtra.Proved && result.NoneMissing.Proved
}

// hintOnNumbering looks for the signs of a numbering that counts from 0, or that is off by one.
func (s Subject) hintOnNumbering() string {
	used := make([]bool, s.Formula.Variables()+1)
	for clause := range s.Formula.Clauses() {
		if len(clause) == 0 {
			return "A clause is empty. 0 ends a clause, so variables count from 1."
		}
		for _, l := range clause {
			used[l.Var()] = true
		}
	}
	for square, term := range s.Board.Layout.Terms() {
		for _, l := range term {
			if int(l.Var()) >= len(used) || !used[l.Var()] {
				return fmt.Sprintf("Variable %d is in no clause. It stands for the square %v.", l.Var(), square)
			}
		}
	}
	return ""
}

// oddTies are the binary clauses that tie one square to others in a way that no rule does.
type oddTies struct {
	count   int
	implied []cnf.Lit // the first in which another queen implies this one, or nil
	// unexplained says that one of them is no step of a lex-leader constraint, which ties a square to its images.
	unexplained bool
}

// hintOnReusedSquares looks for a square's variable that is also an auxiliary
// variable. In every usual at-most-one, a queen implies an auxiliary variable.
// So the sign is a queen that implies another queen, with a second odd clause
// on the same square to tell it from a wrong sign.
func (s Subject) hintOnReusedSquares() string {
	squares, n := s.squaresByLiteral(), s.Board.Problem.Size()
	ties := make(map[cnf.Lit]oddTies)
	for clause := range s.Formula.Clauses() {
		if len(clause) != 2 {
			continue
		}
		for i, l := range clause {
			other, deniesOther := squares[-clause[1-i]]
			implied, implies := squares[l]
			denied, denies := squares[-l]
			switch {
			case deniesOther && implies && implied != other:
				t := ties[l]
				isImage := slices.ContainsFunc(board.Symmetries(), func(g board.Symmetry) bool { return g.Square(n, other) == implied })
				if t.implied == nil {
					t.implied = clause
				}
				ties[l] = oddTies{t.count + 1, t.implied, t.unexplained || !isImage}
			case deniesOther && denies && !geometry.Attack(denied, other):
				ties[-l] = oddTies{ties[-l].count + 1, ties[-l].implied, true}
			}
		}
	}
	maps.DeleteFunc(ties, func(_ cnf.Lit, t oddTies) bool { return t.implied == nil || t.count < 2 || !t.unexplained })
	if len(ties) == 0 {
		return ""
	}
	first := slices.Min(slices.Collect(maps.Keys(ties)))
	hint := fmt.Sprintf("Variable %d is the square %v, and also serves as an auxiliary variable, as in %s.", first.Var(), squares[first], sat.Quote(ties[first].implied))
	if len(ties) > 1 {
		hint += fmt.Sprintf(" The same goes for %s.", phrase.Counted(len(ties)-1, "more square"))
	}
	return hint + " Auxiliary variables must start after the last square's."
}

// squaresByLiteral returns the square of each literal that means a queen on its own.
func (s Subject) squaresByLiteral() map[cnf.Lit]board.Square {
	squares := make(map[cnf.Lit]board.Square)
	if s.Board.Layout.Direct() {
		for square, l := range s.Board.Layout.Squares() {
			squares[l] = square
		}
	}
	return squares
}
