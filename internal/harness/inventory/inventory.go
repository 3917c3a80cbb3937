// Package inventory lists the engines and the encodings that can be asked for.
package inventory

import (
	"context"
	"encoding/json"
	"fmt"
	"io"

	"queens.test/queens.git/internal/engines"
	"queens.test/queens.git/internal/table"
)

// A List is one set of rows, for a person and for a program.
type List[Row Engine | Encoding] struct {
	table.Table
	rows []Row
}

// Entries returns the rows as a program gets them.
func (l List[Row]) Entries() []Row { return l.rows }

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

func either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}
