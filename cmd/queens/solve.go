package main

import (
	"math"

	"github.com/spf13/cobra"

	"queens.test/queens.git/internal/draw"
	"queens.test/queens.git/internal/oracle"
	"queens.test/queens.git/internal/run"
)

type solveFlags struct {
	problem problemFlags
	engine  engineFlags
	all     bool
	limit   int
	format  draw.Format
}

func (a *app) solveCommand() *cobra.Command {
	f := solveFlags{format: draw.Grid}
	cmd := &cobra.Command{
		Use:   "solve [PROBLEM]",
		Short: "Show one solution, or all",
		Long: `Shows one solution, or all of them in lexicographic order. The formats classic and
leetcode always list all. Without a PROBLEM the size is read from standard input.

` + problemHelp,
		Example: `  queens solve 8
  queens solve 8 --queen b4 --queen d5 --all
  queens solve 4 --format leetcode
  queens solve 1000000 --format columns`,
		Args: takes(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error { return a.solve(cmd, f, args) },
	}
	cmd.Flags().BoolVar(&f.all, "all", false, "list every solution")
	numberFlag(cmd, &f.limit, "limit", "list the first N solutions", math.MaxInt)
	formatFlag(cmd, &f.format, "how to write boards", draw.Formats())
	f.problem.add(cmd)
	a.addEngineFlags(cmd, &f.engine, "counter")
	return cmd
}

func (a *app) solve(cmd *cobra.Command, f solveFlags, args []string) error {
	entry, engine, err := a.engine(cmd, &f.engine)
	if err != nil {
		return err
	}
	p, err := a.problem(f.problem, args)
	if err != nil {
		return err
	}
	if err := draw.Fits(f.format, p.Size()); err != nil {
		return err
	}
	answer := oracle.Answer{Engine: engine, Problem: p, Note: a.note}
	boards, opts := answer.Boards(cmd.Context(), run.First), a.drawOptions(p, 1)
	if f.all || f.limit > 0 || f.format == draw.Classic || f.format == draw.LeetCode {
		boards, opts.Limit = answer.Boards(cmd.Context(), run.All), int64(f.limit)
		if f.limit > 0 {
			boards = run.Limit(boards, opts.Limit)
		}
		if entry.Encodes() {
			boards = run.Sorted(boards)
		}
	}
	_, err = draw.Solutions(a.stdout, f.format, p, boards, opts)
	return err
}
