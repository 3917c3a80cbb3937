package cnffile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/files"
)

// The largest formula that is held in memory, which leaves room to work on it in 4 GB.
const (
	maxLiterals  = 30_000_000
	maxVariables = 6_000_000
	maxClauses   = 10_000_000 // if it is read: a checker's clause costs far more than its literals
)

// A File is a DIMACS file that has been read.
type File struct {
	cnf.File
	Name  string
	Lines []int32 // where each clause starts, if the file was loaded
}

// Read streams a DIMACS file, packed or not, into s.
func Read(name string, r io.Reader, s cnf.Sink) (File, error) {
	f := File{Name: name}
	text, err := files.Text(r)
	if err == nil {
		f.File, err = cnf.Read(text, s, tag)
	}
	return f, placed(name, err)
}

// placed puts the file's name before an error of reading, and its line if it has one.
func placed(name string, err error) error {
	syntax, ok := errors.AsType[*cnf.SyntaxError](err)
	switch {
	case err == nil:
		return nil
	case !ok:
		return fmt.Errorf("%s: %w", name, err)
	case strings.Contains(syntax.Cause, `\x00`):
		return fmt.Errorf("%s:%d: %w", name, syntax.Line, files.ErrZeroBytes)
	}
	return fmt.Errorf("%s:%d: %s", name, syntax.Line, syntax.Cause)
}

// Load reads a DIMACS file into memory.
func Load(ctx context.Context, name string, r io.Reader) (*cnf.Formula, File, error) {
	sink := &bounded{ctx: ctx}
	f, err := Read(name, r, sink)
	f.Lines = sink.lines
	return &sink.Formula, f, err
}

type bounded struct {
	cnf.Formula
	ctx      context.Context
	literals int
	lines    []int32
}

func (b *bounded) StartClause(line int) { b.lines = append(b.lines, int32(min(line, math.MaxInt32))) }

func (b *bounded) AddClause(lits ...cnf.Lit) {
	b.literals += max(1, len(lits))
	b.Formula.AddClause(lits...)
}

func (b *bounded) Err() error {
	if b.literals > maxLiterals || b.Len() > maxClauses || b.Variables() > maxVariables {
		return fmt.Errorf("the formula is too large to hold in memory: the limits are %d variables, %d clauses and %d literals", maxVariables, maxClauses, maxLiterals)
	}
	return b.ctx.Err()
}

// ErrNoHeader is the error of a file whose header and clauses do not show which problem it encodes.
var ErrNoHeader = errors.New("shows no board of size 4 or more, so name the problem that it encodes")
