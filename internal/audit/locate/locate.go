// Package locate finds the board in a formula: which literals mean a queen on
// which square. Start at [Find]. docs/how/audit.md explains the method.
//
// What the user states binds (stated.go). Otherwise the board is where the
// formula's exclusions form the queens graph (search.go). Nothing here proves
// anything about the formula: a [Board] only says how far it can be trusted, so
// that its users never blame a formula on a guess.
package locate

import (
	"cmp"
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
	Formula *cnf.Formula // the file's clauses, or nil if they are too many to hold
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
	Stated   bool   // by a map, a header or "c square" lines
	Standard bool   // it was found at variable N*row+col+1
	// Mirrored says how the board was turned or mirrored to fit the problem, as
	// in "with rows and columns swapped". It is empty if it was not.
	Mirrored string

	// Doubt is nil if the numbering is stated, or shown by the formula's own
	// diagonals. Otherwise a fault under this numbering may be no fault at all.
	Doubt *Doubt
	// Rivals are other numberings under which the formula may be right, such as
	// the mirror images of this one.
	Rivals []Board
	// Layers are sets of other variables that look like the board as well.
	Layers []Board
}

// A Doubt is the error to give in place of blame.
type Doubt struct {
	About Uncertainty
	// Size is the size that the formula's header or its whole graph shows, if that
	// is not the problem's. Otherwise it is 0.
	Size   int
	Reason string
	Advice string // a sentence on how a user of the command can end the doubt; may be empty
}

func (d *Doubt) Error() string {
	if d.Advice == "" {
		return d.Reason
	}
	return d.Reason + ". " + d.Advice
}

// An Uncertainty is what a [Doubt] is about.
type Uncertainty int

// The uncertainties, from the least to the greatest.
const (
	OrderOfSquares Uncertainty = iota // the squares' literals are known, but not which is which
	Squares                           // the literals may not be squares at all
	Problem                           // the formula may be meant for another problem
)

// Find says where the board is. If nothing shows the board's size, the error
// wraps [cnffile.ErrNoHeader].
func Find(ctx context.Context, q Query) (Board, error) {
	header, hasHeader, err := q.File.Header()
	if err != nil {
		return Board{}, err
	}
	if hasHeader {
		if q.Problem, err = q.problemWithHeader(header.Problem()); err != nil {
			return Board{}, err
		}
	}
	var b Board
	switch {
	case hasHeader:
		b, err = q.stated(ctx, &header)
	case q.Map != nil || len(q.File.Squares) > 0:
		b, err = q.stated(ctx, nil)
	default:
		b, err = q.search(ctx)
	}
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return Board{}, err
	}
	if q.Problem == nil {
		q.doubtEmptiness(&b)
	}
	return b, nil
}

// problemWithHeader returns the problem to hold a formula against whose header describes one.
func (q Query) problemWithHeader(described board.Problem) (*board.Problem, error) {
	if q.Problem == nil {
		return &described, nil
	}
	if n := described.Size(); n != q.Problem.Size() {
		reason := fmt.Sprintf("%s encodes a board of size %d by its header, not of size %d", q.File.Name, n, q.Problem.Size())
		return nil, &Doubt{About: Problem, Size: n, Reason: reason}
	}
	return new(q.Problem.WithUnique(q.Problem.Unique() || described.Unique())), nil
}

// doubt returns a doubt about the numbering, with advice on how to end it.
func (q Query) doubt(about Uncertainty, reason string) *Doubt {
	return &Doubt{
		About:  about,
		Reason: fmt.Sprintf("%s: cannot tell where the board is: %s", q.File.Name, reason),
		Advice: `State it with --map rows, with --map columns, or with a line "c square ROW COL LIT... 0" for each square`,
	}
}

// doubtEmptiness doubts that the formula is meant for the empty board, if a unit clause fixes a square.
func (q Query) doubtEmptiness(b *Board) {
	if q.Formula == nil || b.Problem.Size() == 1 {
		return
	}
	fixed := make(map[cnf.Lit]bool)
	for clause := range q.Formula.Clauses() {
		if len(clause) == 1 {
			fixed[clause[0].Var()] = true
		}
	}
	for s, l := range b.Layout.Squares() {
		if fixed[l.Var()] {
			reason := fmt.Sprintf("%s fixes the square %v, so it may not be meant for the empty board", q.File.Name, s)
			b.Doubt = &Doubt{About: Problem, Reason: reason, Advice: "To have it judged, name the problem that it encodes"}
			return
		}
	}
}
