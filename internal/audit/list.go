package audit

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"sync"
	"time"

	"queens.test/queens.git/backends/gini"
	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/internal/audit/prove"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat"
	"queens.test/queens.git/internal/sat/budget"
	"queens.test/queens.git/internal/sat/enumerate"
)

const (
	// Listing may take all the time if there are so few queens to place.
	fewQueens = 13
	// An empty board of this size has more solutions, and more classes, than any cap.
	countlessSize = 17

	patience = 5 * time.Second
	glance   = 100 * time.Millisecond // for a large board with few constraints, which has countless solutions or none

	// maxListingMemory bounds the estimate for a formula that gini lists.
	maxListingMemory = 3 << 29
)

// listingTime returns how long the figures of a problem are worth.
func listingTime(p board.Problem) time.Duration {
	n, c := p.Size(), p.Constraints()
	switch toPlace := n - len(c.Queens); {
	case toPlace <= fewQueens:
		return math.MaxInt64
	case p.Classic() && n >= countlessSize:
		return 0
	case toPlace >= 2*fewQueens && 4*len(c.Queens) <= n && 8*(len(c.Blocked)+n*len(c.Excluded)) <= n*n:
		return glance
	}
	return patience
}

// list fills in the figures that can be had quickly.
func (j Job) list(ctx context.Context, r *Report) error {
	limit := listingTime(j.Board.Problem)
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	if err := j.listSolutions(ctx, r); err != nil {
		r.Figures.Boards = Tally{} // how far it came says more of the machine than of the formula
		if errors.Is(err, errors.ErrUnsupported) {
			return nil
		}
		return unlessLate(err)
	}
	if r.noExtra.Proved || !r.Figures.Boards.Exact && limit <= patience || !j.fitsInMemory() {
		return nil
	}
	return unlessLate(j.listExtra(ctx, r))
}

// listSolutions counts the solutions that the formula allows, and those that it forbids.
func (j Job) listSolutions(ctx context.Context, r *Report) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	proof, f := j.proof(), &r.Figures
	probe := sync.OnceValue(func() prove.Probe { return prove.NewProbe(j.Formula, j.Board.Layout) })
	for s, err := range (run.Task{Problem: proof.Problem, Goal: run.All}).Boards(ctx, proof.Reference) {
		if r.capped = f.Boards.Count+f.Missing.Count == j.Cap; r.capped || err != nil {
			return err
		}
		allowed := r.noneMissing.Proved
		if !allowed {
			if allowed, err = probe().Allows(ctx, s.Queens()); err != nil {
				return err
			}
		}
		if allowed {
			f.Boards.Count++
			continue
		}
		if f.Missing.Count++; r.Missing == nil {
			loss, err := probe().Loss(ctx, s)
			if err != nil {
				return err
			}
			r.Missing = j.missingExample(loss)
		}
	}
	f.Boards.Exact, f.Missing.Exact = true, true
	if r.Missing == nil && !r.noneMissing.Proved {
		r.noneMissing = prove.Answer{Proved: true, Methods: []prove.Method{prove.Listing}}
	}
	return nil
}

func (j Job) fitsInMemory() bool {
	size := encode.Size{Variables: int64(j.Formula.Variables()), Clauses: int64(j.Formula.Len())}
	for clause := range j.Formula.Clauses() {
		size.Literals += int64(len(clause))
	}
	return budget.Memory(size) <= maxListingMemory
}

// listExtra has gini count the assignments that the formula allows and that are no solution.
func (j Job) listExtra(ctx context.Context, r *Report) error {
	formula, layout, err := j.proof().Direct() // so that a board is listed once, however many ways there are to spell it
	if err != nil {
		return err
	}
	// The solver is not on trial here, so parts may be as small as they need to be.
	listing := enumerate.Job{Formula: formula, Layout: layout, NewSolver: func() sat.Solver { return gini.New() }}
	causes := make(map[string]int64)
	defer func() { r.Causes = rank(causes) }()
	extra, boards := &r.Figures.Extra, int64(0)
	for queens, err := range listing.Queens(ctx) {
		if err != nil {
			return err
		}
		if boards+extra.Count == j.Cap {
			r.capped = true
			return nil
		}
		slices.SortFunc(queens, func(a, b board.Square) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) })
		_, invalid := sat.CheckedBoard(j.Board.Problem, queens)
		if invalid == nil {
			boards++
			continue
		}
		causes[unguarded(invalid)]++
		if extra.Count++; r.Extra == nil {
			r.Extra = extraExample(invalid)
		}
	}
	// The end of a listing is gini's word alone, so it must agree with the native core.
	extra.Exact = r.Figures.Boards.Exact && boards == r.Figures.Boards.Count
	return nil
}
