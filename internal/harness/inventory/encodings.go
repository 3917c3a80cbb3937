package inventory

import (
	"context"
	"fmt"
	"slices"
	"time"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/audit"
	"queens.test/queens.git/internal/audit/locate"
	"queens.test/queens.git/internal/harness/encoder"
	"queens.test/queens.git/internal/results"
	"queens.test/queens.git/internal/table"
)

const (
	// measuredSize is the largest board on which a built-in encoding's propagation
	// is measured. The sizes are computed, so they need no formula.
	measuredSize = 32
	// encoderTime bounds the run of an encoder, and the audit of its formula.
	encoderTime = time.Minute
)

// An Encoding is a row of the list of encodings.
type Encoding struct {
	Name      string `json:"name"`
	Parameter string `json:"parameter"`
	Credit    string `json:"credit"`
	Size      int    `json:"size"`
	Variables int64  `json:"variables"`
	Clauses   int64  `json:"clauses"`
	Literals  int64  `json:"literals"`
	// Propagates is arc consistency: a queen empties every square that it attacks.
	Propagates  bool               `json:"propagates"`
	Propagation *audit.Propagation `json:"propagation"`
	OneModel    bool               `json:"one_model"`
	Audit       audit.Verdict      `json:"audit,omitempty"` // only for an encoder program
}

// Encodings lists the built-in encodings and then the encoders, with the sizes
// of their formulas for p. The map of the encoders may be nil. With upToSymmetry, they may break symmetry.
func Encodings(ctx context.Context, p board.Problem, encoders []results.Encoding, m *locate.Map, upToSymmetry bool) (l List[Encoding], err error) {
	for _, b := range slices.Concat(encode.Builtins(), encode.Models()) {
		row, err := builtinRow(ctx, b, p)
		if err != nil {
			return l, err
		}
		l.rows = append(l.rows, row)
	}
	for _, e := range encoders {
		row, err := encoderRow(ctx, &encoder.Runner{Problem: p, Timeout: encoderTime, Map: m, UpToSymmetry: upToSymmetry}, e)
		if err != nil {
			return l, err
		}
		l.rows = append(l.rows, row)
	}
	l.Columns = []table.Column{
		{Title: fmt.Sprintf("encoding, N=%d", p.Size())}, {Title: "variables", Right: true}, {Title: "clauses", Right: true},
		{Title: "literals", Right: true}, {Title: "arc consistency"}, {Title: "models a board"},
	}
	if len(encoders) > 0 {
		l.Columns = append(l.Columns, table.Column{Title: "audit"})
	}
	for _, row := range l.rows {
		name := row.Name + either(row.Parameter == "", "", "[:"+row.Parameter+"]")
		l.Rows = append(l.Rows, []string{
			name, fmt.Sprint(row.Variables), fmt.Sprint(row.Clauses), fmt.Sprint(row.Literals),
			either(row.Propagates, "yes", "no"), either(row.OneModel, "one", "may be many"), either(row.Audit == "", "-", string(row.Audit)),
		})
	}
	return l, nil
}

func builtinRow(ctx context.Context, b encode.Builtin, p board.Problem) (Encoding, error) {
	e, err := encode.Parse(b.Name)
	if err != nil {
		return Encoding{}, err
	}
	size, err := e.Size(p)
	if err != nil {
		return Encoding{}, err
	}
	row := Encoding{
		Name: b.Name, Parameter: b.Parameter, Credit: b.Credit, Size: p.Size(),
		Variables: size.Variables, Clauses: size.Clauses, Literals: size.Literals, OneModel: size.OneModel,
	}
	if p.Size() > measuredSize {
		p, _ = board.New(measuredSize, board.Constraints{}) // That size is valid.
	}
	var f cnf.Formula
	layout, err := e.Encode(&f, p)
	if err != nil {
		return row, err
	}
	return row, row.measure(ctx, &f, layout)
}

// encoderRow audits the formula first, because that settles where its board is.
func encoderRow(ctx context.Context, runner *encoder.Runner, e results.Encoding) (Encoding, error) {
	out, err := runner.Generate(ctx, e)
	if err != nil {
		return Encoding{}, err
	}
	limited, cancel := runner.Limited(ctx)
	defer cancel()
	var d audit.Decision
	subject, err := runner.Subject(ctx, out)
	if err == nil {
		subject.Brief = true
		d, err = audit.Decide(limited, subject)
	}
	if err != nil {
		return Encoding{}, fmt.Errorf("the encoder %s: %w", e.Name, err)
	}
	layout := d.Board.Layout
	row := Encoding{
		Name: e.Name, Size: out.Problem.Size(), Variables: int64(out.File.Variables), Clauses: int64(out.Formula.Len()),
		OneModel: layout.Direct() && len(layout.Lits()) == out.File.Variables, Audit: d.Verdict(),
	}
	for clause := range out.Formula.Clauses() {
		row.Literals += int64(len(clause))
	}
	return row, row.measure(ctx, out.Formula, layout)
}

func (row *Encoding) measure(ctx context.Context, f *cnf.Formula, l encode.Layout) (err error) {
	row.Propagation, err = audit.MeasurePropagation(ctx, f, l)
	row.Propagates = err == nil && row.Propagation.Attacks
	return err
}
