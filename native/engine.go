// Package native solves N-Queens problems by backtracking. It shares nothing
// with the SAT route but the statement of the problem, so that each can check
// the other.
//
// [Engine] lists, counts and finds solutions fast. [Naive] is the textbook
// search that checks it, and [Boards] is the one-call form.
//
// A problem that is out of reach is refused with an error that wraps
// [errors.ErrUnsupported]: an exhaustive search of an empty board above size
// 32, and any search with more than 4,096 queens to place. Where the rows cannot
// each have a column, as with a wholly blocked line, the answer takes no search.
package native

import (
	"context"
	"fmt"
	"iter"
	"math/big"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/native/internal/backtrack"
)

// An Engine is the fast search. The zero Engine is ready to use, and an Engine
// is safe for concurrent use. Its results never depend on its fields.
//
// Where a problem is [board.Problem.Unique], each method admits only the
// canonical boards. Each returns the context's error soon after it is cancelled.
type Engine struct {
	// Threads is the number of threads that search. Zero means all cores.
	Threads int
	// Kernel forces a kernel. Empty means the fastest. One that is not among
	// [Kernels] gives an error that wraps [errors.ErrUnsupported].
	Kernel Kernel
}

func (e Engine) options() backtrack.Options {
	return backtrack.Options{Threads: e.Threads, Kernel: string(e.Kernel)}
}

// Solutions yields the solutions of p in lexicographic order, in memory that
// does not grow with their number. Each slice belongs to the caller. An error
// is the last item, and a sequence that ends without one is complete.
func (e Engine) Solutions(ctx context.Context, p board.Problem) iter.Seq2[board.Solution, error] {
	return func(yield func(board.Solution, error) bool) {
		err := backtrack.List(ctx, p, e.options(), func(s board.Solution) bool {
			if p.Unique() && !slices.Equal(s, p.Canonical(s)) {
				return true
			}
			return yield(s, nil)
		})
		if err != nil {
			yield(nil, err)
		}
	}
}

// Count returns the number of solutions of p.
func (e Engine) Count(ctx context.Context, p board.Problem) (*big.Int, error) {
	return backtrack.Count(ctx, p, e.options())
}

// First returns a solution of p, or nil if there is none. It is always the
// same one, but need not be the first in order. An empty board takes no search,
// and may have any size.
func (e Engine) First(ctx context.Context, p board.Problem) (board.Solution, error) {
	if err := e.options().Check(); err != nil {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	s, err := e.anySolution(ctx, p)
	if s == nil {
		return nil, err
	}
	if err := p.WithUnique(false).Check(s); err != nil {
		return nil, fmt.Errorf("the native search made an invalid board: %w", err)
	}
	if p.Unique() {
		s = p.Canonical(s)
	}
	return s, nil
}

func (e Engine) anySolution(ctx context.Context, p board.Problem) (board.Solution, error) {
	if p.Classic() {
		return construct(p.Size()), nil
	}
	return backtrack.Find(ctx, p, e.options())
}
