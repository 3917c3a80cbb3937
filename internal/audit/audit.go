// Package audit tells whether a formula is a right encoding of a problem.
//
// Start at [Decide], which gives the verdict. Package locate has found the
// board, package prove does the proof, and numberings.go keeps a fault from being
// blamed on a guess. [Job.Run] adds the figures by listing, and write.go makes the report.
package audit

import (
	"context"
	"errors"
	"fmt"
	"time"

	"queens.test/queens.git/internal/run"
)

// A Job is a formula to audit.
type Job struct {
	Subject
	Cap int64 // the most assignments, and the most solutions, to list
}

// A Report is what an audit found.
type Report struct {
	Decision
	Cap     int64
	Figures Figures
	// Causes sorts the extra assignments by the first rule that each breaks, the commonest first.
	Causes []Cause

	capped bool // a listing stopped at the cap
}

// Figures count boards.
type Figures struct {
	Boards  Tally // solutions that the formula allows
	Missing Tally // solutions that it forbids, or up to symmetry whole classes
	Extra   Tally // assignments to the squares that it allows, and that are no solution
}

// A Tally is a count, or a lower bound. The zero Tally says nothing.
type Tally struct {
	Count int64
	Exact bool
}

// Run audits the formula until the deadline of ctx. Its progress is the share of that time which has passed.
func (j Job) Run(ctx context.Context) (Report, error) {
	defer showTime(ctx)()
	d, err := Decide(ctx, j.Subject)
	r := Report{Decision: d, Cap: j.Cap}
	if err != nil {
		return r, err
	}
	j.Board = d.Board
	if d.Verdict() == Proved || d.Verdict() == Faulty && !j.Brief {
		err = j.list(run.WithoutProgress(ctx), &r)
	}
	r.Figures.Missing.agree(r.Missing, r.noneMissing.Proved)
	r.Figures.Extra.agree(r.Extra, r.noExtra.Proved)
	if err != nil && r.Verdict() == Faulty && !errors.Is(err, context.Canceled) {
		r.Hints = append(r.Hints, fmt.Sprintf("The listing failed, so the figures are incomplete: %v.", err))
		return r, nil
	}
	return r, err
}

// agree makes a tally of faults say what the proof knows.
func (t *Tally) agree(example *Example, none bool) {
	if example != nil && t.Count == 0 {
		*t = Tally{Count: 1}
	} else if none {
		*t = Tally{Exact: true}
	}
}

// showTime reports the share of the time limit that has passed as progress, until it is stopped.
func showTime(ctx context.Context) (stop func()) {
	ctx, stop = context.WithCancel(ctx)
	deadline, limited := ctx.Deadline()
	go func(start time.Time) {
		for tick := time.Tick(100 * time.Millisecond); limited; {
			select {
			case now := <-tick:
				run.Progress(ctx, int64(now.Sub(start)), int64(deadline.Sub(start)))
			case <-ctx.Done():
				return
			}
		}
	}(time.Now())
	return stop
}
