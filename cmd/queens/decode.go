package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/report/draw"
	"queens.test/queens.git/internal/sat/cnffile"
	"queens.test/queens.git/internal/verify/decode"
)

type decodeFlags struct {
	problem problemFlags
	named   string
	format  draw.Format
}

func (a *app) decodeCommand() *cobra.Command {
	f := decodeFlags{format: draw.Grid}
	cmd := &cobra.Command{
		Use:   "decode FILE.cnf [SOLVER-OUTPUT]",
		Short: "Turn a solver's output back into boards, and check them",
		Long: `Reads a solver's output, from standard input if no file is named, and checks each
model against the formula and the rules. A false model exits 1, and output that
says "unknown" or is cut short exits 3.`,
		Example: `  cadical queens8.cnf | queens decode queens8.cnf
  queens decode queens500.cnf.xz answer.txt --format columns
  queens decode theirs.cnf answer.txt --problem 8`,
		Args: takes(1, 2),
		RunE: func(_ *cobra.Command, args []string) error { return a.decode(f, append(args, "-")[:2]) },
	}
	cmd.Flags().StringVar(&f.named, "problem", "", "the `PROBLEM` of a file that queens did not write; the board is in its first N² variables")
	choiceFlag(cmd, &f.format, "format", "how to write boards", draw.Formats())
	f.problem.add(cmd)
	return cmd
}

func (a *app) decode(f decodeFlags, paths []string) error {
	if paths[0] == "-" && paths[1] == "-" {
		return errors.New("the formula and the solver's output cannot both be standard input")
	}
	p, err := a.optionalProblem(f.problem, slices.DeleteFunc([]string{f.named}, func(s string) bool { return s == "" }))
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
	result, err := decode.Decode(inputs[0], inputs[1], p)
	if errors.Is(err, cnffile.ErrNoHeader) {
		return fmt.Errorf("%w, as with --problem 8", err)
	}
	if err != nil {
		return err
	}
	for _, note := range result.Notes {
		a.note(note)
	}
	if err := draw.Fits(f.format, result.Problem.Size()); err != nil {
		return err
	}
	boards := func(yield func(board.Solution, error) bool) {
		stopped := slices.ContainsFunc(result.Boards, func(s board.Solution) bool { return !yield(s, nil) })
		if !stopped && result.Flaw != nil { // so that no closing total makes the list look whole
			yield(nil, result.Flaw)
		}
	}
	if _, err := draw.Solutions(a.stdout, f.format, result.Problem, boards, a.drawOptions(result.Problem, result.Limit())); result.Flaw == nil {
		return err
	}
	return result.Flaw
}
