package main

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"queens.test/queens.git/encode"
	"queens.test/queens.git/internal/harness/engines"
	"queens.test/queens.git/internal/report/table"
)

func (a *app) listCommand() *cobra.Command {
	var format plainFormat
	topics := []string{"engines", "encodings"}
	cmd := &cobra.Command{
		Use:   "list engines | encodings [PROBLEM]",
		Short: "List the engines, or the encodings with their sizes",
		Long: `Lists the engines with their versions, or the encodings with the size of their
formulas for a PROBLEM (default 8).

Any encoding takes modifiers, as in product+cols+unique:
  +cols    at least one queen in each column: redundant, and often much faster
  +unique  only the smallest board of each symmetry class
  +prune   no variables for squares that are given, blocked or attacked`,
		Example:   "  queens list engines\n  queens list encodings 100",
		Args:      takes(1, 2),
		ValidArgs: topics,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch topic, err := choose("list", args[0], topics); {
			case err != nil:
				return err
			case topic == "encodings":
				return a.listEncodings(format, append(args[1:], "8")[:1])
			case len(args) > 1:
				return fmt.Errorf("unexpected argument %q", args[1])
			}
			return a.listEngines(cmd.Context(), format)
		},
	}
	plainFormatFlag(cmd, &format)
	return cmd
}

type engineRow struct {
	Name      string       `json:"name"`
	Kind      engines.Kind `json:"kind"`
	Installed bool         `json:"installed"`
	Version   string       `json:"version"`
	Method    string       `json:"method"`
	Proofs    bool         `json:"proofs"`
}

func (a *app) listEngines(ctx context.Context, format plainFormat) error {
	var rows []engineRow
	t := table.Table{Columns: []table.Column{{Title: "engine"}, {Title: "kind"}, {Title: "version"}, {Title: "all solutions by"}, {Title: "proofs"}}}
	for _, listing := range a.catalog {
		e := listing.Entry()
		row := engineRow{e.Name, e.Kind, e.Missing == nil, e.Version(ctx), e.Method, e.Prover != nil}
		cells := []string{row.Name, string(row.Kind), fmt.Sprintf("%.40s", row.Version), row.Method, either(row.Proofs, "yes", "no")}
		if !row.Installed {
			cells[2], cells[4] = "not installed", "-"
		}
		rows, t.Rows = append(rows, row), append(t.Rows, cells)
	}
	return writeList(a, format, rows, t)
}

type encodingRow struct {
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

func (a *app) listEncodings(format plainFormat, args []string) error {
	p, err := a.problem(problemFlags{}, args)
	if err != nil {
		return err
	}
	var rows []encodingRow
	t := table.Table{Columns: []table.Column{
		{Title: fmt.Sprintf("encoding, N=%d", p.Size())}, {Title: "variables", Right: true}, {Title: "clauses", Right: true},
		{Title: "literals", Right: true}, {Title: "propagation"}, {Title: "models a board"},
	}}
	for _, b := range encode.Builtins() {
		e, err := encode.Parse(b.Name)
		if err != nil {
			return err
		}
		size, err := e.Size(p)
		if err != nil {
			return err
		}
		rows = append(rows, encodingRow{b.Name, b.Parameter, b.Credit, p.Size(), size.Variables, size.Clauses, size.Literals, b.Propagates, size.OneModel})
		if b.Parameter != "" {
			b.Name += "[:" + b.Parameter + "]"
		}
		t.Rows = append(t.Rows, []string{
			b.Name, strconv.FormatInt(size.Variables, 10), strconv.FormatInt(size.Clauses, 10), strconv.FormatInt(size.Literals, 10),
			either(b.Propagates, "complete", "partial"), either(size.OneModel, "one", "may be many"),
		})
	}
	return writeList(a, format, rows, t)
}

func writeList[Row engineRow | encodingRow](a *app, format plainFormat, rows []Row, t table.Table) error {
	if format == asTable {
		return t.Text(a.stdout)
	}
	out := json.NewEncoder(a.stdout)
	out.SetIndent("", "  ")
	return out.Encode(rows)
}

func either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}
