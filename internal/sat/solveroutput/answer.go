// Package solveroutput parses what SAT solvers print: the competition's s and v
// lines, MiniSat's result files, the listing modes of several solvers, and the
// counts of model counters.
//
// Start reading at [Read] in read.go, which sorts the lines. model.go reads the
// literals, and claims.go weighs what the other lines say. [ReadCount] is for counters.
package solveroutput

import (
	"errors"
	"fmt"
	"math/big"

	"queens.test/queens.git/internal/run"
)

// A Status is a solver's verdict on a formula.
type Status uint8

// The statuses.
const (
	Unknown Status = iota
	Satisfiable
	Unsatisfiable
)

// String returns the status in lower case.
func (s Status) String() string {
	switch s {
	case Satisfiable:
		return "satisfiable"
	case Unsatisfiable:
		return "unsatisfiable"
	}
	return "unknown"
}

// A Summary is what an output says besides its models.
type Summary struct {
	Status      Status // Satisfiable if any model was read
	Stated      bool   // some status line was there, even one that says "unknown"
	Models      int64
	Count       *big.Int // the number of models that the output states, or nil
	Unclosed    bool     // the models have no closing 0
	OPB         bool     // the models are written as "x1 -x2"
	Bare        bool     // the models have no "v", as in a file that holds nothing else
	More        bool     // the output says that there may be further models
	Exhausted   bool     // the output says that no further model exists
	Interrupted bool     // models were followed by an unknown status
	EndsInUnsat bool     // models were followed by UNSAT, which only a listing may say

	Counters run.Stats // conflicts, decisions and propagations, where the solver prints them
}

// ErrCutShort is wrapped by the error for an output that is empty, ends inside
// a model, or promises a model that it does not give.
var ErrCutShort = errors.New("the solver's output is cut short")

// ErrNoModel is the [ErrCutShort] of an output that says "satisfiable" and
// does not begin a model, as a solver in its quiet mode does.
var ErrNoModel = fmt.Errorf("%w: it says satisfiable but gives no model (pass minisat's result file, not its log; run clasp without -q)", ErrCutShort)

// ErrOpenModel is the [ErrCutShort] of an output that ends inside a model.
var ErrOpenModel = fmt.Errorf("%w: a model lacks its closing 0, and does not name every variable", ErrCutShort)

// ErrEmpty is the [ErrCutShort] of an output that has nothing but comments.
var ErrEmpty = fmt.Errorf("%w: it is empty", ErrCutShort)

// ErrCount is the error for the output of a model counter.
var ErrCount = errors.New("this is a count, not a model")

// A SyntaxError is output that cannot be read, or that contradicts itself.
type SyntaxError struct {
	Line  int    // counted from 1
	Text  string // the line, or its beginning
	Cause string
}

// Error gives the line's number, the cause and the line.
func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %s: %q", e.Line, e.Cause, e.Text) }
