package audit

import (
	"context"
	"fmt"

	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/audit/prove"
)

// Propagation says what unit propagation alone concludes from a formula. It has no bearing on the verdict.
type Propagation struct {
	Attacks bool `json:"attacks"` // a queen empties every square that it attacks
	Rows    bool `json:"rows"`    // the last square that is left in a row gets a queen
	Columns bool `json:"columns"` // and so does the last one in a column

	// These show a case in which it fails. They are empty where it never does.
	AttacksExample string `json:"attacks_example,omitempty"`
	RowsExample    string `json:"rows_example,omitempty"`
	ColumnsExample string `json:"columns_example,omitempty"`
}

func newPropagation(measured *prove.Propagation) *Propagation {
	if measured == nil {
		return nil
	}
	p := &Propagation{Attacks: true, Rows: true, Columns: true}
	if pair := measured.Unemptied; pair != nil {
		p.Attacks, p.AttacksExample = false, fmt.Sprintf("a queen on %v does not empty %v", pair[0], pair[1])
	}
	if s := measured.UnplacedInRow; s != nil {
		p.Rows, p.RowsExample = false, fmt.Sprintf("with the rest of row %d empty, %v gets no queen", s.Row, *s)
	}
	if s := measured.UnplacedInColumn; s != nil {
		p.Columns, p.ColumnsExample = false, fmt.Sprintf("with the rest of column %d empty, %v gets no queen", s.Col, *s)
	}
	return p
}

// MeasurePropagation measures a formula's propagation, and proves nothing.
func MeasurePropagation(ctx context.Context, f *cnf.Formula, l encode.Layout) (*Propagation, error) {
	measured, err := prove.MeasurePropagation(ctx, f, l)
	return newPropagation(measured), err
}

// text says the three answers, each on a line.
func (p *Propagation) text() string {
	answer := func(example string) string {
		if example == "" {
			return "yes"
		}
		return "no; " + example
	}
	return fmt.Sprintf(`Strength of unit propagation, which has no bearing on the verdict:
  empties the squares that a queen attacks: %s
  places the last queen of a row:           %s
  places the last queen of a column:        %s
`, answer(p.AttacksExample), answer(p.RowsExample), answer(p.ColumnsExample))
}
