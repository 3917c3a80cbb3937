package cnffile

import (
	"errors"
	"fmt"
	"io"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/budget"
)

// An Export is a formula to write in one of the formats.
type Export struct {
	Problem  board.Problem
	Encoding encode.Encoding
	Format   Format
	// Projection is for DIMACS. If it is empty, a formula with auxiliary variables gets cnf.Ind.
	Projection cnf.Projection
	Cubes      int  // for ICNF
	Force      bool // write more than budget.MaxFile
}

// Size predicts the size of the file. In OPB, a clause is a constraint.
func (x Export) Size() (encode.Size, error) {
	e, err := x.counted()
	if err != nil {
		return encode.Size{}, err
	}
	size, err := e.Size(x.Problem)
	return x.inFormat(size), err
}

// Check is Size for a file that is to be written: it refuses one past a limit.
func (x Export) Check() (encode.Size, error) {
	e, err := x.counted()
	if err != nil {
		return encode.Size{}, err
	}
	size, whole, err := budget.Measure(e, x.Problem, func(s encode.Size) bool { return x.limitPassed(x.inFormat(s)) != noLimit })
	size = x.inFormat(size)
	if err != nil {
		return size, err
	}
	var cause, figure string
	switch x.limitPassed(size) {
	case noLimit:
		return size, nil
	case variableLimit:
		figure = fmt.Sprintf("has %d variables", size.Variables)
		cause = fmt.Sprintf("past the limit of %d variables", cnf.MaxVar)
	case byteLimit:
		figure = fmt.Sprintf("would take %.1f GB", float64(size.Bytes)/1e9)
		cause = fmt.Sprintf("past %.0f GB unless you add --force", budget.MaxFile/1e9)
	case shuffleLimit:
		figure = fmt.Sprintf("has %d literals and %d variables", size.Literals, size.Variables)
		cause = fmt.Sprintf("past the %d literals or %d variables that a shuffle holds", maxLiterals, maxVariables)
	}
	cause = "is " + cause
	if whole {
		cause = figure + ", which " + cause
	}
	return size, fmt.Errorf("the %s formula %s%s", x.Encoding, cause, budget.Advice(x.Encoding, x.Problem, size, whole))
}

// counted returns the encoding whose size is the file's, if the format can have it.
func (x Export) counted() (encode.Encoding, error) {
	e := x.Encoding
	_, shuffled := e.Seed()
	switch {
	case x.Format != OPB && x.Format != ICNF:
		return e, nil
	case x.Projection != "" && x.Projection != cnf.NoProjection:
		return e, fmt.Errorf("the format %s has no projection; use the format dimacs", x.Format)
	case x.Format == ICNF:
		return e, nil
	case shuffled:
		return e, errors.New("only clauses can be shuffled; use the format dimacs or icnf")
	case !e.Direct():
		return e, fmt.Errorf("an opb file has a variable for each square, and %s has not; use the format dimacs or icnf", e)
	}
	return cardinality(e, nil), nil
}

func (x Export) inFormat(size encode.Size) encode.Size {
	if x.Format == OPB {
		size.Bytes += int64(len("+1 x"))*size.Literals + int64(len(">= -1 ;")-1)*size.Clauses
	}
	return size
}

type limit uint8

const (
	noLimit limit = iota
	variableLimit
	byteLimit
	shuffleLimit
)

func (x Export) limitPassed(size encode.Size) limit {
	switch _, shuffled := x.Encoding.Seed(); {
	case size.Variables > cnf.MaxVar:
		return variableLimit
	case shuffled && (size.Literals > maxLiterals || size.Variables > maxVariables):
		return shuffleLimit
	case size.Bytes > budget.MaxFile && !x.Force:
		return byteLimit
	}
	return noLimit
}

// Write writes the file.
func (x Export) Write(w io.Writer) error {
	if _, err := x.counted(); err != nil {
		return err
	}
	switch x.Format {
	case OPB:
		return writeOPB(w, x.Encoding, x.Problem)
	case ICNF:
		return writeICNF(w, x.Encoding, x.Problem, x.Cubes)
	}
	return writeDIMACS(w, x.Encoding, x.Problem, x.Projection)
}
