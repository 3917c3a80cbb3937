package cnffile

import (
	"fmt"
	"io"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/budget"
)

// MaxBytes is the largest file that is written without being forced.
const MaxBytes = 4e9

// An Export is a formula to write in one of the formats.
type Export struct {
	Problem  board.Problem
	Encoding encode.Encoding
	Format   Format
	Cubes    int  // for ICNF
	Force    bool // write more than MaxBytes
}

// Size predicts the size of the file. In OPB, a clause is a constraint.
func (x Export) Size() (encode.Size, error) {
	if x.Format != OPB {
		return x.Encoding.Size(x.Problem)
	}
	size, err := cardinality(x.Encoding, nil).Size(x.Problem)
	size.Bytes += int64(len("+1 x"))*size.Literals + int64(len(">= -1 ;")-1)*size.Clauses
	return size, err
}

// Check refuses an export of that size if it is past a limit.
func (x Export) Check(size encode.Size) error {
	_, shuffled := x.Encoding.Seed()
	var cause string
	switch {
	case size.Variables > cnf.MaxVar:
		cause = fmt.Sprintf("has %d variables, and the limit is %d", size.Variables, cnf.MaxVar)
	case size.Bytes > MaxBytes && !x.Force:
		cause = fmt.Sprintf("would take %.1f GB, which is past %.0f GB unless you add --force", float64(size.Bytes)/1e9, MaxBytes/1e9)
	case shuffled && (size.Literals > maxLiterals || size.Variables > maxVariables):
		cause = fmt.Sprintf("has %d literals and %d variables, and a shuffle holds at most %d and %d", size.Literals, size.Variables, maxLiterals, maxVariables)
	default:
		return nil
	}
	return fmt.Errorf("the %s formula %s%s", x.Encoding, cause, budget.Advice(x.Encoding, x.Problem, size))
}

// Write writes the file.
func (x Export) Write(w io.Writer) error {
	switch x.Format {
	case OPB:
		return writeOPB(w, x.Encoding, x.Problem)
	case ICNF:
		return writeICNF(w, x.Encoding, x.Problem, x.Cubes)
	}
	return writeDIMACS(w, x.Encoding, x.Problem)
}
