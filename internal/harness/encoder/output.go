package encoder

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/audit"
	"queens.test/queens.git/internal/audit/locate"
	"queens.test/queens.git/internal/problems/boardfile"
	"queens.test/queens.git/internal/results"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/run/proc"
	"queens.test/queens.git/internal/sat/cnffile"
)

const (
	// maxOutput is more than the largest formula that can be held.
	maxOutput = 512 << 20
	// maxDeclared bounds the variables that only a header speaks of.
	maxDeclared = 6_000_000
	watchEvery  = 20 * time.Millisecond
)

var errFlood = run.Errorf(run.Crashed, "wrote more than the limit of %d MiB", maxOutput>>20)

// An Output is the formula that a program wrote.
type Output struct {
	Formula *cnf.Formula
	File    cnffile.File
	// Problem is what an encoder was asked for. If it takes only {n}, that is the empty board.
	Problem board.Problem

	took time.Duration
}

// Oddities returns what the reader warned of, as the end of a sentence. It may explain a fault.
func (o Output) Oddities() string {
	if len(o.File.Warnings) == 0 {
		return ""
	}
	return " (" + strings.Join(o.File.Warnings, "; ") + ")"
}

// Sum identifies the formula by its clauses, in their order. Comments do not
// count, since they may hold a date.
func (o Output) Sum() string {
	hash := sha256.New()
	var encoded []byte
	for clause := range o.Formula.Clauses() {
		encoded = encoded[:0]
		for _, lit := range clause {
			encoded = binary.AppendVarint(encoded, int64(lit))
		}
		hash.Write(append(encoded, 0))
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// Generate runs an encoder on the problem. If the encoder fails, the error is a *run.Error.
func (w *Runner) Generate(ctx context.Context, e results.Encoding) (Output, error) {
	return w.generate(ctx, open("encoder", e.Name, e.Encoder.Command))
}

func (w *Runner) generate(ctx context.Context, p program) (Output, error) {
	asked := w.Problem
	if asked.Constrained() && !proc.Mentions(p.args, problemFile) {
		// Given or blocked squares leave fewer symmetries than a formula for the empty board may break.
		if asked.Unique() || w.UpToSymmetry {
			return Output{}, run.Errorf(run.Unsupported, "%v gets only %s, so it cannot know which symmetries this problem has; give it %s", p, sizeWord, problemFile)
		}
		asked = w.emptyBoard()
	}
	out, err := p.run(ctx, w, problemFile, func(file io.Writer) error { return boardfile.WriteProblem(file, asked.WithUnique(false)) })
	out.Problem = asked
	return out, err
}

// Subject finds the board in an encoder's formula, and returns what is to be audited.
func (w *Runner) Subject(ctx context.Context, out Output) (audit.Subject, error) {
	found, err := locate.Find(ctx, locate.Query{File: out.File, Formula: out.Formula, Map: w.Map, Problem: &out.Problem})
	found.Problem = out.Problem // A header may say that the formula breaks symmetry, but nobody asked it to.
	return audit.Subject{Formula: out.Formula, Lines: out.File.Lines, Board: found, UpToSymmetry: w.UpToSymmetry}, err
}

// run gives the program its input, in the file for that placeholder or else as
// standard input, and reads its formula. Errors begin with the program's name.
func (p program) run(ctx context.Context, w *Runner, placeholder string, input func(io.Writer) error) (Output, error) {
	if p.missing != nil {
		return Output{}, run.Errorf(run.Setup, "%v cannot be started: %v", p, p.missing)
	}
	scratch, err := proc.NewScratch()
	if err != nil {
		return Output{}, err
	}
	defer scratch.Remove()
	in, out := scratch.Path(inputNames[placeholder]), scratch.Path("out.cnf")
	if err := create(in, input); err != nil {
		return Output{}, err
	}
	command := proc.Command{Scratch: scratch, Memory: w.Memory}
	command.Args = proc.Fill(p.args, sizeWord, strconv.Itoa(w.Problem.Size()), placeholder, in, resultFile, out)
	if placeholder == formulaFile && !proc.Mentions(p.args, formulaFile) {
		if command.Stdin, err = os.Open(in); err != nil {
			return Output{}, proc.NoRoom(err)
		}
		defer command.Stdin.Close()
	}
	start := time.Now()
	exit, err := p.execute(ctx, w.Timeout, command, out)
	o := Output{took: time.Since(start)}
	if err == nil {
		err = failure(exit)
	}
	if err == nil {
		o.Formula, o.File, err = load(ctx, out)
	}
	if err == nil || ctx.Err() != nil {
		return o, cmp.Or(ctx.Err(), err)
	}
	return o, cmp.Or(scratch.CheckRoom(), fmt.Errorf("%v %w%s", p, err, complaint(exit)))
}

// Tools tell formats by the ending of a name.
var inputNames = map[string]string{problemFile: "problem.param", formulaFile: "in.cnf"}

func create(path string, write func(io.Writer) error) error {
	f, err := os.Create(path)
	if err == nil {
		err = cmp.Or(write(f), f.Close())
	}
	if err != nil {
		return proc.NoRoom(err)
	}
	return nil
}

// execute leaves the program's formula in the file out.
func (p program) execute(ctx context.Context, limit time.Duration, c proc.Command, out string) (proc.Exit, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	if limit > 0 {
		defer time.AfterFunc(limit, func() { stop(run.Errorf(run.Timeout, "was stopped at the time limit of %v", limit)) }).Stop()
	}
	go func() {
		for ticks := time.Tick(watchEvery); ctx.Err() == nil; <-ticks {
			if info, err := os.Stat(out); err == nil && info.Size() > maxOutput {
				stop(errFlood)
			}
		}
	}()
	return proc.Run(ctx, c, func(stdout io.Reader) error {
		limited := &io.LimitedReader{R: stdout, N: maxOutput}
		keep := func(w io.Writer) error {
			_, err := io.Copy(w, limited)
			return err
		}
		var err error
		if proc.Mentions(p.args, resultFile) {
			err = keep(io.Discard)
		} else {
			err = create(out, keep)
		}
		if limited.N == 0 {
			return errFlood
		}
		return err
	})
}

// A solver that serves as a preprocessor may exit with its answer.
var exitsOfSuccess = []int{0, 10, 20}

// setupComplaint is how shells, interpreters and parsers of options say that a
// file, a module or an option does not exist. That says nothing about the encoding.
var setupComplaint = regexp.MustCompile(`(?i)no such file|(can ?not|can't|could not|unable to) (open|find|locate|access)|no module named|` +
	`(unknown|unrecognized|invalid|illegal) (option|flag|argument)|flag provided but not defined|permission denied`)

func failure(exit proc.Exit) error {
	kind, cause := exit.Excuse()
	switch {
	case slices.Contains(exitsOfSuccess, exit.Code):
		return nil
	case exit.NotStarted(), !exit.Signalled() && setupComplaint.MatchString(exit.Stderr.String()):
		kind = run.Setup
	}
	return run.Errorf(kind, "%s (%s)", cmp.Or(cause, "failed"), exit.Status)
}

func load(ctx context.Context, path string) (*cnf.Formula, cnffile.File, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, cnffile.File{}, run.Errorf(run.Crashed, "wrote no file for %s", resultFile)
	}
	defer f.Close()
	formula, file, err := cnffile.Load(ctx, "its output", f)
	if err != nil {
		return nil, file, run.Errorf(run.Crashed, "wrote no DIMACS that can be used: %v; any other text belongs on standard error", err)
	}
	for formula.Variables() < min(file.Variables, maxDeclared) { // The solver gets the formula as it was written.
		formula.NewVar()
	}
	return formula, file, nil
}

func complaint(exit proc.Exit) string {
	if exit.Stderr == nil || exit.Stderr.String() == "" {
		return ""
	}
	return "; on standard error it said " + proc.QuoteComplaint(exit.Stderr.String())
}
