package backtrack

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/native/internal/backtrack/grid"
	"queens.test/queens.git/native/internal/backtrack/sparse"
)

// Count returns the number of solutions of p. It stores no pieces, so it is free
// to cut a hard board in the way that is quickest.
func Count(ctx context.Context, p board.Problem, opts Options) (*big.Int, error) {
	plan, err := newPlan(p, quickly)
	if err != nil {
		return nil, err
	}
	pieces, sum := make([]int, plan.pieces), new(big.Int)
	for i := range pieces {
		pieces[i] = i
	}
	err = plan.Count(ctx, pieces, opts, func(_ int, value *big.Int) error {
		sum.Add(sum, value)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return Total(p, sum)
}

// Count works out the value of each of the given pieces, and calls done as
// each finishes, one call at a time. An error from done ends the count, and is
// returned. [Total] turns the values of all pieces into the answer.
func (p *Plan) Count(ctx context.Context, pieces []int, opts Options, done func(piece int, value *big.Int) error) error {
	if err := cmp.Or(opts.Check(), ctx.Err()); err != nil {
		return err
	}
	l, err := p.newLedger(pieces, done)
	if err != nil {
		return err
	}
	run.Progress(ctx, 0, int64(len(l.queue)))
	// Threads share tasks rather than pieces, so that one piece can use them all.
	var next atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for range min(opts.threads(), len(l.queue)) {
		group.Go(func() error {
			w := worker{plan: p, searcher: searcher{kernelName: opts.Kernel}}
			for i := next.Add(1) - 1; i < int64(len(l.queue)); i = next.Add(1) - 1 {
				value, err := w.value(ctx, l.queue[i])
				if err == nil {
					err = l.enter(ctx, l.queue[i]%p.pieces, value)
				}
				if err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

// A ledger adds up the tasks of each piece.
type ledger struct {
	queue []int // the tasks to run, piece by piece
	done  func(piece int, value *big.Int) error

	mu       sync.Mutex
	accounts []account // by piece
	entered  int64
	failure  error // from done, which is not called again
}

type account struct {
	value   big.Int
	missing int // tasks
}

func (p *Plan) newLedger(pieces []int, done func(piece int, value *big.Int) error) (*ledger, error) {
	l := &ledger{done: done, accounts: make([]account, p.pieces)}
	for _, piece := range pieces {
		if piece < 0 || piece >= p.pieces {
			return nil, fmt.Errorf("piece %d is not between 0 and %d", piece, p.pieces-1)
		}
		if l.accounts[piece].missing > 0 {
			return nil, fmt.Errorf("piece %d is asked for twice", piece)
		}
		for i := piece; i < len(p.tasks); i += p.pieces {
			l.queue = append(l.queue, i)
			l.accounts[piece].missing++
		}
	}
	return l, nil
}

// enter adds the value of a task to its piece.
func (l *ledger) enter(ctx context.Context, piece int, value *big.Int) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.entered++
	run.Progress(ctx, l.entered, int64(len(l.queue)))
	a := &l.accounts[piece]
	a.value.Add(&a.value, value)
	a.missing--
	if a.missing == 0 && l.failure == nil {
		l.failure = l.done(piece, &a.value)
	}
	return l.failure
}

// A worker is one thread's means to run tasks.
type worker struct {
	searcher
	plan   *Plan
	grid   *grid.Grid
	walker *sparse.Walker // for a hard board
}

func (w *worker) value(ctx context.Context, index int) (*big.Int, error) {
	t := w.plan.tasks[index]
	if w.plan.root == nil {
		return new(big.Int), nil
	}
	if w.grid == nil {
		w.grid = w.plan.root.Clone()
		if w.plan.hard != nil {
			w.walker = w.plan.hard.NewWalker()
		}
	}
	if t.weight == burnsideTask {
		return burnsideTerms(ctx, w.plan.problem, w.grid)
	}
	sum, err := w.solutions(ctx, t.queens)
	return sum.Mul(sum, big.NewInt(int64(t.weight))), err
}

// solutions counts the solutions that hold the queens.
func (w *worker) solutions(ctx context.Context, queens []board.Square) (*big.Int, error) {
	if w.walker != nil {
		start, alive := w.walker.Place(queens)
		if !alive {
			return new(big.Int), ctx.Err()
		}
		return w.countSparse(ctx, w.walker, start)
	}
	defer w.grid.Rewind(w.grid.Left())
	for _, s := range queens {
		w.grid.Place(s)
	}
	return w.countGrid(ctx, w.grid)
}
