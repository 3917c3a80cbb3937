package cnffile

import (
	"bufio"
	"cmp"
	"io"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
)

// A Format is a kind of formula file.
type Format string

// The formats.
const (
	DIMACS Format = "dimacs"
	OPB    Format = "opb"
	ICNF   Format = "icnf"
)

// Formats lists the formats, the default first.
func Formats() []Format { return []Format{DIMACS, OPB, ICNF} }

// writeDIMACS streams the formula of p. Only a shuffled one is held in memory.
func writeDIMACS(w io.Writer, e encode.Encoding, p board.Problem) error {
	size, err := e.Size(p)
	if err != nil {
		return err
	}
	l, err := e.Layout(p)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	writeHeader(out, "c", e, l)
	clauses := cnf.NewWriter(out, size.Variables, size.Clauses)
	if size.Auxiliary > 0 {
		clauses.Project(l.Lits())
	}
	if _, err := e.Encode(clauses, p); err != nil {
		return err
	}
	return cmp.Or(clauses.Close(), out.Flush())
}

// WriteFormula writes a formula that was made from an encoding, and has gained
// clauses since, with that encoding's header.
func WriteFormula(w io.Writer, f *cnf.Formula, e encode.Encoding, l encode.Layout) error {
	out := bufio.NewWriter(w)
	writeHeader(out, "c", e, l)
	onto := l.Lits()
	if len(onto) == f.Variables() {
		onto = nil
	}
	return cmp.Or(cnf.Write(out, f, onto...), out.Flush())
}

// A textSink is the common part of the sinks that write other formats.
type textSink struct {
	out       *bufio.Writer
	variables cnf.Lit
}

func (s *textSink) NewVar() cnf.Lit {
	s.variables++
	return s.variables
}

// Err returns the first failed write, which a bufio.Writer repeats.
func (s *textSink) Err() error {
	_, err := s.out.Write(nil)
	return err
}
