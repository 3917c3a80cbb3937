package audit

import (
	"context"
	"slices"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat/deduce"
)

// fewSolutions bounds the listing that may settle a doubt. It is enough for N=11.
const fewSolutions = 3000

// miscountsBoards reports whether a short listing shows that the formula has
// more boards than the problem has solutions, or fewer.
func (s Subject) miscountsBoards(ctx context.Context) bool {
	// Up to symmetry, any number of boards may be right.
	if s.UpToSymmetry || listingTime(s.Board.Problem) < patience || !s.fitsInMemory() {
		return false
	}
	ctx, cancel := context.WithTimeout(run.WithoutProgress(ctx), afterDoubtfulFault)
	defer cancel()
	solutions := 0
	for _, err := range (run.Task{Problem: s.Board.Problem, Goal: run.All}).Boards(ctx, s.proof().Reference) {
		solutions++
		if err != nil || solutions > fewSolutions {
			return false
		}
	}
	listing, err := s.listing()
	if err != nil {
		return false
	}
	var unlisted cnf.Formula // the formula, without the boards that have been listed
	listing.Formula.CopyTo(&unlisted)
	boards := 0
	for queens, err := range listing.Queens(ctx) {
		boards++
		if err != nil || boards > solutions {
			return err == nil
		}
		var another []cnf.Lit
		for square, l := range listing.Layout.Squares() {
			if slices.Contains(queens, square) {
				l = -l
			}
			another = append(another, l)
		}
		unlisted.AddClause(another...)
	}
	if boards == solutions {
		return false
	}
	// That the listing has ended is only gini's word, and blame needs a checked "no model".
	model, err := deduce.New(&unlisted, 0).Solve(ctx, deduce.NoLimit)
	return model == nil && err == nil
}
