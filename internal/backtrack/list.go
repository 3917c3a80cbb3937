package backtrack

import (
	"cmp"
	"context"
	"sync"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/backtrack/frame"
	"queens.test/queens.git/internal/backtrack/grid"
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
	l := &lister{grid: grid.New(f), idle: make(chan *searcher, opts.threads()), yield: yield}
	defer l.helpers.Wait()
	defer cancel()
	l.release(newTeam(opts)...)
	if l.list(ctx, l.collect(ctx)) || l.refused {
		return nil
	}
	return ctx.Err()
}

type lister struct {
	grid    *grid.Grid
	idle    chan *searcher // one for each thread that is not collecting
	helpers sync.WaitGroup
	yield   func(board.Solution) bool
	yielded int64
	refused bool // by yield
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
	for _, s := range c.solutions {
		if ctx.Err() != nil {
			return false
		}
		if l.refused = !l.yield(s); l.refused {
			return false
		}
	}
	return true
}

// fillTopRow lists the solutions with each square of the top empty row in
// turn, while helpers collect below the squares that follow.
func (l *lister) fillTopRow(ctx context.Context) bool {
	squares := l.grid.AppendRow(nil, l.grid.AppendEmptyRows(nil)[0])
	ahead := make([]<-chan collection, len(squares))
	// A hard board keeps all threads busy with one square.
	helped := cap(l.idle) > 1 && !isHard(l.grid)
	crowded := false
	for i, s := range squares {
		for j := i; helped && !crowded && j < min(len(squares), i+2*cap(l.idle)); j++ {
			if ahead[j] == nil {
				ahead[j] = l.collectAhead(ctx, squares[j])
			}
		}
		l.grid.Place(s)
		var c collection
		if ahead[i] != nil {
			c = <-ahead[i]
		} else if !crowded {
			c = l.collect(ctx)
		}
		before := l.yielded
		if !l.list(ctx, c) {
			return false
		}
		l.grid.Undo()
		crowded = l.yielded-before > int64(l.few()) // then so is the next, most likely
	}
	return true
}

// collectAhead collects below a further queen, as soon as a thread is free.
func (l *lister) collectAhead(ctx context.Context, queen board.Square) <-chan collection {
	g, few, result := l.grid.Clone(), l.few(), make(chan collection, 1)
	l.helpers.Go(func() {
		s := <-l.idle
		defer l.release(s)
		g.Place(queen)
		result <- collect(ctx, g, []*searcher{s}, few)
	})
	return result
}

// collect collects below the present position, with the threads that are free.
func (l *lister) collect(ctx context.Context) collection {
	team := []*searcher{<-l.idle}
	for {
		select {
		case s := <-l.idle:
			team = append(team, s)
		default:
			defer l.release(team...)
			return collect(ctx, l.grid, team, l.few())
		}
	}
}

func (l *lister) release(team ...*searcher) {
	for _, s := range team {
		l.idle <- s
	}
}
