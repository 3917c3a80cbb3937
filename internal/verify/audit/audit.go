// Package audit tells whether somebody else's formula is a right encoding of a
// problem: gini lists what the formula allows, and the native core what it should.
package audit

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"queens.test/queens.git/backends/gini"
	"queens.test/queens.git/board"
	"queens.test/queens.git/compare"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat"
	"queens.test/queens.git/internal/sat/budget"
	"queens.test/queens.git/internal/sat/enumerate"
	"queens.test/queens.git/internal/sat/witness"
)

// maxMemory bounds the estimate for a formula, which an audit holds more than once.
const maxMemory = 3 << 29

// A Job is a formula to audit.
type Job struct {
	Formula   *cnf.Formula
	Layout    encode.Layout
	Problem   board.Problem
	Reference compare.Engine // lists what the formula should allow
	Cap       int64          // the most assignments, and the most solutions, to list
}

// A Report is what an audit found.
type Report struct {
	Problem board.Problem
	Cap     int64
	Boards  Tally // solutions that the formula allows
	Missing Tally // solutions that it forbids
	Extra   Tally // assignments to the squares that it allows, and that are no solution
	// Causes sorts the extra assignments by the first rule that each breaks, the commonest first.
	Causes []Cause
	Hints  []string // signs that the squares are numbered in another way

	variables int // that the clauses use
}

// A Tally is a count, with the first case as an example.
type Tally struct {
	Count   int64
	AtLeast bool // the listing stopped at the cap
	Example *Example
}

// An Example is a board that shows a fault.
type Example struct {
	Queens []board.Square `json:"queens"`
	Marks  []board.Square `json:"marks,omitempty"`
	Cause  string         `json:"cause"`
}

// Faulty reports whether the formula is shown to be wrong.
func (r Report) Faulty() bool { return r.Missing.Count+r.Extra.Count > 0 }

// Complete reports whether nothing was left unlisted.
func (r Report) Complete() bool { return !r.Missing.AtLeast && !r.Extra.AtLeast }

// Run audits the formula.
func (j Job) Run(ctx context.Context) (Report, error) {
	r := Report{Problem: j.Problem, Cap: j.Cap, variables: j.Formula.Variables()}
	if err := j.prepare(); err != nil {
		return r, err
	}
	allowed, err := j.listFormula(ctx, &r)
	if err != nil {
		return r, err
	}
	err = j.listSolutions(ctx, &r, allowed)
	r.Hints = j.hints(r)
	return r, err
}

// prepare declares the squares that the formula never mentions, unless it is too large.
func (j Job) prepare() error {
	size := encode.Size{Variables: int64(j.Formula.Variables()), Clauses: int64(j.Formula.Len())}
	for _, lit := range j.Layout.Squares() {
		size.Variables = max(size.Variables, int64(lit.Var()))
	}
	for clause := range j.Formula.Clauses() {
		size.Literals += int64(len(clause))
	}
	if need := budget.Memory(size); need > maxMemory {
		return fmt.Errorf("the formula is too large to audit: it needs about %d MiB, and the limit is %d; audit the same encoder's output for a small board", need>>20+1, maxMemory>>20)
	}
	for int64(j.Formula.Variables()) < size.Variables {
		j.Formula.NewVar()
	}
	return nil
}

// listFormula returns the solutions among the assignments that the formula allows.
func (j Job) listFormula(ctx context.Context, r *Report) (map[string]bool, error) {
	var formula cnf.Formula // the listing adds to it
	j.Formula.CopyTo(&formula)
	// The solver is not on trial here, so parts may be as small as they need to be.
	listing := enumerate.Job{Formula: &formula, Layout: j.Layout, NewSolver: func() sat.Solver { return gini.New() }}
	allowed := make(map[string]bool)
	causes := make(map[string]int64)
	for queens, err := range listing.Queens(ctx) {
		if err != nil {
			return nil, err
		}
		if r.Boards.Count+r.Extra.Count == j.Cap {
			r.Extra.AtLeast = true
			break
		}
		slices.SortFunc(queens, func(a, b board.Square) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) })
		s, invalid := witness.Board(j.Problem, queens)
		if invalid == nil {
			allowed[s.String()] = true
			r.Boards.Count++
			continue
		}
		cause := unguarded(invalid)
		causes[cause]++
		if r.Extra.Count++; r.Extra.Count == 1 {
			r.Extra.Example = &Example{queens, invalid.Marks, fmt.Sprintf("%v: %s", invalid, cause)}
		}
	}
	r.Causes = rank(causes)
	return allowed, nil
}

// listSolutions counts the solutions that the formula forbids. If its listing
// was cut short, the solver is asked about each that was not seen.
func (j Job) listSolutions(ctx context.Context, r *Report, allowed map[string]bool) error {
	if r.Extra.AtLeast && j.Problem.Size() > 20 { // solutions are too many and too slow to list
		r.Boards.AtLeast, r.Missing.AtLeast = true, true
		return nil
	}
	probe := newProbe(j.Formula, j.Layout)
	var listed int64
	for s, err := range (run.Task{Problem: j.Problem, Goal: run.All}).Boards(ctx, j.Reference) {
		if err != nil {
			return err
		}
		if listed++; listed > j.Cap {
			r.Boards.AtLeast, r.Missing.AtLeast = r.Extra.AtLeast, true
			break
		}
		key := s.String()
		if allowed[key] {
			delete(allowed, key)
			continue
		}
		if r.Extra.AtLeast {
			if ok, err := probe.allows(ctx, s); err != nil {
				return err
			} else if ok {
				r.Boards.Count++
				continue
			}
		}
		if r.Missing.Count++; r.Missing.Count == 1 {
			r.Missing.Example = probe.explain(s)
		}
	}
	if !r.Missing.AtLeast && len(allowed) > 0 {
		return run.Errorf(run.Wrong, "the formula allows %d valid boards that the native core did not list: the native core is at fault", len(allowed))
	}
	return nil
}
