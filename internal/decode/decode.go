// Package decode turns a solver's output back into boards. It holds each model
// against the formula and the rules, and "none" or "all" against the reference.
// Start at [Decode]. judge.go decides whether the solver or the formula is at fault.
package decode

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"time"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/audit"
	"queens.test/queens.git/internal/audit/locate"
	"queens.test/queens.git/internal/oracle"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat/cnffile"
	"queens.test/queens.git/internal/sat/solveroutput"
)

// An Input is a file with the name to use in messages.
type Input struct {
	Name string
	io.Reader
}

// A Job is a solver's output with the formula that it answers. Problem and
// Map are as in a [locate.Query], and may be nil.
type Job struct {
	Formula, Output Input
	Problem         *board.Problem
	Map             *locate.Map
}

// A Result is what the output amounts to.
type Result struct {
	Problem board.Problem
	Notes   []string
	// Flaw is nil if the output is a whole answer. Otherwise it is a run.Error:
	// Wrong for a false model or claim, and Timeout for an answer that is missing or cut short.
	Flaw error

	boards    []board.Solution
	listed    run.BoardSet
	exhausted bool
}

// Boards yields the valid boards in the solver's order, each once. It ends in
// the flaw if there is one, so that the list cannot pass for whole.
func (r *Result) Boards() iter.Seq2[board.Solution, error] {
	return run.Sequence(func(each func(board.Solution) error) error {
		for _, s := range r.boards {
			if err := each(s); err != nil {
				return err
			}
		}
		return r.Flaw
	})
}

// Limit returns the number of boards, or 0 if the output says that there are no others.
func (r *Result) Limit() int64 {
	if r.exhausted {
		return 0
	}
	return int64(len(r.boards))
}

// auditTime bounds the audit that settles a doubtful numbering before anybody is blamed.
const auditTime = 30 * time.Second

// Decode reads the output first and then streams the formula, which may be far
// larger than memory. Its error is for input that allows no verdict.
func Decode(ctx context.Context, job Job) (*Result, error) {
	a, err := read(job)
	if err != nil {
		return nil, err
	}
	found, err := locate.Find(ctx, locate.Query{File: a.file, Formula: a.formula, Map: job.Map, Problem: job.Problem})
	if err != nil {
		return nil, cmp.Or(falseWithoutBoard(a.name, a.models, a.summary), err)
	}
	r, err := a.judgeOn(ctx, found)
	_, doubted := errors.AsType[*locate.Doubt](err)
	unsettled := found.Doubt != nil || len(found.Rivals)+len(found.Layers) > 0
	if !unsettled || a.formula == nil || !doubted && !isFault(r.Flaw) {
		return r, err
	}

	// The fault may lie in our choice of the numbering, and the audit can tell.
	limited, cancel := context.WithTimeout(ctx, auditTime)
	defer cancel()
	d, errAudit := audit.Decide(limited, audit.Subject{Formula: a.formula, Board: found})
	switch {
	case errAudit == nil && d.Verdict() != audit.Open:
		d.Board.Doubt = nil
		return a.judgeOn(ctx, d.Board)
	case errAudit != nil && (doubted || found.Doubt == nil):
		return nil, errAudit
	}
	return r, err
}

// An answer is a solver's output, with each model held against the clauses.
type answer struct {
	name    string
	models  []model
	summary solveroutput.Summary
	cutOff  error  // why the output ends too early, or nil
	used    []bool // whether each variable is in a clause; only known if the last model lacks its 0

	file    cnffile.File
	formula *cnf.Formula // nil if it is too large to keep
}

func read(job Job) (a answer, err error) {
	a.name = job.Output.Name
	a.models, a.summary, err = readModels(job.Output)
	if errors.Is(err, solveroutput.ErrCutShort) {
		a.cutOff = run.Errorf(run.Timeout, "%v", err)
	} else if err != nil {
		return a, err
	}
	var keeper locate.Keeper
	if len(a.models) > 0 {
		keeper.Expect(len(a.models[0].values))
	}
	check := newChecker(a.models, &keeper)
	if a.summary.Unclosed {
		check.used = []bool{}
	}
	a.file, err = cnffile.Read(job.Formula.Name, job.Formula, check)
	a.formula, a.used = keeper.Formula(), check.used
	return a, err
}

// judgeOn returns what the answer amounts to if the board is in a given place.
func (a answer) judgeOn(ctx context.Context, b locate.Board) (*Result, error) {
	r := &Result{Problem: b.Problem, Flaw: a.cutOff}
	for _, warning := range a.file.Warnings {
		r.notef("%s: %s", a.file.Name, warning)
	}
	if !b.Stated && !b.Standard {
		r.notef("the board was taken from %s", b.How)
	}
	if b.Mirrored != "" {
		r.notef("the formula fits only a mirror image of the problem, %s", b.Mirrored)
	}
	j, models := newJudge(b, a.formula, a.file.Variables), a.models
	if a.summary.Unclosed && !j.isWhole(models[len(models)-1], a.used, a.summary.OPB) {
		models = models[:len(models)-1]
		r.Flaw = run.Errorf(run.Timeout, "%s: %v", a.name, solveroutput.ErrOpenModel)
	}
	err := r.takeBoards(ctx, j, models)
	if err == nil && r.Flaw == nil {
		err = r.conclude(ctx, j, a.summary)
	}
	if _, isFlaw := errors.AsType[*run.Error](err); isFlaw {
		r.Flaw, err = fmt.Errorf("%s: %w", a.name, err), nil
	}
	return r, err
}

// falseWithoutBoard returns the fault of a model that is false wherever the board may be.
func falseWithoutBoard(name string, models []model, s solveroutput.Summary) error {
	for i, m := range models {
		if !s.Unclosed && m.refuted(func(v cnf.Lit) bool { return !m.names(v) }) {
			return fmt.Errorf("%s: model %d is false: %w", name, i+1, falsifies(m.falsified))
		}
	}
	return nil
}

func (r *Result) takeBoards(ctx context.Context, j *judge, models []model) error {
	for i, m := range models {
		s, err := j.board(ctx, m)
		if isFault(err) {
			return fmt.Errorf("model %d is false: %w", i+1, err)
		}
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		isNew := r.listed.Add(s)
		if isNew {
			r.boards = append(r.boards, s)
		}
	}
	if len(r.boards) < len(models) {
		r.notef("%d of the %d models repeat a board", len(models)-len(r.boards), len(models))
	}
	if j.unextended > 0 {
		r.notef("the boards are valid, but unchecked against the formula: it is too large to fill in the variables that the models leave out")
	}
	return nil
}

// conclude judges what the output says besides its models.
func (r *Result) conclude(ctx context.Context, j *judge, s solveroutput.Summary) error {
	switch {
	case s.Status == solveroutput.Unknown || s.Interrupted:
		return run.Errorf(run.Timeout, "the solver stopped without a conclusion: its answer is unknown")
	case !s.Stated && !s.Bare:
		return run.Errorf(run.Timeout, "the output is cut short: it has models but no status line")
	case s.Exhausted:
		checked, err := j.checkAll(ctx, &r.listed)
		r.exhausted = true
		if err == nil && !checked {
			r.notef("%s", oracle.Unchecked)
		}
		return err
	case s.Models > 1:
		r.notef("the output does not say that these are all the solutions")
	}
	return nil
}

func (r *Result) notef(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}
