package backtrack

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"queens.test/queens.git/internal/backtrack/grid"
	"queens.test/queens.git/internal/backtrack/kernel"
	"queens.test/queens.git/internal/run"
)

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
	for range min(cmp.Or(opts.Threads, runtime.GOMAXPROCS(0)), len(l.queue), maxThreads) {
		group.Go(func() error {
			w := worker{plan: p, kernel: lazyKernel{name: opts.Kernel}}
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

// maxThreads bounds the memory that an absurd number of threads would take.
const maxThreads = 1024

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
	if a.missing--; a.missing == 0 && l.failure == nil {
		l.failure = l.done(piece, &a.value)
	}
	return l.failure
}

// A worker is one thread's means to run tasks.
type worker struct {
	plan   *Plan
	kernel lazyKernel
	grid   *grid.Grid
	block  kernel.Block
}

func (w *worker) value(ctx context.Context, index int) (*big.Int, error) {
	t := w.plan.tasks[index]
	if w.plan.root == nil {
		return new(big.Int), nil
	}
	if w.grid == nil {
		w.grid = w.plan.root.Clone()
	}
	if t.weight == burnsideTask {
		return burnsideTerms(ctx, w.plan.problem, w.grid)
	}
	defer w.grid.Rewind(w.grid.Left())
	for _, s := range t.queens {
		w.grid.Place(s)
	}
	sum, err := w.solutions(ctx)
	return sum.Mul(sum, big.NewInt(int64(t.weight))), err
}

// solutions counts the solutions below the worker's position.
func (w *worker) solutions(ctx context.Context) (sum *big.Int, err error) {
	sum, term := new(big.Int), new(big.Int)
	w.grid.Walk(func() grid.Step {
		found := uint64(1)
		switch err = ctx.Err(); {
		case err != nil:
			return grid.Stop
		case suitsKernel(w.grid, kernel.MaxSize):
			w.block = newBlock(w.grid)
			if found, err = w.kernel.get().Count(ctx, &w.block); err != nil {
				return grid.Stop
			}
		case w.grid.Left() > 0:
			return grid.Descend
		}
		sum.Add(sum, term.SetUint64(found))
		return grid.Skip
	})
	return sum, err
}
