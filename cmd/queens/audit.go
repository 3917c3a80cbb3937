package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/audit"
	"queens.test/queens.git/internal/audit/locate"
	"queens.test/queens.git/internal/sat/cnffile"
	"queens.test/queens.git/internal/text/printable"
)

// A plainFormat is the format of a command that writes for a person or for a program.
type plainFormat string

const (
	asTable plainFormat = "table"
	asJSON  plainFormat = "json"
)

func plainFormatFlag(cmd *cobra.Command, p *plainFormat) {
	*p = asTable
	formatFlag(cmd, p, "how to write the result", []plainFormat{asTable, asJSON})
}

type auditFlags struct {
	problem problemFlags
	mapPath string
	timeout time.Duration
	cap     int
	format  plainFormat
}

func (a *app) auditCommand() *cobra.Command {
	f := auditFlags{timeout: time.Minute, cap: 100_000}
	cmd := &cobra.Command{
		Use:   "audit FILE.cnf [PROBLEM]",
		Short: "Prove that a formula is a right encoding of a problem, or show its fault",
		Long: `Decides whether every board that a formula allows is a solution, and whether
every solution is allowed. Exits 0 with a proof, 1 with a board that shows a
fault, and 3 if a question is still open when the time is up.

The board is found by --map, by the header of a file that queens wrote, by lines
"c square ROW COL LIT... 0", or among the usual numberings. Without a PROBLEM or
a header, it is taken to be empty, and as large as the formula shows.

` + problemHelp,
		Example: `  queens audit homework.cnf
  queens audit theirs.cnf.gz board.txt --format json
  queens audit log.cnf 20 --map squares.txt`,
		Args: takes(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error { return a.audit(cmd.Context(), f, args) },
	}
	mapFlag(cmd, &f.mapPath)
	durationFlag(cmd, &f.timeout, "timeout", "leave open what is not settled so long after the formula is read")
	numberFlag(cmd, &f.cap, "cap", "stop counting boards after N", 10_000_000)
	plainFormatFlag(cmd, &f.format)
	f.problem.add(cmd)
	return cmd
}

func (a *app) audit(ctx context.Context, f auditFlags, args []string) error {
	subject, err := a.auditSubject(ctx, f, args)
	if err != nil {
		return err
	}
	var report audit.Report
	err = a.withProgress(ctx, "auditing", func(ctx context.Context) (err error) {
		ctx, cancel := context.WithTimeout(ctx, f.timeout)
		defer cancel()
		report, err = audit.Job{Subject: subject, Cap: int64(f.cap)}.Run(ctx)
		return err
	})
	if err != nil {
		return err
	}
	code := map[audit.Verdict]exitCode{audit.Proved: exitOK, audit.Faulty: exitFault, audit.Open: exitInconclusive}[report.Verdict()]
	if f.format == asJSON {
		return conclude(code, report.WriteJSON(a.stdout))
	}
	return conclude(code, report.WriteText(a.stdout, a.color()))
}

func (a *app) auditSubject(ctx context.Context, f auditFlags, args []string) (s audit.Subject, err error) {
	if stdin := slices.DeleteFunc(append([]string{f.mapPath}, args...), func(path string) bool { return path != "-" }); len(stdin) > 1 {
		return s, errors.New("only one of the formula, the problem and the map can be standard input")
	}
	var q locate.Query
	if q.Problem, err = a.optionalProblem(f.problem, args[1:]); err != nil {
		return s, err
	}
	if q.Map, err = a.loadMap(f.mapPath); err != nil {
		return s, err
	}
	if q.Formula, q.File, err = a.loadFormula(ctx, args[0]); err != nil {
		return s, err
	}
	found, err := locate.Find(ctx, q)
	return audit.Subject{Formula: q.Formula, Lines: q.File.Lines, Board: found}, err
}

func (a *app) loadFormula(ctx context.Context, path string) (*cnf.Formula, cnffile.File, error) {
	name, r, err := a.open(path)
	if err != nil {
		return nil, cnffile.File{}, err
	}
	defer r.Close()
	formula, file, err := cnffile.Load(ctx, name, r)
	for _, warning := range file.Warnings {
		fmt.Fprintln(a.stderr, "warning:", printable.Line(name+": "+warning))
	}
	return formula, file, err
}

func mapFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVar(path, "map", "", "state the `NUMBERING`: rows (variable N*row+col+1), columns (N*col+row+1), or a file of lines \"c square ROW COL LIT... 0\"")
}

// loadMap returns nil if there is no path.
func (a *app) loadMap(path string) (*locate.Map, error) {
	if path == "" {
		return nil, nil
	}
	if plain := locate.PlainMap(path); plain != nil {
		return plain, nil
	}
	name, r, err := a.open(path)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return locate.ReadMap(name, r)
}
