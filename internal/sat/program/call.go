package program

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/run/proc"
)

// A call is one execution of a program on one formula.
type call struct {
	program Program
	formula *cnf.Formula
	text    []byte    // the formula's file, unless it is nil
	onto    []cnf.Lit // used only if the program projects
	proof   io.Writer // may be nil

	said proc.Excerpt // the standard output and the result file
	exit proc.Exit

	proofBytes int64 // 0 if it wrote no proof
}

// A reader takes in a program's answer.
type reader interface {
	// read gets the standard output, and then the result file if there is one.
	// Its error stops the program. A parse error waits for judge, since the
	// exit code may tell more.
	read(r *output) error
	// judge returns nil if the output and the exit code make one complete answer.
	judge() error
}

// execute runs the program and returns nil if it has given one complete answer.
func (c *call) execute(ctx context.Context, answer reader) error {
	if len(c.program.args) == 0 {
		return errors.New("the zero Program is no solver")
	}
	err := c.executeOnce(ctx, answer)
	if err == nil {
		c.program.hasAnswered.Store(true)
		return nil
	}
	if run.Of(err).Verdict.Fault() && c.refused() && c.program.refusesEverything(ctx, c.proof != nil) {
		return c.setupError()
	}
	return err
}

const formulaName = "formula.cnf"

func (c *call) executeOnce(ctx context.Context, answer reader) error {
	args := c.program.args
	if c.proof != nil {
		args = c.program.proofArgs
	}
	scratch, err := proc.ReuseScratch()
	if err != nil {
		return err
	}
	// A program that had to be stopped may have left a child behind that still writes there.
	endedByItself := false
	defer func() {
		if endedByItself {
			scratch.Spare(formulaName)
		} else {
			scratch.Remove()
		}
	}()
	formula, result, proof := scratch.Path(formulaName), scratch.Path("result"), scratch.Path("proof")
	if err := c.writeFormula(formula); err != nil {
		return proc.NoRoom(err)
	}
	command := proc.Command{Args: proc.Fill(args, formulaFile, formula, resultFile, result, proofFile, proof), Scratch: scratch, Memory: c.program.memory}
	if !proc.Mentions(args, formulaFile) {
		command.Stdin, err = os.Open(formula)
		if err != nil {
			return proc.NoRoom(err)
		}
		defer command.Stdin.Close()
	}
	c.exit, err = proc.Run(ctx, command, func(stdout io.Reader) error { return c.drain(stdout, false, answer) })
	if err != nil {
		return err
	}
	endedByItself = c.endedWell()
	if f, err := os.Open(result); err == nil {
		defer f.Close()
		if err := c.drain(f, true, answer); err != nil {
			return err
		}
	}
	if proc.Mentions(args, proofFile) {
		c.proofBytes = sizeOf(proof)
	}
	failure := answer.judge()
	if failure == nil && c.proof != nil {
		failure = copyProof(c.proof, proof)
	}
	// A proof that a full disk has cut short would pass for the solver's fault.
	if c.proof != nil || failure != nil && run.Of(failure).Verdict.Fault() {
		if err := scratch.CheckRoom(); err != nil {
			return err
		}
	}
	return failure
}

func (c *call) projected() bool { return c.program.Projects() && c.onto != nil }

// writeFormula may overwrite the formula of an earlier call. To cut the rest of
// that off afterwards is quicker than to empty the file first.
func (c *call) writeFormula(path string) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	switch {
	case c.text != nil:
		_, err = f.Write(c.text)
	case c.projected():
		err = cnf.WriteProjected(f, c.formula, c.program.projection, c.onto)
	default:
		err = cnf.Write(f, c.formula)
	}
	size, errSeek := f.Seek(0, io.SeekCurrent)
	return cmp.Or(err, errSeek, f.Truncate(size), f.Close())
}

func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

func copyProof(to io.Writer, path string) error {
	f, err := os.Open(path)
	if err != nil {
		return nil // no proof is an empty proof
	}
	defer f.Close()
	if _, err := io.Copy(to, f); err != nil {
		return proc.NoRoom(err)
	}
	return nil
}

// An output is what a program prints, up to an allowance.
type output struct {
	io.LimitedReader
	allowance    int64
	isResultFile bool
}

func (o *output) renew() { o.N = o.allowance }

func (c *call) drain(r io.Reader, isResultFile bool, answer reader) error {
	out := &output{
		LimitedReader: io.LimitedReader{R: io.TeeReader(r, &c.said)},
		allowance:     proc.MaxOutput + 16*int64(c.formula.Variables()),
		isResultFile:  isResultFile,
	}
	out.renew()
	err := answer.read(out)
	if err == nil {
		_, err = io.Copy(io.Discard, out)
	}
	if err == nil && out.N == 0 {
		err = run.Errorf(run.Crashed, "endless output was cut off after %d MiB; it said %s", out.allowance>>20, proc.Quote(c.said.String()))
	}
	return err
}

// transcript returns all that the program has printed, with its standard error last.
func (c *call) transcript() string {
	said := c.said.String()
	if c.exit.Stderr == nil || c.exit.Stderr.String() == "" {
		return said
	}
	if said != "" && !strings.HasSuffix(said, "\n") {
		said += "\n"
	}
	return said + c.exit.Stderr.String()
}

func (c *call) fail(verdict run.Verdict, cause string) *run.Error {
	said := proc.Quote(c.said.String())
	if complaint := c.exit.Stderr.String(); complaint != "" {
		said += ", and on standard error " + proc.QuoteComplaint(complaint)
	}
	return &run.Error{Verdict: verdict, Cause: fmt.Sprintf("%s (%s); it said %s", cause, c.exit.Status, said), Exit: c.exit.Status}
}

// failed words the ending of a program that gave no answer, and did not end as one does.
func (c *call) failed() error {
	if verdict, cause := c.exit.Excuse(); cause != "" {
		return c.fail(verdict, "the solver "+cause)
	}
	if c.exit.Code < 0 {
		return c.fail(run.Crashed, "the solver died")
	}
	return c.fail(run.Crashed, "the solver failed")
}

func (c *call) unreadable(misread error) error {
	return c.fail(run.Unreadable, "the answer is unreadable: "+misread.Error())
}
