// Package proof checks DRAT proofs of unsatisfiability, forwards and step by
// step. The format is that of Wetzler, Heule and Hunt's drat-trim.
//
// It shares no code with any solver or with the project's other unit
// propagation, so that a mistake there cannot vouch for itself.
package proof

import (
	"context"
	"fmt"
	"io"
	"iter"
	"math"
	"slices"
)

// Stats counts the steps that were checked.
type Stats struct {
	Lemmas    int64 // added clauses, with the empty one
	RAT       int64 // lemmas that unit propagation alone does not imply
	Deletions int64 // with those that were ignored
}

// A Rejection is the error that says a proof is false, malformed or incomplete.
type Rejection struct {
	Step  int64 // lemmas and deletions, counted from 1
	Cause string
}

// Error gives the step and the cause.
func (r *Rejection) Error() string { return fmt.Sprintf("step %d of the proof: %s", r.Step, r.Cause) }

// Check returns nil if proof refutes clauses: each lemma is RUP, or RAT on its
// first literal, and the last is the empty clause. What follows that is not
// read, and a formula that holds the empty clause needs no proof. The proof
// may be text or binary, and compressed. The slices of clauses are not kept.
//
// A bad proof gives a [*Rejection]. Any other error says nothing about the proof.
func Check(ctx context.Context, clauses iter.Seq[[]int32], proof io.Reader) (Stats, error) {
	f := newFormula()
	hasEmpty := false
	for clause := range clauses {
		if err := ctx.Err(); err != nil {
			return Stats{}, err
		}
		if slices.Contains(clause, 0) || slices.Contains(clause, math.MinInt32) {
			return Stats{}, fmt.Errorf("the formula's clause %s holds a number that is no literal", quote(clause))
		}
		hasEmpty = hasEmpty || len(clause) == 0
		f.add(f.normalise(clause))
	}
	if hasEmpty {
		return Stats{}, nil
	}
	steps, err := openProof(proof)
	if err != nil {
		return Stats{}, err
	}
	return follow(ctx, f, steps)
}

func follow(ctx context.Context, f *formula, steps *proofReader) (stats Stats, err error) {
	for ctx.Err() == nil {
		s, err := steps.next()
		if err != nil {
			return stats, err
		}
		lits := f.normalise(s.lits)
		if s.deletes {
			f.remove(lits)
			stats.Deletions++
			continue
		}
		if !f.implies(lits) {
			if len(lits) == 0 {
				return stats, steps.reject("the empty clause does not follow by unit propagation")
			}
			if !f.isRAT(ctx, lits) {
				if ctx.Err() != nil {
					break
				}
				return stats, steps.reject("the lemma " + quote(s.lits) + " is neither RUP nor RAT on its first literal")
			}
			stats.RAT++
		}
		if stats.Lemmas++; len(lits) == 0 {
			return stats, nil
		}
		f.add(lits)
	}
	return stats, ctx.Err()
}

// quote shows a clause, or the beginning of a long one.
func quote(clause []int32) string {
	const shown = 12
	if len(clause) > shown {
		return fmt.Sprintf("%v and %d more literals", clause[:shown], len(clause)-shown)
	}
	return fmt.Sprint(clause)
}
