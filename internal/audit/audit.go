// Package audit tells whether a formula is a right encoding of a problem. The
// verdict comes from a proof. Where listing is quick, it adds the figures.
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
	Hints  []string // signs of a slip in the numbering, and why a listing failed

	capped bool // a listing stopped at the cap
}

// Figures count boards.
type Figures struct {
	Boards  Tally // solutions that the formula allows
	Missing Tally // solutions that it forbids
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
	if d.Verdict() != Open {
		err = j.list(quiet(ctx), &r)
	}
	r.Figures.Missing.agree(r.Missing, r.noneMissing.Proved)
	r.Figures.Extra.agree(r.Extra, r.noExtra.Proved)
	if r.Verdict() != Faulty || errors.Is(err, context.Canceled) {
		return r, err
	}
	if r.Hints = j.hints(); err != nil {
		r.Hints = append(r.Hints, fmt.Sprintf("The listing failed, so the figures are incomplete: %v.", err))
	}
	return r, nil
}

// agree makes a tally of faults say what the proof knows.
func (t *Tally) agree(example *Example, none bool) {
	if example != nil && t.Count == 0 {
		*t = Tally{Count: 1}
	} else if none {
		*t = Tally{Exact: true}
	}
}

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

func (j Subject) hints() []string {
	used := make([]bool, j.Formula.Variables()+1)
	hasEmpty := false
	for clause := range j.Formula.Clauses() {
		hasEmpty = hasEmpty || len(clause) == 0
		for _, l := range clause {
			used[l.Var()] = true
		}
	}
	if hasEmpty {
		return []string{"A clause is empty. 0 ends a clause, so variables count from 1."}
	}
	for s, term := range j.Board.Layout.Terms() {
		for _, l := range term {
			if int(l.Var()) >= len(used) || !used[l.Var()] {
				return []string{fmt.Sprintf("Variable %d is in no clause. It stands for the square %v.", l.Var(), s)}
			}
		}
	}
	return nil
}
