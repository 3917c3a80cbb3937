// Package audit proves that a formula is a right encoding of an N-Queens
// problem, or finds a board on which it is wrong. It lists no models, so it
// works at the size that you use. Start at [Formula].
package audit

import (
	"context"
	"errors"
	"fmt"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	internal "queens.test/queens.git/internal/audit"
	"queens.test/queens.git/internal/audit/locate"
	"queens.test/queens.git/internal/sat/cnffile"
)

// A Verdict is the outcome of an audit.
type Verdict string

// The verdicts.
const (
	Proved = Verdict(internal.Proved) // "proved": the formula is right
	Faulty = Verdict(internal.Faulty) // "faulty": a board shows that it is wrong
	Open   = Verdict(internal.Open)   // "open": the deadline of the context passed first
)

// Options shape an audit. The zero value looks for the board, and asks for exactly the solutions.
type Options struct {
	// Layout says which literals mean which square, as [encode.Encoding.Encode]
	// returns it. If it is nil, the board is found from the clauses.
	Layout *encode.Layout
	// UpToSymmetry accepts a formula that allows only solutions, and at least one of each symmetry class.
	UpToSymmetry bool
}

// A Result is what an audit has found.
type Result struct {
	Verdict Verdict
	// Missing is a solution that the formula forbids. Up to symmetry, it forbids
	// the whole class. Extra is a board that it allows and that is no solution.
	// A faulty formula has one or both, and any other has neither.
	Missing, Extra *Counterexample
	// Hints are sentences that may explain a fault.
	Hints []string
	// Propagation is nil if the deadline passed before it was measured.
	Propagation *Propagation
	// Layout is where the board is.
	Layout encode.Layout
	// Mirrored reports that the board was found in a plain numbering, but turned or
	// mirrored to fit the problem. The verdict is for that image.
	Mirrored bool
}

// A Counterexample is a board that shows a fault.
type Counterexample struct {
	Queens []board.Square
	Marks  []board.Square // the squares that the cause speaks of
	Cause  string
	// Clauses are the indices of clauses that together forbid a missing board, as for [cnf.Formula.Clause].
	Clauses []int
}

// Propagation says what unit propagation alone concludes from a formula. A weak formula can still be right.
type Propagation struct {
	Attacks bool // a queen empties every square that it attacks, which is arc consistency
	Rows    bool // the last square that is left in a row gets a queen
	Columns bool // and so does the last one in a column

	// These describe a case in which it fails. They are empty where it never does.
	AttacksExample, RowsExample, ColumnsExample string
}

// ErrNoBoard is wrapped by the error of a formula whose board cannot be found for certain. Set [Options.Layout] then.
var ErrNoBoard = errors.New("the board cannot be found")

// Formula audits f as an encoding of p. A fault is a verdict, and no error. Some
// right formulas are too hard to prove, so give the context a deadline.
func Formula(ctx context.Context, f *cnf.Formula, p board.Problem, opts Options) (Result, error) {
	found, err := find(ctx, f, p, opts.Layout)
	if errors.Is(err, context.DeadlineExceeded) {
		return Result{Verdict: Open}, nil
	}
	var d internal.Decision
	if err == nil {
		d, err = internal.Decide(ctx, internal.Subject{Formula: f, Board: found, UpToSymmetry: opts.UpToSymmetry})
	}
	if doubt, doubted := errors.AsType[*locate.Doubt](err); doubted {
		return Result{}, fmt.Errorf("%w: %s", ErrNoBoard, doubt.Reason)
	}
	if err != nil {
		return Result{}, err
	}
	return Result{
		Verdict: Verdict(d.Verdict()), Missing: counterexample(d.Missing), Extra: counterexample(d.Extra), Hints: d.Hints,
		Propagation: (*Propagation)(d.Propagation), Layout: d.Board.Layout, Mirrored: d.Board.Mirrored != "",
	}, nil
}

func find(ctx context.Context, f *cnf.Formula, p board.Problem, layout *encode.Layout) (locate.Board, error) {
	if layout == nil {
		file := cnffile.File{Name: "the formula", File: cnf.File{Variables: f.Variables()}}
		return locate.Find(ctx, locate.Query{File: file, Formula: f, Problem: &p})
	}
	if n := layout.Problem().Size(); n != p.Size() {
		return locate.Board{}, fmt.Errorf("the layout is for a board of size %d, and the problem has size %d", n, p.Size())
	}
	return locate.Board{Layout: *layout, Problem: p, Stated: true}, nil
}

func counterexample(e *internal.Example) *Counterexample {
	if e == nil {
		return nil
	}
	c := &Counterexample{Queens: e.Queens, Marks: e.Marks, Cause: e.Cause}
	for _, clause := range e.Clauses {
		c.Clauses = append(c.Clauses, clause.Number-1)
	}
	return c
}
