package certify

import (
	"context"
	"errors"
	"fmt"
	"io"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/certify/proof"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat/cnffile"
)

// Check checks a DRAT or LRAT proof. Its error is the context's, or a
// run.Error: Wrong for a bad proof, CannotRun for a format that is not read,
// and Setup for a limit or a failure to read.
func Check(ctx context.Context, f *cnf.Formula, steps io.Reader) (proof.Stats, error) {
	stats, err := proof.Check(ctx, func(yield func([]int32) bool) {
		var lits []int32
		for clause := range f.Clauses() {
			lits = lits[:0]
			for _, l := range clause {
				lits = append(lits, int32(l))
			}
			if !yield(lits) {
				return
			}
		}
	}, steps)
	_, rejected := errors.AsType[*proof.Rejection](err)
	unread, _ := errors.AsType[*proof.UnreadError](err)
	switch {
	case err == nil || err == ctx.Err():
		return stats, err
	case rejected:
		return stats, run.Errorf(run.Wrong, "the %s proof is rejected: %v", stats.Format, err)
	case unread != nil:
		stats.Format = unread.Format
		return stats, run.Errorf(run.Unsupported, "%v", unread)
	}
	return stats, run.Errorf(run.Setup, "the proof could not be checked: %v", err)
}

// Files is Check for a formula and a proof that came from files, and returns
// the verdict as text.
func Files(ctx context.Context, f *cnf.Formula, file cnffile.File, proofName string, steps io.Reader) (string, error) {
	if len(file.Warnings) > 0 {
		return "", fmt.Errorf("%s: mend that first: a stray 0 or a cut-off clause can make any formula unsatisfiable", file.Name)
	}
	stats, err := Check(ctx, f, steps)
	if err != nil {
		return "", fmt.Errorf("%s: %w", proofName, err)
	}
	return verified(stats), nil
}
