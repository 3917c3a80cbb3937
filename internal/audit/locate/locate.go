// Package locate finds the board in a formula: which literals mean a queen on
// which square. docs/auditing.md describes the ways.
package locate

import (
	"context"
	"fmt"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/cnffile"
)

// A Query is a file whose board is wanted. Only File is needed.
type Query struct {
	File    cnffile.File
	Formula *cnf.Formula // looked at only if nothing states where the board is
	Map     *Map
	// Problem replaces the problem of a header, but keeps its symmetry breaking.
	// If there is neither, the board is taken to be empty.
	Problem *board.Problem
}

// A Board is the place of the board in a formula, and the problem to hold the formula against.
type Board struct {
	Layout   encode.Layout
	Problem  board.Problem
	How      string // a phrase that says where the board is, or who said so
	Stated   bool   // by a header, by square lines or by a map
	Standard bool   // recognised as variable row*N+col+1

	// Doubt is not nil if the place or the problem is only a guess. What fits a
	// guess is true all the same, but in place of any blame comes this error.
	Doubt error
	// Rivals are other numberings that fit about as well, such as the transposed one.
	Rivals []Board
}

// Find says where the board is: by the map, else by the queens header, else by
// the file's own square lines, else by the numbering that fits its clauses.
// If nothing shows the size, the error wraps [cnffile.ErrNoHeader].
func Find(ctx context.Context, q Query) (Board, error) {
	layout, found, err := q.File.Header()
	if err != nil {
		return Board{}, err
	}
	if found {
		p := layout.Problem()
		if q.Problem != nil && q.Problem.Size() != p.Size() {
			return Board{}, fmt.Errorf("%s encodes a board of size %d by its header, not of size %d", q.File.Name, p.Size(), q.Problem.Size())
		}
		if q.Problem != nil {
			p = q.Problem.WithUnique(q.Problem.Unique() || p.Unique())
		}
		q.Problem = &p
	}
	switch {
	case q.Map != nil:
		return q.mapped(*q.Map, "the map "+q.Map.name)
	case found:
		return Board{Layout: layout, Problem: *q.Problem, How: "the queens header", Stated: true}, nil
	case len(q.File.Squares) > 0:
		return q.mapped(Map{q.File.Name, q.File.Squares}, `the "c square" lines`)
	}
	return q.recognise(ctx)
}

// notFound returns the error of a board that cannot be found, for a reason.
func (q Query) notFound(format string, args ...any) error {
	return fmt.Errorf(`%s: cannot tell where the board is: %s. Say where with a line "c square ROW COL LIT... 0" for each square, `+
		`in the formula, or for audit and decode in a file for --map: "c square 0 2 27 0" puts a queen on row 0, column 2 where variable 27 is true`,
		q.File.Name, fmt.Sprintf(format, args...))
}

// doubtEmptiness doubts that a formula is meant for the empty board, if a clause fixes a square.
func (q Query) doubtEmptiness(l encode.Layout) error {
	if q.Problem != nil || q.Formula == nil || l.Problem().Size() == 1 {
		return nil
	}
	units := make(map[cnf.Lit]bool)
	for clause := range q.Formula.Clauses() {
		if len(clause) == 1 {
			units[clause[0].Var()] = true
		}
	}
	for s, term := range l.Terms() {
		if len(term) == 1 && units[term[0].Var()] {
			return fmt.Errorf("%s fixes the square %v, so it may not be meant for the empty board: name the problem that it encodes", q.File.Name, s)
		}
	}
	return nil
}

// keptLiterals holds pairwise up to N=130, and the linear encodings up to N=500.
const keptLiterals = 8_000_000

// A Keeper is a [cnf.Sink] for a caller that streams a file. It holds the
// formula for a [Query], unless that grows large.
type Keeper struct {
	formula  cnf.Formula
	literals int
}

// literalsPerVariable is fewer than any encoding has.
const literalsPerVariable = 3

// Expect lets go at once of a formula that so many variables will make too large.
func (k *Keeper) Expect(variables int) {
	if variables > keptLiterals/literalsPerVariable {
		k.literals = keptLiterals + 1
	}
}

// NewVar declares the next variable.
func (k *Keeper) NewVar() cnf.Lit { return k.formula.NewVar() }

// AddClause keeps a clause, or lets go of all.
func (k *Keeper) AddClause(lits ...cnf.Lit) {
	if k.literals += max(1, len(lits)); k.literals > keptLiterals {
		k.formula = cnf.Formula{}
		return
	}
	k.formula.AddClause(lits...)
}

// Formula returns the formula, or nil if it was too large.
func (k *Keeper) Formula() *cnf.Formula {
	if k.literals > keptLiterals || k.formula.Variables() > keptLiterals {
		return nil
	}
	return &k.formula
}
