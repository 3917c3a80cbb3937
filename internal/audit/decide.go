package audit

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/audit/locate"
	"queens.test/queens.git/internal/audit/prove"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/native"
)

const (
	// afterFault is how long the audit goes on with one claim once the other is refuted.
	afterFault = 2 * time.Second
	// afterDoubtfulFault takes its place where the verdict may hang on that other claim.
	afterDoubtfulFault = 20 * time.Second
	// maxBoardVariable bounds the variables of a board, since tables are made even for those that no clause uses.
	maxBoardVariable = 8_000_000
)

// A Subject is a formula, and where its board is. Nothing of it is changed.
type Subject struct {
	Formula *cnf.Formula
	Lines   []int32 // where each clause starts in its file; may be nil
	Board   locate.Board
	// UpToSymmetry accepts a formula that allows only solutions, and at least one of each symmetry class.
	UpToSymmetry bool
	// Brief stops at the first fault, and looks for neither hints nor figures.
	Brief bool
}

// A Verdict is what a [Decision] comes to.
type Verdict string

// The verdicts.
const (
	Proved Verdict = "proved" // the formula allows exactly the solutions
	Faulty Verdict = "faulty"
	Open   Verdict = "open"
)

// A Decision is what proof has found out about a formula.
type Decision struct {
	Board        locate.Board // the subject's, or the rival under which the formula is right
	UpToSymmetry bool
	Missing      *Example     // a solution that the formula forbids, or nil
	Extra        *Example     // a board that it allows and that is no solution, or nil
	Hints        []string     // sentences that may explain a fault
	Propagation  *Propagation // nil if there was no time to measure it

	noneMissing, noExtra prove.Answer
	onlyClasses          bool // noneMissing is proved for one board of each class, and not for all
}

// Verdict returns what d comes to.
func (d Decision) Verdict() Verdict {
	switch {
	case d.Missing != nil || d.Extra != nil:
		return Faulty
	case d.noneMissing.Proved && d.noExtra.Proved:
		return Proved
	}
	return Open
}

// Summary says in one line what d comes to, and why.
func (d Decision) Summary() string {
	switch {
	case d.Extra != nil:
		return "the formula allows a board that is no solution: " + d.Extra.Cause
	case d.Missing != nil && d.UpToSymmetry:
		return "the formula forbids a whole symmetry class: " + d.Missing.Cause
	case d.Missing != nil:
		return "the formula forbids a solution: " + d.Missing.Cause
	case d.Verdict() == Proved && d.UpToSymmetry:
		return "the formula is proved to allow only solutions, and at least one of each symmetry class"
	case d.Verdict() == Proved:
		return "the formula is proved to allow exactly the solutions"
	}
	return "it is open whether " + d.openClaims()
}

// decide decides the formula under its board's own numbering, and no other.
func (s Subject) decide(ctx context.Context, afterFault time.Duration) (Decision, error) {
	if s.UpToSymmetry { // A header may say that the formula keeps the smallest boards, but any will do.
		s.Board.Problem = s.Board.Problem.WithUnique(false)
	}
	d := Decision{Board: s.Board, UpToSymmetry: s.UpToSymmetry}
	for _, term := range s.Board.Layout.Terms() {
		if slices.ContainsFunc(term, func(l cnf.Lit) bool { return int(l.Var()) > max(maxBoardVariable, s.Formula.Variables()) }) {
			return d, fmt.Errorf("the board is too large to audit: its variables go past %d", maxBoardVariable)
		}
	}
	job := s.proof()
	job.AfterFault = afterFault
	result, err := job.Run(run.WithoutProgress(ctx))
	d.noneMissing, d.noExtra = result.NoneMissing, result.NoExtra
	d.onlyClasses, d.Propagation = result.OnlyClasses, newPropagation(result.Propagation)
	if result.Missing != nil {
		d.Missing = s.missingExample(result.Missing)
	}
	if result.Extra != nil {
		d.Extra = s.extraExample(result.Extra)
	}
	if d.Verdict() == Faulty && !errors.Is(err, context.Canceled) { // A checked fault stands, whatever else went wrong.
		return d, nil
	}
	return d, unlessLate(err)
}

func (s Subject) proof() prove.Job {
	return prove.Job{
		Formula: s.Formula, Layout: s.Board.Layout, Problem: s.Board.Problem,
		UpToSymmetry: s.UpToSymmetry, Reference: native.Engine{Threads: 1},
	}
}

// unlessLate drops the error of a time limit.
func unlessLate(err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return nil
	}
	return err
}
