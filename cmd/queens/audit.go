package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/audit"
	"queens.test/queens.git/internal/audit/locate"
	"queens.test/queens.git/internal/harness/encoder"
	"queens.test/queens.git/internal/harness/sweep"
	"queens.test/queens.git/internal/results"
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
	problem      problemFlags
	encoders     []string
	mapPath      string
	upToSymmetry bool
	timeout      time.Duration
	cap          int
	format       plainFormat
}

var auditExitCodes = map[audit.Verdict]exitCode{
	audit.Proved: exitOK, audit.Faulty: exitFault, audit.Open: exitInconclusive, sweep.Unknown: exitUsage,
}

func (a *app) auditCommand() *cobra.Command {
	f := auditFlags{timeout: time.Minute, cap: 100_000}
	cmd := &cobra.Command{
		Use:   "audit FILE.cnf [PROBLEM] | --encoder COMMAND PROBLEM...",
		Short: "Prove a formula or an encoder program right, or show its fault",
		Long: `Proves that a formula allows exactly the solutions, or shows a board on which it
is wrong. It also reports how strongly the formula propagates.

To audit a program that writes formulas, name it with --encoder and give a range
of sizes, such as 1..60. The report shows the smallest size at which it fails.
A bug may show only on large boards, so sweep as far as you will use the program.

The clauses show which variable is which square, so you may number them freely.
A fault can hide that in a faulty formula; --map then states the numbering.
Without a PROBLEM, no square is given or blocked, and N is read from the formula.

The exit code is 0 for a proof and 1 for a fault. It is 2 if the squares cannot be
found, and 3 if the time runs out.

` + problemHelp,
		Example: `  queens audit homework.cnf
  queens audit theirs.cnf.gz board.txt --format json
  queens audit --encoder './enc.py {n}' 1..60
  queens audit --encoder 'ann=./ann.py {n}' --encoder 'bo=./bo.py {n}' --map rows 4..12
  queens audit left-half.cnf 40 --up-to-symmetry`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(f.encoders) > 0 {
				return takes(1, math.MaxInt)(cmd, args)
			}
			return takes(1, 2)(cmd, args)
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(f.encoders) > 0 {
				return a.sweep(cmd.Context(), f, args)
			}
			return a.audit(cmd.Context(), f, args)
		},
	}
	encoderFlag(cmd, &f.encoders)
	mapFlag(cmd, &f.mapPath)
	upToSymmetryFlag(cmd, &f.upToSymmetry)
	durationFlag(cmd, &f.timeout, "timeout", "time limit of each proof, and of each run of an encoder")
	numberFlag(cmd, &f.cap, "cap", "stop counting boards after N; the verdict does not depend on it", 10_000_000)
	plainFormatFlag(cmd, &f.format)
	f.problem.add(cmd)
	cmd.MarkFlagsMutuallyExclusive("unique", "up-to-symmetry")
	return cmd
}

func encoderFlag(cmd *cobra.Command, p *[]string) {
	cmd.Flags().StringArrayVar(p, "encoder", nil, "an encoder of your own, as `[NAME=]COMMAND`: it gets {n}, or {problem} as a CSPLib file, and writes DIMACS to standard output or {out}; repeatable")
}

func upToSymmetryFlag(cmd *cobra.Command, p *bool) {
	cmd.Flags().BoolVar(p, "up-to-symmetry", false, "accept symmetry breaking: ask for only solutions, and at least one of each symmetry class")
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
	return a.writeAudit(report, f.format)
}

func (a *app) sweep(ctx context.Context, f auditFlags, args []string) (err error) {
	job := sweep.Job{UpToSymmetry: f.upToSymmetry, Timeout: f.timeout, Cap: int64(f.cap)}
	if job.Encoders, err = encoder.Encodings(nil, f.encoders, nil); err != nil {
		return err
	}
	if job.Map, err = a.loadMap(f.mapPath); err != nil {
		return err
	}
	problems, err := a.problems(f.problem, args)
	if err != nil {
		return err
	}
	for _, p := range problems {
		job.Problems = append(job.Problems, results.Problem{Name: results.Name(p.Name), Board: p.Problem})
	}
	var result sweep.Result
	err = a.withProgress(ctx, "auditing", func(ctx context.Context) (err error) {
		result, err = job.Run(ctx)
		return err
	})
	if err != nil {
		return err
	}
	return a.writeAudit(result, f.format)
}

// An auditOutcome is that of one formula, or of a sweep.
type auditOutcome interface {
	Verdict() audit.Verdict
	WriteText(w io.Writer, color bool) error
	WriteJSON(w io.Writer) error
}

func (a *app) writeAudit(outcome auditOutcome, format plainFormat) error {
	code := auditExitCodes[outcome.Verdict()]
	if format == asJSON {
		return conclude(code, outcome.WriteJSON(a.stdout))
	}
	return conclude(code, outcome.WriteText(a.stdout, a.color()))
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
	return audit.Subject{Formula: q.Formula, Lines: q.File.Lines, Board: found, UpToSymmetry: f.upToSymmetry}, err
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
