package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"queens.test/queens.git/internal/harness/inventory"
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
			return writeList(a.stdout, format, inventory.Engines(cmd.Context(), a.catalog))
		},
	}
	plainFormatFlag(cmd, &format)
	return cmd
}

func (a *app) listEncodings(format plainFormat, args []string) error {
	p, err := a.problem(problemFlags{}, args)
	if err != nil {
		return err
	}
	list, err := inventory.Encodings(p)
	if err != nil {
		return err
	}
	return writeList(a.stdout, format, list)
}

func writeList[Row inventory.Engine | inventory.Encoding](w io.Writer, format plainFormat, list inventory.List[Row]) error {
	if format == asJSON {
		return list.JSON(w)
	}
	return list.Text(w)
}
