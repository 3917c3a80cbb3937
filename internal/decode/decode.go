// Package decode turns a solver's output back into boards. It holds each model
// against the formula and the rules, and "none" or "all" against the reference.
package decode

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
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
	// Wrong for a false model or claim, GaveUp for no or half an answer.
	Flaw error

	boards    []board.Solution
	listed    oracle.Set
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

// Decode reads the output first and then streams the formula, which may be far
// larger than memory. Its error is for input that allows no verdict.
func Decode(ctx context.Context, job Job) (*Result, error) {
	r := new(Result)
	models, summary, err := readModels(job.Output)
	if errors.Is(err, solveroutput.ErrCutShort) {
		r.Flaw = run.Errorf(run.Timeout, "%v", err)
	} else if err != nil {
		return nil, err
	}
	var keeper locate.Keeper
	if len(models) > 0 {
		keeper.Expect(len(models[0].values))
	}
	check := newChecker(models, &keeper)
	if summary.Unclosed {
		check.used = []bool{}
	}
	file, err := cnffile.Read(job.Formula.Name, job.Formula, check)
	if err != nil {
		return nil, err
	}
	for _, warning := range file.Warnings {
		r.notef("%s: %s", job.Formula.Name, warning)
	}
	found, err := locate.Find(ctx, locate.Query{File: file, Formula: keeper.Formula(), Map: job.Map, Problem: job.Problem})
	if err != nil {
		return nil, cmp.Or(falseWithoutBoard(job.Output.Name, models, summary), err)
	}
	if r.Problem = found.Problem; !found.Stated && !found.Standard {
		r.notef("the board was taken from %s", found.How)
	}
	j := newJudge(found, keeper.Formula(), file.Variables)
	if summary.Unclosed && !j.isWhole(models[len(models)-1], check.used, summary.OPB) {
		models = models[:len(models)-1]
		r.Flaw = run.Errorf(run.Timeout, "%s: %v", job.Output.Name, solveroutput.ErrOpenModel)
	}
	if err = r.takeBoards(ctx, j, models); err == nil && r.Flaw == nil {
		err = r.conclude(ctx, j, summary)
	}
	if _, isFlaw := errors.AsType[*run.Error](err); isFlaw {
		r.Flaw, err = fmt.Errorf("%s: %w", job.Output.Name, err), nil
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
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if r.listed.Add(s) {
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
		if r.exhausted = true; err == nil && !checked {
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
