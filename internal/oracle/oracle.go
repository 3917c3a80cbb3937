// Package oracle gives every answer that must not rest on the solver under test.
// It calls none of the SAT solvers that a user may be testing.
//
// For a formula, [Solve] returns a model or a refutation that has been checked,
// and [Count] counts the models. Start reading there.
//
// For an N-Queens problem, the native search has the answer. [Reference] lists
// the solutions, [Claim] confirms a solver's count, and [Answer] checks an
// engine's boards as they come.
package oracle

import (
	"context"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat/deduce"
	"queens.test/queens.git/internal/sat/formula"
)

// Solve returns the answer to f. A model has been checked against every clause,
// and "unsatisfiable" has been derived a second time by unit propagation.
func Solve(ctx context.Context, f formula.Formula) (formula.Answer, error) {
	return solve(ctx, f, deduce.NoLimit)
}

// easyConflicts is a search of about a tenth of a second.
const easyConflicts = 10_000

// SolveIfEasy is [Solve] for a formula that takes little search. The search is
// measured in conflicts, so the same formulas are easy on every machine.
func SolveIfEasy(ctx context.Context, f formula.Formula) (answer formula.Answer, easy bool) {
	answer, err := solve(ctx, f, easyConflicts)
	return answer, err == nil
}

func solve(ctx context.Context, f formula.Formula, conflicts int) (formula.Answer, error) {
	model, err := deduce.New(f.CNF(), f.Variables).Solve(ctx, conflicts)
	return formula.Answer{Satisfiable: model != nil, Model: model}, err
}

// A Reference is the engine that knows the solutions of an N-Queens problem.
// It is the native search, except in tests that plant a fault in it.
type Reference struct{ Engine run.Engine }

// Solutions returns the solutions of p, but no more than most. Each has been checked against the rules.
func (r Reference) Solutions(ctx context.Context, p board.Problem, most int64) ([]board.Solution, error) {
	task := run.Task{Problem: p, Goal: run.All}
	if most == 1 {
		task.Goal = run.First
	}
	var solutions []board.Solution
	for s, err := range run.Limit(task.Boards(ctx, r.Engine), most) {
		if err != nil {
			return nil, err
		}
		solutions = append(solutions, s)
	}
	return solutions, nil
}
