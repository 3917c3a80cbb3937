package encoder

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"queens.test/queens.git/board"
	"queens.test/queens.git/compare"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/audit"
	"queens.test/queens.git/internal/audit/locate"
	"queens.test/queens.git/internal/results"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/run/proc"
	"queens.test/queens.git/internal/sat/engine"
	"queens.test/queens.git/internal/sat/enumerate"
)

// A Runner makes the formulas of one problem, and runs each program once.
type Runner struct {
	Problem board.Problem
	Timeout time.Duration // of each program and each audit; 0 is none
	Memory  int64
	// Map states the numbering of every encoder. It may be nil.
	Map *locate.Map
	// UpToSymmetry accepts formulas that keep at least one solution of each symmetry class.
	UpToSymmetry bool

	scratch  *proc.Scratch
	formulas map[string]*Formula // by the encoding's name
}

// A Formula is what came of making one.
type Formula struct {
	Path  string // where an engine finds it, unless it Failed
	Audit results.Audit
	Took  time.Duration
	Sum   string // of the clauses that the last program wrote; empty if it wrote none
	// Warnings are what a reader should know of a formula that is used all the same.
	Warnings []string
	// Failed stands for the result of every solver, if there is no right formula to give it.
	Failed *compare.Result

	// Size has the numbers of its variables and clauses.
	Size compare.Stats

	maker  string // who answers for it
	unique bool
}

// NewRunner returns the Runner of one problem of a plan.
func NewRunner(plan results.Plan, p board.Problem) *Runner {
	return &Runner{Problem: p, Timeout: plan.Timeout, Memory: plan.Memory, Map: locate.PlainMap(plan.Map), UpToSymmetry: plan.UpToSymmetry}
}

// Close removes the formulas.
func (w *Runner) Close() {
	if w.scratch != nil {
		w.scratch.Remove()
	}
}

// Make returns the formula of a contender that has an Encoder. A program's
// failure is no error, but a Formula that Failed.
func (w *Runner) Make(ctx context.Context, e results.Encoding) (f *Formula, err error) {
	if f, made := w.formulas[e.Name]; made {
		return f, nil
	}
	if w.scratch == nil {
		if w.scratch, err = proc.NewScratch(); err != nil {
			return nil, err
		}
		w.formulas = make(map[string]*Formula)
	}
	run.Unsuspended(func() bool {
		f = new(Formula)
		switch {
		case e.Encoder.Preprocess != "":
			err = w.preprocess(ctx, f, e)
		case e.Encoder.Command != "":
			err = w.encode(ctx, f, open("encoder", e.Name, e.Encoder.Command))
		default:
			err = w.build(ctx, f, e.Name)
		}
		return ctx.Err() != nil || f.Audit == results.Faulty
	})
	if err != nil {
		ending := run.Of(err)
		if ctx.Err() != nil || ending.Verdict == run.Setup {
			return nil, cmp.Or(ctx.Err(), err)
		}
		if ending.Verdict == run.Crashed {
			ending.Verdict = run.NoFormula
		}
		f.Failed = &compare.Result{Verdict: ending.Verdict, Detail: ending.Cause, Stats: f.Size}
	}
	w.formulas[e.Name] = f
	return f, nil
}

// build makes a built-in encoding's formula, for a preprocessor.
func (w *Runner) build(ctx context.Context, f *Formula, name string) error {
	encoding, err := encode.Parse(name)
	if err != nil {
		return err
	}
	built, err := engine.Encoded{Encoding: encoding, Memory: w.Memory}.Build(ctx, w.Problem)
	if err != nil {
		return err
	}
	f.Audit, f.Took, f.unique = results.Proved, built.Stats.EncodeTime, built.Layout.Problem().Unique()
	return w.store(f, built.Formula, built.Layout)
}

func (w *Runner) encode(ctx context.Context, f *Formula, p program) error {
	out, err := w.generate(ctx, p)
	f.maker, f.Took = p.String(), out.took
	if err != nil {
		return err
	}
	f.Sum = out.Sum()
	subject, err := w.Subject(ctx, out)
	if err != nil {
		return run.Errorf(run.Unsupported, "%v: %v%s", p, err, out.Oddities())
	}
	layout, err := w.audit(ctx, f, out, subject)
	if err != nil || f.Failed != nil {
		return err
	}
	built := engine.Built{Formula: out.Formula, Layout: layout}
	if out.Problem.Classic() && w.Problem.Constrained() {
		if built, err = built.Constrained(w.Problem); err != nil {
			return run.Errorf(run.Unsupported, "%v: %v", p, err)
		}
	}
	return w.store(f, built.Formula, built.Layout)
}

func (w *Runner) emptyBoard() board.Problem {
	empty, _ := board.New(w.Problem.Size(), board.Constraints{}) // It cannot fail, since a problem of this size exists.
	return empty
}

func (w *Runner) preprocess(ctx context.Context, f *Formula, e results.Encoding) error {
	base, err := w.Make(ctx, results.Encoding{Name: e.Encoder.Base, Encoder: &results.Encoder{Command: e.Encoder.Command}})
	if err != nil {
		return err
	}
	*f = *base
	if f.Failed != nil {
		return nil
	}
	built, err := engine.Stored{Path: base.Path, Canonical: base.unique}.Build(ctx, w.Problem)
	if err != nil {
		return err
	}
	p := open("preprocessor", strings.TrimPrefix(e.Name, e.Encoder.Base+"+"), e.Encoder.Preprocess)
	f.maker, f.Audit, f.Sum = p.String(), "", ""
	if base.Audit != results.Proved {
		f.maker = base.maker + " or " + f.maker
	}
	out, err := p.run(ctx, w, formulaFile, func(file io.Writer) error { return cnf.Write(file, built.Formula) })
	f.Took += out.took
	if err != nil {
		return err
	}
	f.Sum = out.Sum()
	sameBoard := locate.Board{Layout: built.Layout, Problem: built.Layout.Problem(), Stated: true}
	subject := audit.Subject{Formula: out.Formula, Lines: out.File.Lines, Board: sameBoard, UpToSymmetry: w.UpToSymmetry && !base.unique}
	if _, err := w.audit(ctx, f, out, subject); err != nil {
		return err
	}
	if f.Failed != nil {
		f.Failed.Detail += "; a preprocessor must neither eliminate nor rename the board's variables"
		return nil
	}
	return w.store(f, out.Formula, built.Layout)
}

func (w *Runner) store(f *Formula, formula *cnf.Formula, l encode.Layout) error {
	enumerate.DeclareBoard(formula, l)
	f.Size.Clauses = int64(formula.Len())
	f.Path = w.scratch.Path(fmt.Sprintf("%d.cnf", len(w.formulas)))
	return create(f.Path, func(file io.Writer) error { return engine.Store(file, formula, l) })
}
