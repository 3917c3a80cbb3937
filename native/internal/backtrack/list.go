package backtrack

import (
	"cmp"
	"context"
	"iter"
	"sync"

	"queens.test/queens.git/board"
	"queens.test/queens.git/native/internal/backtrack/frame"
	"queens.test/queens.git/native/internal/backtrack/grid"
)

// List calls yield with each solution of p, canonical or not, in lexicographic
// order, until yield returns false. The slices belong to yield, which runs on
// the caller's goroutine. No other goroutine outlives the call.
//
// Going row by row gives the order for free, but is slow, and on a hard board
// hopeless. The quick searches give any order. So where they find few solutions
// those are sorted, and only where there are many is the top row filled.
func List(ctx context.Context, p board.Problem, opts Options, yield func(board.Solution) bool) error {
	if err := cmp.Or(opts.Check(), CheckSize(p), ctx.Err()); err != nil {
		return err
	}
	f, err := frame.New(p)
	if f == nil || f.Unmatchable() {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	team := newTeam(opts)
	l := &lister{grid: grid.New(f), own: team[0], idle: make(chan *searcher, len(team)-1)}
	defer l.helpers.Wait()
	defer cancel()
	l.release(team[1:]...)

	batches := iter.Seq[[]board.Solution](func(deliver func([]board.Solution) bool) {
		l.deliver = deliver
		l.list(ctx, l.collect(ctx))
	})
	if len(team) > 1 {
		batches = l.inBackground(ctx, batches)
	}
	for batch := range batches {
		for _, s := range batch {
			if err := ctx.Err(); err != nil || !yield(s) {
				return err
			}
		}
	}
	return ctx.Err()
}

// inBackground lets the search run a few batches ahead. A caller that checks
// and prints each board needs as much time for that as the search does.
func (l *lister) inBackground(ctx context.Context, batches iter.Seq[[]board.Solution]) iter.Seq[[]board.Solution] {
	const batchesAhead = 8
	ready := make(chan []board.Solution, batchesAhead)
	l.helpers.Go(func() {
		defer close(ready)
		for batch := range batches {
			select {
			case ready <- batch:
			case <-ctx.Done():
				return
			}
		}
	})
	return func(deliver func([]board.Solution) bool) {
		for batch := range ready {
			if !deliver(batch) {
				return
			}
		}
	}
}

type lister struct {
	grid    *grid.Grid
	own     *searcher      // that of the lister itself, so that it never waits for work that may be needless
	idle    chan *searcher // one for each other thread that is not collecting
	helpers sync.WaitGroup
	deliver func([]board.Solution) bool // reports whether more are wanted
	yielded int64
}

// few returns the most solutions to collect at once. It starts low, for a
// caller who wants only the first, and is bounded for the sake of memory.
func (l *lister) few() int {
	const least, most, mostQueens = 16, 2048, 1 << 20
	return int(min(least+l.yielded, most, 1+mostQueens/int64(l.grid.Size())))
}

// list yields the solutions below the present position, given what has been
// collected of them, and reports whether to go on.
func (l *lister) list(ctx context.Context, c collection) bool {
	if !c.complete {
		return ctx.Err() == nil && l.fillTopRow(ctx)
	}
	l.yielded += int64(len(c.solutions))
	return len(c.solutions) == 0 || l.deliver(c.solutions)
}

// fillTopRow lists the solutions with each square of the top empty row in
// turn, while helpers collect below the squares that follow.
func (l *lister) fillTopRow(ctx context.Context) bool {
	squares := l.grid.AppendRow(nil, l.grid.AppendEmptyRows(nil)[0])
	ahead := make([]*errand, len(squares))
	window := 4 * cap(l.idle)
	if isHard(l.grid) {
		window = 0 // all threads are busy with one square
	}
	crowded := false
	for i, s := range squares {
		for j := i + 1; !crowded && j < min(len(squares), i+1+window); j++ {
			if ahead[j] == nil {
				ahead[j] = l.collectAhead(ctx, squares[j])
			}
		}
		l.grid.Place(s)
		var c collection
		if e := ahead[i]; e != nil && !e.claim() {
			c = <-e.result
		} else if !crowded {
			c = l.collect(ctx)
		}
		before := l.yielded
		if !l.list(ctx, c) {
			return false
		}
		l.grid.Undo()
		crowded = l.yielded-before > int64(l.few()) // If this square had too many solutions to collect, the next most likely has too.
	}
	return true
}

// An errand is a collection that a helper makes, unless the lister gets to it first.
type errand struct {
	once    sync.Once
	claimed chan struct{} // closed by the first claim
	result  chan collection
}

// claim reports whether nobody has claimed e before.
func (e *errand) claim() (first bool) {
	e.once.Do(func() {
		first = true
		close(e.claimed)
	})
	return first
}

// collectAhead collects below a further queen, as soon as a thread is free.
func (l *lister) collectAhead(ctx context.Context, queen board.Square) *errand {
	g, few := l.grid.Clone(), l.few()
	e := &errand{claimed: make(chan struct{}), result: make(chan collection, 1)}
	l.helpers.Go(func() {
		select {
		case <-e.claimed:
		case s := <-l.idle:
			defer l.release(s)
			if e.claim() {
				g.Place(queen)
				e.result <- collect(ctx, g, []*searcher{s}, few)
			}
		}
	})
	return e
}

// collect collects below the present position, with the threads that are free.
func (l *lister) collect(ctx context.Context) collection {
	team := []*searcher{l.own}
	for {
		select {
		case s := <-l.idle:
			team = append(team, s)
		default:
			defer l.release(team[1:]...)
			return collect(ctx, l.grid, team, l.few())
		}
	}
}

func (l *lister) release(team ...*searcher) {
	for _, s := range team {
		l.idle <- s
	}
}
