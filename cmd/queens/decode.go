package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"queens.test/queens.git/internal/decode"
	"queens.test/queens.git/internal/draw"
	"queens.test/queens.git/internal/sat/cnffile"
)

type decodeFlags struct {
	problem problemFlags
	named   string
	mapPath string
	format  draw.Format
}

func (a *app) decodeCommand() *cobra.Command {
	f := decodeFlags{format: draw.Grid}
	cmd := &cobra.Command{
		Use:   "decode FILE.cnf [SOLVER-OUTPUT]",
		Short: "Turn a solver's output back into boards, and check them",
		Long: `Reads a solver's output, and shows its boards. If no file is named, the output is
read from standard input.

Each model is checked against the formula and the rules. The claims "there is no
solution" and "these are all" are checked too, where that is quick. A message
about a fault says whether it is the solver's or the formula's.

The exit code is 1 for a fault. It is 2 if the board cannot be found in the
formula, and 3 if the output says "unknown" or is cut short.`,
		Example: `  cadical queens8.cnf | queens decode queens8.cnf
  queens decode queens500.cnf.xz answer.txt --format columns
  queens decode theirs.cnf answer.txt --problem 8`,
		Args: takes(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.decode(cmd.Context(), f, append(args, "-")[:2])
		},
	}
	cmd.Flags().StringVar(&f.named, "problem", "", "the `PROBLEM` that the formula encodes, if queens did not write it")
	mapFlag(cmd, &f.mapPath)
	formatFlag(cmd, &f.format, "how to write boards", draw.Formats())
	f.problem.add(cmd)
	return cmd
}

func (a *app) decode(ctx context.Context, f decodeFlags, paths []string) error {
	if paths[0] == "-" && paths[1] == "-" {
		return errors.New("the formula and the solver's output cannot both be standard input")
	}
	p, err := a.optionalProblem(f.problem, slices.DeleteFunc([]string{f.named}, func(s string) bool { return s == "" }))
	if err != nil {
		return err
	}
	squares, err := a.loadMap(f.mapPath)
	if err != nil {
		return err
	}
	var inputs [2]decode.Input
	for i, path := range paths {
		name, r, err := a.open(path)
		if err != nil {
			return err
		}
		defer r.Close()
		inputs[i] = decode.Input{Name: name, Reader: r}
	}
	if paths[1] == "-" && a.typing() {
		a.note("reading the solver's output from standard input")
	}
	result, err := decode.Decode(ctx, decode.Job{Formula: inputs[0], Output: inputs[1], Problem: p, Map: squares})
	if errors.Is(err, cnffile.ErrNoHeader) {
		return fmt.Errorf("%w, as with --problem 8", err)
	}
	if err != nil {
		return err
	}
	for _, note := range result.Notes {
		a.note(note)
	}
	_, err = draw.Solutions(a.stdout, f.format, result.Problem, result.Boards(), a.drawOptions(result.Problem, result.Limit()))
	return cmp.Or(result.Flaw, err)
}
