package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"queens.test/queens.git/internal/audit"
	"queens.test/queens.git/internal/harness/encoder"
	"queens.test/queens.git/internal/harness/inventory"
)

type listFlags struct {
	format       plainFormat
	encoders     []string
	mapPath      string
	upToSymmetry bool
}

func (a *app) listCommand() *cobra.Command {
	var f listFlags
	topics := []string{"engines", "encodings"}
	cmd := &cobra.Command{
		Use:   "list engines | encodings [PROBLEM]",
		Short: "List the engines, or the encodings with their sizes",
		Long: `Lists the engines with their versions, or the encodings with the size of their
formulas for a PROBLEM (default 8). --encoder adds a row for a program of your own.

An encoding has arc consistency if a queen empties every square that it attacks
by unit propagation alone. That is measured on the formula. Past N=32, a built-in
encoding is measured on the empty board of that size.

Any encoding takes modifiers, as in product+cols+unique:
  +cols    at least one queen in each column: redundant, and often much faster
  +unique  only the smallest board of each symmetry class
  +prune   no variables for squares that are given, blocked or attacked`,
		Example:   "  queens list engines\n  queens list encodings 100\n  queens list encodings 20 --encoder 'mine=./enc.py {n}'",
		Args:      takes(1, 2),
		ValidArgs: topics,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch topic, err := choose("list", args[0], topics); {
			case err != nil:
				return err
			case topic == "encodings":
				return a.listEncodings(cmd.Context(), f, append(args[1:], "8")[:1])
			case len(args) > 1:
				return fmt.Errorf("unexpected argument %q", args[1])
			case len(f.encoders) > 0 || f.mapPath != "" || f.upToSymmetry:
				return errors.New("--encoder, --map and --up-to-symmetry are for \"list encodings\"")
			}
			return writeList(a.stdout, f.format, inventory.Engines(cmd.Context(), a.catalog))
		},
	}
	encoderFlag(cmd, &f.encoders)
	mapFlag(cmd, &f.mapPath)
	upToSymmetryFlag(cmd, &f.upToSymmetry)
	plainFormatFlag(cmd, &f.format)
	return cmd
}

func (a *app) listEncodings(ctx context.Context, f listFlags, args []string) error {
	p, err := a.problem(problemFlags{}, args)
	if err != nil {
		return err
	}
	encoders, err := encoder.Encodings(nil, f.encoders, nil)
	if err != nil {
		return err
	}
	numbering, err := a.loadMap(f.mapPath)
	if err != nil {
		return err
	}
	list, err := inventory.Encodings(ctx, p, encoders, numbering, f.upToSymmetry)
	if err != nil {
		return err
	}
	code := exitOK
	if slices.ContainsFunc(list.Entries(), func(e inventory.Encoding) bool { return e.Audit == audit.Faulty }) {
		code = exitFault
		a.note(`"queens audit --encoder" shows why an encoder is faulty; for one that breaks symmetry, add --up-to-symmetry`)
	}
	return conclude(code, writeList(a.stdout, f.format, list))
}

func writeList[Row inventory.Engine | inventory.Encoding](w io.Writer, format plainFormat, list inventory.List[Row]) error {
	if format == asJSON {
		return list.JSON(w)
	}
	return list.Text(w)
}
