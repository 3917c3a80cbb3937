package cnffile

import (
	"bufio"
	"fmt"
	"io"
	"strconv"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
)

// cardinality returns the encoding that an OPB file has: e's modifiers, with
// each at-most-one as a single constraint. Without opb, it serves for the size.
func cardinality(e encode.Encoding, opb *opbSink) encode.Encoding {
	return encode.New("cardinality", func(s cnf.Sink, lits []cnf.Lit) {
		if opb != nil {
			opb.constraint(lits, -1, -1)
		} else {
			s.AddClause(lits...)
		}
	}).With(e.Modifiers())
}

// writeOPB streams the problem as linear pseudo-Boolean constraints.
func writeOPB(w io.Writer, e encode.Encoding, p board.Problem) error {
	size, err := cardinality(e, nil).Size(p)
	if err != nil {
		return err
	}
	s := &opbSink{textSink{out: bufio.NewWriter(w)}}
	e = cardinality(e, s)
	l, err := e.Layout(p)
	if err != nil {
		return err
	}
	fmt.Fprintf(s.out, "* #variable= %d #constraint= %d\n", size.Variables, size.Clauses)
	writeHeader(s.out, "*", e, l)
	if _, err := e.Encode(s, p); err != nil {
		return err
	}
	return s.out.Flush()
}

type opbSink struct{ textSink }

func (s *opbSink) AddClause(lits ...cnf.Lit) { s.constraint(lits, 1, 1) }

// constraint writes weight·Σlits ≥ bound. The strict format has no negation,
// so ¬x is written as 1-x.
func (s *opbSink) constraint(lits []cnf.Lit, weight, bound int) {
	for _, l := range lits {
		term := "+1 x"
		if (l < 0) != (weight < 0) {
			term = "-1 x"
		}
		if l < 0 {
			bound -= weight
		}
		s.out.WriteString(term + strconv.Itoa(int(l.Var())) + " ")
	}
	fmt.Fprintf(s.out, ">= %d ;\n", bound)
}
