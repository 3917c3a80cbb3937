package cnffile

import (
	"bufio"
	"cmp"
	"io"
	"strconv"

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
func writeDIMACS(w io.Writer, e encode.Encoding, p board.Problem, spelling cnf.Projection) error {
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
	if spelling == "" && size.Auxiliary > 0 {
		spelling = cnf.Ind
	}
	if spelling != "" && spelling != cnf.NoProjection {
		clauses.ProjectAs(spelling, l.Lits())
	}
	if _, err := e.Encode(clauses, p); err != nil {
		return err
	}
	return cmp.Or(clauses.Close(), out.Flush())
}

// WriteFormula writes a formula that was made from an encoding, and has gained
// clauses since, with that encoding's header and no projection.
func WriteFormula(w io.Writer, f *cnf.Formula, e encode.Encoding, l encode.Layout) error {
	return WriteProjected(w, f, e, l, cnf.NoProjection)
}

// WriteProjected is WriteFormula with a projection onto the board.
func WriteProjected(w io.Writer, f *cnf.Formula, e encode.Encoding, l encode.Layout, spelling cnf.Projection) error {
	out := bufio.NewWriter(w)
	writeHeader(out, "c", e, l)
	return cmp.Or(cnf.WriteProjected(out, f, spelling, l.Lits()), out.Flush())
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

// writeLits ends a line with lits and a 0.
func writeLits(w *bufio.Writer, lits []cnf.Lit) {
	line := w.AvailableBuffer()
	for _, l := range lits {
		line = append(strconv.AppendInt(line, int64(l), 10), ' ')
	}
	w.Write(append(line, '0', '\n'))
}
