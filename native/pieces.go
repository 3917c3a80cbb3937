package native

import (
	"context"
	"math/big"

	"queens.test/queens.git/board"
	"queens.test/queens.git/native/internal/backtrack"
)

// A Division is a count that is cut into pieces of about equal cost, so that
// it can be shared among machines, stopped and resumed. It depends on the
// problem alone, and is safe for concurrent use.
type Division struct{ plan *backtrack.Plan }

// Divide cuts the count of p into pieces.
func Divide(p board.Problem) (Division, error) {
	plan, err := backtrack.NewPlan(p)
	return Division{plan}, err
}

// Pieces returns the number of pieces, which is at least 1.
func (d Division) Pieces() int { return d.plan.Pieces() }

// Fingerprint returns a digest of all that decides the value of each piece.
// Values may be added up only if their divisions have the same fingerprint.
func (d Division) Fingerprint() string { return d.plan.Fingerprint() }

// CountPieces works out the value of each of the given pieces, and calls done
// as each one finishes, one call at a time. An error from done ends the count.
// [Total] turns the sum of all values into the answer.
func (e Engine) CountPieces(ctx context.Context, d Division, pieces []int, done func(piece int, value *big.Int) error) error {
	return d.plan.Count(ctx, pieces, e.options(), done)
}

// Total returns the number of solutions of p, given the sum of the values of all its pieces.
func Total(p board.Problem, sum *big.Int) (*big.Int, error) { return backtrack.Total(p, sum) }
