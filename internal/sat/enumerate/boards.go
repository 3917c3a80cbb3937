package enumerate

import (
	"context"
	"iter"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat"
)

// trialRows keeps each part a real search, so that the solver is tested and not the splitter.
const trialRows = 8

// A lister is a backends.Lister, which documents it.
type lister interface {
	sat.Solver
	Models(ctx context.Context, onto []cnf.Lit) iter.Seq2[cnf.Model, error]
	Projects() bool
}

// Boards lists for a solver that is on trial: by its own listing mode if it
// has one. An assignment without one queen in each row is a wrong answer.
func (j Job) Boards(ctx context.Context, each func(board.Solution) error) error {
	j.OpenRows = trialRows
	placements := j.Queens(ctx)
	solver := j.NewSolver()
	defer sat.Close(solver)
	if l, ok := solver.(lister); ok {
		placements = j.listed(ctx, l)
	}
	for queens, err := range placements {
		if err != nil {
			return err
		}
		s, err := j.Layout.Problem().Arrange(queens)
		if err != nil {
			return run.InvalidBoard(queens, err)
		}
		if err := each(s); err != nil {
			return err
		}
	}
	return nil
}

func (j Job) listed(ctx context.Context, l lister) iter.Seq2[[]board.Square, error] {
	return run.Sequence(func(each func([]board.Square) error) error {
		if !l.Projects() && !j.OneModel {
			return sat.ErrManyModels
		}
		j.Meter.Add(run.Stats{Parts: 1})
		defer func() { j.Meter.Add(sat.LastCall(l)) }()
		DeclareBoard(j.Formula, j.Layout)
		j.Formula.CopyTo(l)
		onto, models, each := j.Layout.Lits(), make(seen), j.onceEach(each)
		for model, err := range l.Models(ctx, onto) {
			if err != nil {
				return err
			}
			queens := j.Layout.Queens(model)
			if i := j.Formula.Falsified(model); i >= 0 {
				return sat.FalseModel(j.Layout.Problem(), queens, j.Formula.Clause(i))
			}
			if !models.newValues(model, onto) {
				return repeated(queens, each, "")
			}
			// With nothing to project onto, all further models may be right, and show this board.
			if err := each(queens); err != nil || len(onto) == 0 {
				return err
			}
		}
		return nil
	})
}
