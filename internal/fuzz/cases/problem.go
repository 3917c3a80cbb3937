package cases

import (
	"context"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/problems/boardfile"
	"queens.test/queens.git/internal/problems/generate"
)

// The largest boards of each kind that solvers and the native search decide at once.
const (
	maxDiagonalSize = 13
	maxBlockedSize  = 20
	maxEmptySize    = 30
	maxOpenRows     = 12
)

// problem draws a problem of any kind, now and then one without a solution.
func (d Draw) problem(ctx context.Context, n int) (board.Problem, error) {
	satisfiable := !d.oneIn(5)
	empty, err := board.New(n, board.Constraints{})
	if err != nil || n < 4 || satisfiable && n <= maxEmptySize && d.oneIn(6) {
		return empty, err
	}
	p := empty
	for range 10 {
		c, err := d.constraints(ctx, empty)
		if err != nil {
			return p, err
		}
		p, err = board.New(n, c)
		if err != nil {
			return p, err
		}
		found, err := d.Reference.Solutions(ctx, p, 1)
		if err != nil || (len(found) > 0) == satisfiable {
			return p, err
		}
	}
	if satisfiable {
		return p, nil
	}
	return d.blockSolutions(ctx, p, 0)
}

func (d Draw) constraints(ctx context.Context, empty board.Problem) (board.Constraints, error) {
	n := empty.Size()
	var kind boardfile.Kind
	switch choice := d.IntN(3); {
	case choice == 0 && n <= maxDiagonalSize:
		kind = boardfile.Diagonals
	case choice == 1 && n <= maxBlockedSize:
		kind = boardfile.Blocked
	case n <= maxBlockedSize:
		kind = boardfile.Completion
	default: // random queens would leave too many rows open, or no solution
		found, err := d.Reference.Solutions(ctx, empty, 1)
		if len(found) == 0 {
			return board.Constraints{}, err
		}
		queens := pick(d, board.Symmetries()).Solution(found[0]).Queens()
		d.Shuffle(n, func(i, j int) { queens[i], queens[j] = queens[j], queens[i] })
		return board.Constraints{Queens: queens[maxOpenRows:]}, nil
	}
	return generate.New(kind, n, max(1, generate.Threshold(kind, n)-d.IntN(2)), d.Uint64())
}

// blockSolutions blocks a square of each solution but for those to keep, which
// are none or one. That leaves p only just unsatisfiable, or only just satisfiable.
func (d Draw) blockSolutions(ctx context.Context, p board.Problem, keep int) (board.Problem, error) {
	for {
		found, err := d.Reference.Solutions(ctx, p, int64(keep+1))
		if len(found) <= keep {
			return p, err
		}
		c, queens := p.Constraints(), found[keep].Queens()
		free := slices.IndexFunc(queens, func(q board.Square) bool {
			return !slices.Contains(c.Queens, q) && (keep == 0 || found[0][q.Row] != q.Col)
		})
		c.Blocked = append(c.Blocked, queens[max(0, free)])
		p, err = board.New(p.Size(), c)
		if err != nil {
			return p, err
		}
	}
}
