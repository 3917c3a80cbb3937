package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/cnffile"
	"queens.test/queens.git/internal/verify/audit"
	"queens.test/queens.git/native"
)

// A plainFormat is the format of a command that writes for a person or for a program.
type plainFormat string

const (
	asTable plainFormat = "table"
	asJSON  plainFormat = "json"
)

func plainFormatFlag(cmd *cobra.Command, p *plainFormat) {
	*p = asTable
	choiceFlag(cmd, p, "format", "how to write the result", []plainFormat{asTable, asJSON})
}

type auditFlags struct {
	problem problemFlags
	cap     int
	format  plainFormat
}

func (a *app) auditCommand() *cobra.Command {
	f := auditFlags{cap: 100_000}
	cmd := &cobra.Command{
		Use:   "audit FILE.cnf [PROBLEM]",
		Short: "Tell whether a formula is a right encoding of a problem",
		Long: `Counts the solutions that a formula allows, those that it forbids, and the
assignments that it allows and should not, and shows the cause of each kind.
Variable row*N+col+1 must mean a queen on that square. A file that queens wrote
says for itself where the board is, and needs no PROBLEM.

` + problemHelp,
		Example: "  queens audit homework.cnf 8\n  queens audit theirs.cnf.gz board.txt --format json",
		Args:    takes(1, 2),
		RunE:    func(cmd *cobra.Command, args []string) error { return a.audit(cmd.Context(), f, args) },
	}
	numberFlag(cmd, &f.cap, "cap", "stop listing after N assignments", 10_000_000)
	plainFormatFlag(cmd, &f.format)
	f.problem.add(cmd)
	return cmd
}

func (a *app) audit(ctx context.Context, f auditFlags, args []string) error {
	p, err := a.optionalProblem(f.problem, args[1:])
	if err != nil {
		return err
	}
	formula, file, err := a.loadFormula(ctx, args[0])
	if err != nil {
		return err
	}
	layout, problem, err := file.Board(p)
	if err != nil {
		return err
	}
	var report audit.Report
	if err := a.withProgress(ctx, "auditing", func(ctx context.Context) (err error) {
		report, err = audit.Job{Formula: formula, Layout: layout, Problem: problem, Reference: native.Engine{}, Cap: int64(f.cap)}.Run(ctx)
		return err
	}); err != nil {
		return err
	}
	code := exitOK
	if report.Faulty() {
		code = exitFault
	} else if !report.Complete() {
		code = exitInconclusive
	}
	if f.format == asJSON {
		return conclude(code, report.WriteJSON(a.stdout))
	}
	return conclude(code, report.WriteText(a.stdout, a.color()))
}

func (a *app) loadFormula(ctx context.Context, path string) (*cnf.Formula, cnffile.File, error) {
	name, r, err := a.open(path)
	if err != nil {
		return nil, cnffile.File{}, err
	}
	defer r.Close()
	formula, file, err := cnffile.Load(ctx, name, r)
	for _, warning := range file.Warnings {
		fmt.Fprintf(a.stderr, "warning: %s: %s\n", name, warning)
	}
	return formula, file, err
}
