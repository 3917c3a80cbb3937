package encoder

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"queens.test/queens.git/compare"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/internal/audit"
	"queens.test/queens.git/internal/audit/prove"
	"queens.test/queens.git/internal/results"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat/engine"
)

// Limited returns a context with the time limit of one audit.
func (w *Runner) Limited(ctx context.Context) (context.Context, context.CancelFunc) {
	if w.Timeout == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, w.Timeout)
}

// audit settles what is known of a formula, and returns the place of its board.
func (w *Runner) audit(ctx context.Context, f *Formula, out Output, s audit.Subject) (encode.Layout, error) {
	f.Size = compare.Stats{Variables: int64(out.File.Variables), Clauses: int64(out.Formula.Len())}
	ctx, cancel := w.Limited(ctx)
	defer cancel()
	d, err := audit.Decide(ctx, s)
	if err != nil {
		return encode.Layout{}, run.Errorf(run.Unsupported, "%s: %v%s", f.maker, strings.ReplaceAll(err.Error(), "\n", "; "), out.Oddities())
	}
	if d.Verdict() == audit.Faulty {
		cause := d.Summary() + out.Oddities()
		if len(d.Hints) > 0 {
			cause += ". Hint: " + strings.TrimSuffix(strings.Join(d.Hints, " "), ".")
		}
		f.Audit, f.Failed = results.Faulty, new(f.wrong(cause, example(d.Missing), example(d.Extra)))
		return d.Board.Layout, nil
	}
	f.Audit = results.Unproved
	if d.Verdict() == audit.Proved {
		f.Audit = results.Proved
	}
	f.Warnings = slices.Concat(f.Warnings, Warnings(out, d))
	return d.Board.Layout, nil
}

// Warnings returns what a reader should know of a formula in which the audit has found no fault.
func Warnings(out Output, d audit.Decision) []string {
	var warnings []string
	for _, oddity := range out.File.Warnings {
		warnings = append(warnings, oddity+" (a strict solver refuses such a file)")
	}
	if d.Board.Mirrored != "" {
		warnings = append(warnings, "it is right only for a mirror image of the problem, "+d.Board.Mirrored)
	}
	return warnings
}

func example(e *audit.Example) compare.Boards {
	if e == nil {
		return compare.Boards{}
	}
	return compare.Boards{Count: 1, Queens: e.Queens, Marks: e.Marks, Reason: e.Cause}
}

func (f *Formula) wrong(cause string, lost, extra compare.Boards) compare.Result {
	fault := " is wrong: "
	if extra.Count == 0 {
		fault = " loses solutions: "
	}
	return compare.Result{Verdict: compare.WrongFormula, Detail: f.maker + fault + cause, Missing: lost, Invalid: extra, Stats: f.Size}
}

// Blame returns the result of a solver on f. Unless f is proved right, a wrong
// answer is the solver's only where the formula does not explain it.
func (w *Runner) Blame(ctx context.Context, f *Formula, r compare.Result) (compare.Result, error) {
	// A repeated board or a false model is the solver's own, whatever the formula.
	ownFault := r.Duplicate.Count > 0 || r.Count == nil && r.Invalid.Count == 0
	if f.Audit == results.Proved || r.Verdict != compare.Wrong || ownFault {
		return r, nil
	}
	disputed := r.Missing
	if r.Invalid.Count > 0 {
		disputed = r.Invalid
	}
	allowed, err := w.allows(ctx, f, disputed)
	switch {
	case ctx.Err() != nil:
		return r, ctx.Err()
	case err != nil:
		return compare.Result{Name: r.Name, Verdict: compare.Unchecked, Valid: r.Valid, Stats: r.Stats,
			Detail: fmt.Sprintf("%s, but the formula is unproved, so the fault may be that of %s", r.Detail, f.maker)}, nil
	case allowed && r.Invalid.Count > 0:
		return f.wrong("the formula allows a board that is no solution: "+r.Invalid.Reason, compare.Boards{}, r.Invalid), nil
	case !allowed && r.Invalid.Count == 0:
		return f.wrong("the formula forbids a solution", r.Missing, compare.Boards{}), nil
	}
	return r, nil
}

// allows reports whether the formula has a model with exactly the queens of the first board.
func (w *Runner) allows(ctx context.Context, f *Formula, b compare.Boards) (bool, error) {
	if b.Queens == nil && b.Reason == "" {
		return false, errors.New("no board is known")
	}
	built, err := engine.Stored{Path: f.Path}.Build(ctx, w.Problem)
	if err != nil {
		return false, err
	}
	ctx, cancel := w.Limited(ctx)
	defer cancel()
	probe := prove.NewProbe(built.Formula, built.Layout)
	if s, err := w.Problem.Arrange(b.Queens); w.UpToSymmetry && err == nil && w.Problem.Check(s) == nil {
		return probe.AllowsImage(ctx, w.Problem, s) // It stands for a class that the solver has missed.
	}
	return probe.Allows(ctx, b.Queens)
}
