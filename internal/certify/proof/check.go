// Package proof checks DRAT and LRAT proofs of unsatisfiability, forwards and
// step by step, so that it holds only the clauses that are not deleted.
//
// It shares no code with any solver or with the project's other unit
// propagation, so that a mistake there cannot vouch for itself.
//
// Start in check.go. format.go recognises a format, and drat.go and lrat.go check its
// steps.
package proof

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"slices"
)

// Stats says what was checked.
type Stats struct {
	Format    Format // zero if the proof was not read
	Lemmas    int64  // added clauses, with the empty one if it is written
	RAT       int64  // lemmas that unit propagation alone does not imply
	Deletions int64  // with those that were ignored
}

// A Rejection is the error that says a proof is false, malformed or incomplete.
type Rejection struct {
	Step  int64 // lemmas and deletions, counted from 1
	Cause string
}

// Error gives the step and the cause.
func (r *Rejection) Error() string { return fmt.Sprintf("step %d of the proof: %s", r.Step, r.Cause) }

// A flaw is the cause of a Rejection.
type flaw string

func (f flaw) Error() string { return string(f) }

func flawf(format string, args ...any) error { return flaw(fmt.Sprintf(format, args...)) }

// A checker reads the steps of one format, and keeps the clauses that they change.
type checker interface {
	// assume adds a clause of the formula.
	assume(clause []int32) error
	// next checks and counts a step, and reports whether it was the empty
	// clause. A bad step is a flaw, and the end of the proof io.EOF.
	next(ctx context.Context, stats *Stats) (done bool, err error)
	// isRefuted reports whether the proof may end here, without the empty clause.
	isRefuted() bool
}

// Check returns nil if proof refutes clauses: each lemma is RUP, or RAT on its
// first literal, and the last is the empty clause. What follows that is not
// read, and DRAT may leave it out where unit propagation gives a conflict. A
// formula that holds the empty clause needs no proof.
//
// The proof may be text or binary, and compressed. Check goes through clauses
// more than once, and keeps none of its slices.
//
// A bad proof gives a [*Rejection]. Any other error, such as an
// [*UnreadError], says nothing against the proof.
func Check(ctx context.Context, clauses iter.Seq[[]int32], proof io.Reader) (Stats, error) {
	count, hasEmpty, err := survey(clauses)
	if err != nil || hasEmpty {
		return Stats{}, err
	}
	in, err := open(proof, count)
	if err != nil {
		return Stats{}, err
	}
	if formats[in.format].newChecker == nil {
		return Stats{Format: in.format}, &UnreadError{in.format}
	}
	stats, _, err := follow(ctx, clauses, in, in.format)
	if _, rejected := errors.AsType[*Rejection](err); rejected {
		other, reached := followOthers(ctx, clauses, in)
		if reached {
			return other, nil
		}
	}
	if err != nil && ctx.Err() != nil { // An interrupted check says nothing against the proof.
		return stats, ctx.Err()
	}
	return stats, err
}

// followOthers reads a proof as each format but the one that it was taken for. A few
// steps can look like another format. Each reading is sound, so any that reaches the empty clause will do.
func followOthers(ctx context.Context, clauses iter.Seq[[]int32], in *input) (stats Stats, reached bool) {
	for f, format := range formats {
		if format.newChecker == nil || Format(f) == in.format || !in.canRewind() {
			continue
		}
		stats, reached, _ = follow(ctx, clauses, in, Format(f))
		if reached {
			return stats, true
		}
	}
	return Stats{}, false
}

func survey(clauses iter.Seq[[]int32]) (count int, hasEmpty bool, err error) {
	for clause := range clauses {
		if slices.Contains(clause, 0) || slices.Contains(clause, math.MinInt32) {
			return 0, false, fmt.Errorf("the formula's clause %s holds a number that is no literal", quote(clause))
		}
		count++
		hasEmpty = hasEmpty || len(clause) == 0
	}
	return count, hasEmpty, nil
}

// follow reads the proof from its start as the format, and reports whether it
// reached the empty clause.
func follow(ctx context.Context, clauses iter.Seq[[]int32], in *input, format Format) (stats Stats, reached bool, err error) {
	c := formats[format].newChecker(in.scanner())
	stats.Format = format
	for clause := range clauses {
		if err := cmp.Or(ctx.Err(), c.assume(clause)); err != nil {
			return stats, false, err
		}
	}
	for step := int64(1); ctx.Err() == nil; step++ {
		done, err := c.next(ctx, &stats)
		_, malformed := errors.AsType[flaw](err)
		switch {
		case (err == io.EOF || malformed) && c.isRefuted():
			// The proof is complete, so the rest is of no account. Glucose, for
			// one, ends a binary proof with the empty clause as text.
			return stats, false, nil
		case err != nil:
			return stats, false, atStep(step, err)
		case done:
			return stats, true, nil
		}
	}
	return stats, false, ctx.Err()
}

func atStep(step int64, err error) error {
	if err == io.EOF && step == 1 {
		return &Rejection{step, "the proof is empty, and does not derive the empty clause"}
	}
	if err == io.EOF {
		return &Rejection{step, "the proof ends without deriving the empty clause"}
	}
	if cause, ok := errors.AsType[flaw](err); ok {
		return &Rejection{step, string(cause)}
	}
	return fmt.Errorf("step %d of the proof: %w", step, err)
}

// quote shows a clause, or the beginning of a long one.
func quote(clause []int32) string {
	const shown = 12
	if len(clause) > shown {
		return fmt.Sprintf("%v and %d more literals", clause[:shown], len(clause)-shown)
	}
	return fmt.Sprint(clause)
}
