package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"queens.test/queens.git/encode"
	"queens.test/queens.git/internal/certify"
	"queens.test/queens.git/internal/problems/boardfile"
	"queens.test/queens.git/native"
)

type certifyFlags struct {
	problem                           problemFlags
	solver                            solverFlags
	encoding, boards, out, cnf, proof string
}

func (a *app) certifyCommand() *cobra.Command {
	var f certifyFlags
	cmd := &cobra.Command{
		Use:   "certify (PROBLEM --engine E | --cnf FILE --proof FILE)",
		Short: "Prove that a list of solutions is complete",
		Long: `Blocks every solution, has a solver refute the rest, and checks its proof.
cadical, kissat, picosat and gophersat write proofs, and so does a --solver whose
command has {proof} for the proof's file. With --cnf and --proof it checks any pair.
A proof is DRAT or LRAT, text or binary; the format is recognised.

` + problemHelp,
		Example: `  queens certify 8 --engine cadical --out evidence
  queens certify 8 --engine gophersat --boards mine.txt
  queens certify --cnf evidence/formula.cnf --proof evidence/proof.drat`,
		Args: takes(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case f.cnf == "" && len(args) == 1:
				return a.certify(cmd.Context(), f, args)
			case f.cnf != "" && len(args) == 0:
				return a.checkProof(cmd.Context(), f.cnf, f.proof)
			}
			return errors.New("give either a PROBLEM, or --cnf and --proof")
		},
	}
	a.addSolverFlags(cmd, &f.solver, "lister", "counter", "ipasir")
	encodingFlag(cmd, &f.encoding)
	flags := cmd.Flags()
	flags.StringVar(&f.boards, "boards", "", "prove the list in this `FILE` complete (default the reference's list)")
	flags.StringVar(&f.out, "out", "", "leave the formula, the boards and the proof in `DIR`")
	flags.StringVar(&f.cnf, "cnf", "", "a DIMACS `FILE` that the proof refutes")
	flags.StringVar(&f.proof, "proof", "", "the proof, a `FILE` in DRAT or LRAT")
	cmd.MarkFlagsRequiredTogether("cnf", "proof")
	f.problem.add(cmd)
	for _, ofAProblem := range []string{"engine", "solver", "encoding", "boards", "out", "queen", "block", "diagonals", "unique"} {
		cmd.MarkFlagsMutuallyExclusive("cnf", ofAProblem)
	}
	return cmd
}

func (a *app) certify(ctx context.Context, f certifyFlags, args []string) error {
	entry, err := a.entry(f.solver)
	if err != nil {
		return err
	}
	if entry.Prover == nil {
		return fmt.Errorf("%s writes no proof; use cadical, kissat, picosat, gophersat, or a --solver with {proof}", entry.Name)
	}
	job := certify.Job{Reference: native.Engine{}, Prover: entry.Prover, Out: f.out}
	if job.Encoding, err = encode.Parse(f.encoding); err != nil {
		return err
	}
	f.problem.unique = f.problem.unique || job.Encoding.Modifiers()&encode.Unique != 0
	if job.Problem, err = a.problem(f.problem, args); err != nil {
		return err
	}
	if f.boards != "" {
		name, r, err := a.open(f.boards)
		if err != nil {
			return err
		}
		defer r.Close()
		job.Boards = boardfile.List(name, r, job.Problem)
	}
	var c certify.Certificate
	if err := a.withProgress(ctx, "certifying", func(ctx context.Context) (err error) {
		c, err = job.Run(ctx)
		return err
	}); err != nil {
		return err
	}
	_, err = fmt.Fprint(a.stdout, c.Text(entry.Name))
	return err
}

func (a *app) checkProof(ctx context.Context, formulaPath, proofPath string) error {
	if formulaPath == "-" && proofPath == "-" {
		return errors.New("only one of --cnf and --proof can be standard input")
	}
	formula, file, err := a.loadFormula(ctx, formulaPath)
	if err != nil {
		return err
	}
	name, r, err := a.open(proofPath)
	if err != nil {
		return err
	}
	defer r.Close()
	verdict, err := certify.Files(ctx, formula, file, name, r)
	if err != nil {
		return err
	}
	_, err = fmt.Fprint(a.stdout, verdict)
	return err
}
