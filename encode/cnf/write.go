package cnf

import (
	"fmt"
	"io"
	"strconv"
)

const writeChunk = 64 << 10

// A Writer is a [Sink] that streams DIMACS in constant memory.
type Writer struct {
	w                  io.Writer
	buf                []byte
	started            bool // the header is written
	err                error
	variables, clauses int64 // as promised by the header
	declared, written  int64
}

// NewWriter starts a file with the header "p cnf variables clauses".
func NewWriter(w io.Writer, variables, clauses int64) *Writer {
	return &Writer{w: w, variables: variables, clauses: clauses}
}

// start writes the header, as late as it can, so that comments may precede it.
func (w *Writer) start() {
	if !w.started {
		w.started = true
		w.buf = fmt.Appendf(w.buf, "p cnf %d %d\n", w.variables, w.clauses)
	}
}

// NewVar declares the next variable.
func (w *Writer) NewVar() Lit {
	w.declared++
	return Lit(w.declared)
}

// AddClause writes one clause on a line.
func (w *Writer) AddClause(lits ...Lit) {
	w.start()
	for _, l := range lits {
		w.addLit(l)
	}
	w.buf = append(w.buf, '0', '\n')
	w.written++
	if len(w.buf) >= writeChunk {
		w.flush()
	}
}

func (w *Writer) addLit(l Lit) {
	buf := w.buf
	if l < 0 {
		buf = append(buf, '-')
	}
	// Most variables have few digits, and strconv is far slower for those.
	switch v := uint32(l.Var()); {
	case v < 10:
		w.buf = append(buf, digit(v), ' ')
	case v < 100:
		w.buf = append(buf, digit(v/10), digit(v), ' ')
	case v < 1000:
		w.buf = append(buf, digit(v/100), digit(v/10), digit(v), ' ')
	case v < 10_000:
		w.buf = append(buf, digit(v/1000), digit(v/100), digit(v/10), digit(v), ' ')
	case v < 100_000:
		w.buf = append(buf, digit(v/10_000), digit(v/1000), digit(v/100), digit(v/10), digit(v), ' ')
	default:
		w.buf = append(strconv.AppendUint(buf, uint64(v), 10), ' ')
	}
}

// digit returns the last decimal digit of n.
func digit(n uint32) byte {
	return '0' + byte(n%10)
}

func (w *Writer) flush() {
	if w.err == nil {
		_, w.err = w.w.Write(w.buf)
	}
	w.buf = w.buf[:0]
}

// Err returns the first failed write, after which clauses are dropped.
func (w *Writer) Err() error { return w.err }

// Close writes what is buffered. It fails if a write did, or if the header
// was not exact. It does not close the underlying writer.
func (w *Writer) Close() error {
	w.start()
	w.flush()
	if w.err == nil && (w.declared != w.variables || w.written != w.clauses) {
		w.err = fmt.Errorf("the header promises %d variables and %d clauses, but the formula has %d and %d",
			w.variables, w.clauses, w.declared, w.written)
	}
	return w.err
}

// Write is WriteProjected with the spelling [Ind].
func Write(w io.Writer, f *Formula, onto ...Lit) error { return WriteProjected(w, f, Ind, onto) }

// WriteProjected writes f as DIMACS, with a projection in that spelling if onto has literals.
func WriteProjected(w io.Writer, f *Formula, spelling Projection, onto []Lit) error {
	out := NewWriter(w, int64(f.Variables()), int64(f.Len()))
	out.buf = make([]byte, 0, min(2*writeChunk, 4*len(f.lits)+2*f.Len())) // about the size of the text
	if len(onto) > 0 {
		out.ProjectAs(spelling, onto)
	}
	f.CopyTo(out)
	return out.Close()
}
