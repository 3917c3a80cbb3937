package audit

import (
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
	"queens.test/queens.git/internal/geometry"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat"
	"queens.test/queens.git/internal/sat/budget"
	"queens.test/queens.git/internal/sat/enumerate"
)

const (
	// With so few queens to place, listing may take all the time that is left.
	fewQueens = 13
	// An empty board of this size has more solutions, and more classes, than any cap.
	countlessSize = 17

	// These bound the other listings, whose figures do not change the verdict.
	patience = 5 * time.Second
	glance   = 100 * time.Millisecond

	// maxListingMemory bounds the estimate for a formula that gini lists.
	maxListingMemory = 3 << 29
)

// listingTime returns how long it is worth waiting for the figures of a problem.
func listingTime(p board.Problem) time.Duration {
	n, c := p.Size(), p.Constraints()
	toPlace, forbidden := n-len(c.Queens), len(c.Blocked)+n*len(c.Excluded)
	switch {
	case toPlace <= fewQueens:
		return math.MaxInt64
	case p.Classic() && n >= countlessSize:
		return 0
	case toPlace >= 2*fewQueens && 4*len(c.Queens) <= n && 8*forbidden <= n*n:
		return glance // A large board with few constraints has countless solutions, or plainly none.
	}
	return patience
}

// list fills in the figures that can be had quickly.
func (j Job) list(ctx context.Context, r *Report) error {
	limit := listingTime(j.Board.Problem)
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	if err := j.listSolutions(ctx, r); err != nil {
		r.Figures.Boards = Tally{} // How far it came says more of the machine than of the formula.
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
	allowsAll, listed := r.noneMissing.Proved && !r.onlyClasses, int64(0)
	for s, err := range (run.Task{Problem: proof.Problem, Goal: run.All}).Boards(ctx, proof.Reference) {
		r.capped = listed == j.Cap
		if r.capped || err != nil {
			return err
		}
		listed++
		allowed := allowsAll
		if !allowed {
			if allowed, err = probe().Allows(ctx, s.Queens()); err != nil {
				return err
			}
		}
		if allowed {
			f.Boards.Count++
		} else if err := j.countMissing(ctx, r, probe(), s); err != nil {
			return err
		}
	}
	f.Boards.Exact, f.Missing.Exact = true, true
	if r.Missing == nil && !r.noneMissing.Proved {
		r.noneMissing = prove.Answer{Proved: true, Methods: []prove.Method{prove.Listing}}
	}
	return nil
}

// countMissing counts a solution that the formula forbids. Up to symmetry, only
// the smallest board of a class counts, and only if the whole class is forbidden.
func (j Job) countMissing(ctx context.Context, r *Report, probe prove.Probe, s board.Solution) error {
	if p := j.Board.Problem; j.UpToSymmetry {
		if r.noneMissing.Proved || !slices.Equal(s, p.Canonical(s)) {
			return nil
		}
		allowed, err := probe.AllowsImage(ctx, p, s)
		if allowed || err != nil {
			return err
		}
	}
	r.Figures.Missing.Count++
	if r.Missing != nil {
		return nil
	}
	loss, err := probe.Loss(ctx, s)
	if err == nil {
		r.Missing = j.missingExample(loss)
	}
	return err
}

func (s Subject) fitsInMemory() bool {
	size := encode.Size{Variables: int64(s.Formula.Variables()), Clauses: int64(s.Formula.Len())}
	for clause := range s.Formula.Clauses() {
		size.Literals += int64(len(clause))
	}
	return budget.Memory(size) <= maxListingMemory
}

// listing returns the job in which gini lists the formula's boards.
func (s Subject) listing() (enumerate.Job, error) {
	formula, layout, err := s.proof().Direct() // Then a board is listed once, however many codes it has.
	return enumerate.Job{Formula: formula, Layout: layout, NewSolver: func() sat.Solver { return gini.New() }}, err
}

// listExtra counts the assignments that the formula allows and that are no solution.
func (j Job) listExtra(ctx context.Context, r *Report) error {
	listing, err := j.listing()
	if err != nil {
		return err
	}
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
		slices.SortFunc(queens, geometry.RowByRow)
		_, invalid := sat.CheckedBoard(j.Board.Problem, queens)
		if invalid == nil {
			boards++
			continue
		}
		causes[lacking(j.Board.Problem.Size(), invalid)]++
		extra.Count++
		if r.Extra == nil {
			r.Extra = j.extraExample(invalid)
		}
	}
	// The end of a listing is gini's word alone, so it must agree with the native core.
	extra.Exact = r.Figures.Boards.Exact && boards == r.Figures.Boards.Count
	return nil
}
