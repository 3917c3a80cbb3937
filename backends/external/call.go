package external

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/run/proc"
	"queens.test/queens.git/internal/sat/solveroutput"
)

// A call is one execution of a program on one formula.
type call struct {
	args    []string
	formula *cnf.Formula
	onto    []cnf.Lit
	listing bool
	memory  int64
	proof   io.Writer // may be nil

	said                 proc.Excerpt // the standard output and the result file
	exit                 proc.Exit
	summary              solveroutput.Summary
	conflicts, decisions int64
	misread              error // why the answer could not be parsed
	contradicted         bool  // the result file has another status than the standard output
}

// solve returns the first model, or a false one if the program printed any.
func (c *call) solve(ctx context.Context) (model cnf.Model, satisfiable bool, err error) {
	err = c.run(ctx, func(m cnf.Model) error {
		if !satisfiable || c.formula.Falsified(m) >= 0 {
			model, satisfiable = m, true
		}
		return nil
	})
	if err != nil {
		return nil, false, err
	}
	return model, satisfiable, nil
}

func (c *call) run(ctx context.Context, each func(cnf.Model) error) error {
	if len(c.args) == 0 {
		return errors.New("the zero Program is no solver")
	}
	dir, err := os.MkdirTemp("", "queens-")
	if err != nil {
		return setupError(err)
	}
	defer os.RemoveAll(dir)
	formula, result, proof := filepath.Join(dir, "formula.cnf"), filepath.Join(dir, "result"), filepath.Join(dir, "proof")
	input, err := writeFormula(formula, c.formula, c.onto)
	if err != nil {
		return setupError(err)
	}
	defer input.Close()

	command := proc.Command{Scratch: dir, Memory: c.memory}
	files := strings.NewReplacer(formulaFile, formula, resultFile, result, proofFile, proof)
	for _, arg := range c.args {
		command.Args = append(command.Args, files.Replace(arg))
	}
	if !mentions(c.args, formulaFile) {
		command.Stdin = input
	}
	c.exit, err = proc.Run(ctx, command, func(stdout io.Reader) error { return c.read(stdout, each) })
	if err != nil {
		return err
	}
	c.conflicts, c.decisions = c.summary.Conflicts, c.summary.Decisions
	if f, err := os.Open(result); err == nil {
		defer f.Close()
		logged := c.claim()
		if err := c.read(f, each); err != nil {
			return err
		}
		c.contradicted = logged != solveroutput.Unknown && c.claim() != solveroutput.Unknown && logged != c.claim()
	}
	if err := c.judge(); err != nil || c.proof == nil {
		return err
	}
	return copyProof(c.proof, proof)
}

// claim is the status last read. MiniSat's log says "satisfiable" without a model.
func (c *call) claim() solveroutput.Status {
	if c.summary.Stated && errors.Is(c.misread, solveroutput.ErrCutShort) {
		return solveroutput.Satisfiable
	}
	return c.summary.Status
}

func setupError(err error) error {
	return run.Errorf(run.Setup, "cannot keep the solver's temporary files: %v", err)
}

// writeFormula returns the new file, open for reading from its start.
func writeFormula(path string, formula *cnf.Formula, onto []cnf.Lit) (*os.File, error) {
	f, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(cnf.Write(f, formula, onto...), f.Close()); err != nil {
		return nil, err
	}
	return os.Open(path)
}

func copyProof(to io.Writer, path string) error {
	f, err := os.Open(path)
	if err != nil {
		return nil // no proof is an empty proof, which the checker refuses
	}
	defer f.Close()
	if _, err := io.Copy(to, f); err != nil {
		return setupError(err)
	}
	return nil
}

// read parses an answer. Its error stops the program; a parse error waits for
// the exit code, which may tell more.
func (c *call) read(r io.Reader, each func(cnf.Model) error) (stop error) {
	allowance := proc.MaxOutput + 16*int64(c.formula.Variables())
	limited := &io.LimitedReader{R: io.TeeReader(r, &c.said), N: allowance}
	c.summary, c.misread = solveroutput.Read(limited, func(lits []int32) error {
		if c.listing {
			limited.N = allowance
		}
		var m cnf.Model
		if m, stop = toModel(lits, c.formula.Variables()); stop == nil {
			stop = each(m)
		}
		return stop
	})
	if stop == nil {
		_, stop = io.Copy(io.Discard, limited)
	}
	if stop == nil && limited.N == 0 {
		stop = run.Errorf(run.Crash, "endless output was cut off after %d MiB; it said %s", allowance>>20, proc.Quote(c.said.String()))
	}
	return stop
}

// toModel completes a partial model with false, as any value must do.
func toModel(lits []int32, variables int) (cnf.Model, error) {
	model, seen := make(cnf.Model, variables), make([]bool, variables)
	for _, l := range lits {
		i := max(int(l), -int(l)) - 1
		switch {
		case i >= variables:
			return nil, run.Errorf(run.Wrong, "the model has the literal %d, but the formula has only %d variables", l, variables)
		case seen[i] && model[i] != (l > 0):
			return nil, run.Errorf(run.Wrong, "the model has both %d and %d", -l, l)
		}
		model[i], seen[i] = l > 0, true
	}
	return model, nil
}

func (c *call) transcript() string {
	if c.exit.Stderr == nil {
		return c.said.String()
	}
	return c.said.String() + c.exit.Stderr.String()
}
