// Package inventory lists the engines and the encodings that can be asked for.
package inventory

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/internal/engines"
	"queens.test/queens.git/internal/table"
)

// A List is one set of rows, for a person and for a program.
type List[Row Engine | Encoding] struct {
	table.Table
	rows []Row
}

// JSON writes the rows as an array.
func (l List[Row]) JSON(w io.Writer) error {
	out := json.NewEncoder(w)
	out.SetIndent("", "  ")
	return out.Encode(l.rows)
}

// An Engine is a row of the list of engines.
type Engine struct {
	Name      string       `json:"name"`
	Kind      engines.Kind `json:"kind"`
	Installed bool         `json:"installed"`
	Version   string       `json:"version"`
	Method    string       `json:"method"`
	Proofs    bool         `json:"proofs"`
}

// Engines lists a catalogue, and asks each engine for its version.
func Engines(ctx context.Context, catalog engines.Catalog) (l List[Engine]) {
	l.Columns = []table.Column{{Title: "engine"}, {Title: "kind"}, {Title: "version"}, {Title: "all solutions by"}, {Title: "proofs"}}
	for _, listing := range catalog {
		e := listing.Entry()
		row := Engine{e.Name, e.Kind, e.Missing == nil, e.Version(ctx), e.Method, e.Prover != nil}
		cells := []string{row.Name, string(row.Kind), fmt.Sprintf("%.40s", row.Version), row.Method, either(row.Proofs, "yes", "no")}
		if !row.Installed {
			cells[2], cells[4] = "not installed", "-"
		}
		l.rows, l.Rows = append(l.rows, row), append(l.Rows, cells)
	}
	return l
}

// An Encoding is a row of the list of encodings.
type Encoding struct {
	Name       string `json:"name"`
	Parameter  string `json:"parameter"`
	Credit     string `json:"credit"`
	Size       int    `json:"size"`
	Variables  int64  `json:"variables"`
	Clauses    int64  `json:"clauses"`
	Literals   int64  `json:"literals"`
	Propagates bool   `json:"propagates"`
	OneModel   bool   `json:"one_model"`
}

// Encodings lists the built-in encodings, with the sizes of their formulas for p.
func Encodings(p board.Problem) (l List[Encoding], err error) {
	l.Columns = []table.Column{
		{Title: fmt.Sprintf("encoding, N=%d", p.Size())}, {Title: "variables", Right: true}, {Title: "clauses", Right: true},
		{Title: "literals", Right: true}, {Title: "propagation"}, {Title: "models a board"},
	}
	for _, b := range slices.Concat(encode.Builtins(), encode.Models()) {
		e, err := encode.Parse(b.Name)
		if err != nil {
			return l, err
		}
		size, err := e.Size(p)
		if err != nil {
			return l, err
		}
		l.rows = append(l.rows, Encoding{b.Name, b.Parameter, b.Credit, p.Size(), size.Variables, size.Clauses, size.Literals, b.Propagates, size.OneModel})
		if b.Parameter != "" {
			b.Name += "[:" + b.Parameter + "]"
		}
		l.Rows = append(l.Rows, []string{
			b.Name, fmt.Sprint(size.Variables), fmt.Sprint(size.Clauses), fmt.Sprint(size.Literals),
			either(b.Propagates, "complete", "partial"), either(size.OneModel, "one", "may be many"),
		})
	}
	return l, nil
}

func either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}
