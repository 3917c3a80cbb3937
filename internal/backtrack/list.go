package backtrack

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/backtrack/grid"
	"queens.test/queens.git/internal/backtrack/kernel"
)

// List calls yield with each solution of p, canonical or not, in lexicographic
// order, until yield returns false. The slices belong to yield.
//
// Going row by row gives the order for free, but is slow, and on a hard board
// hopeless. The quick searches give any order. So where they find few solutions
// those are sorted, and only where there are many is the top row filled.
func List(ctx context.Context, p board.Problem, opts Options, yield func(board.Solution) bool) error {
	if err := cmp.Or(opts.Check(), CheckSize(p), ctx.Err()); err != nil {
		return err
	}
	g, err := grid.New(p)
	if g == nil {
		return err
	}
	l := lister{grid: g, kernel: lazyKernel{name: opts.Kernel}, yield: yield}
	_, err = l.list(ctx, false)
	return err
}

type lister struct {
	grid    *grid.Grid
	block   kernel.Block
	kernel  lazyKernel
	found   []board.Solution
	keys    []uint64
	yield   func(board.Solution) bool
	yielded int64
}

// few returns the most solutions to collect at once. It starts low, for a
// caller who wants only the first, and is bounded for the sake of memory.
func (l *lister) few() int {
	const least, most, mostQueens = 16, 2048, 1 << 20
	return int(min(least+l.yielded, most, 1+mostQueens/int64(l.grid.Size())))
}

// list yields the solutions below the present position, and reports whether to
// go on. If the position is likely to be crowded, it does not try to collect.
func (l *lister) list(ctx context.Context, crowded bool) (bool, error) {
	rows := l.grid.AppendEmptyRows(nil)
	if !crowded && l.collect(ctx) {
		return l.yieldSorted(ctx, rows)
	}
	if err := ctx.Err(); err != nil {
		return false, err
	}
	crowded = false
	for _, s := range l.grid.AppendRow(nil, rows[0]) {
		before := l.yielded
		l.grid.Place(s)
		if more, err := l.list(ctx, crowded); !more {
			return false, err
		}
		l.grid.Undo()
		crowded = l.yielded-before > int64(l.few()) // then so is the next, most likely
	}
	return true, nil
}

// collect gathers the solutions below the present position, and reports
// whether it has them all. It stops if there are more than a few.
func (l *lister) collect(ctx context.Context) bool {
	g, queens, few := l.grid, l.grid.Queens(), l.few()
	l.found = l.found[:0]
	keep := func(cols []uint8) bool {
		s := make(board.Solution, len(queens))
		copy(s, queens)
		for i, j := range cols {
			s[l.block.Rows[i]] = l.block.Cols[j]
		}
		l.found = append(l.found, s)
		return len(l.found) <= few
	}
	return g.Walk(func() grid.Step {
		var more bool
		switch {
		case ctx.Err() != nil:
		case g.Left() == 0:
			more = keep(nil)
		case suitsKernel(g, kernel.MaxListSize):
			l.block = newBlock(g)
			more = l.kernel.get().List(ctx, &l.block, keep)
		default:
			return grid.Descend
		}
		if more {
			return grid.Skip
		}
		return grid.Stop
	})
}

// yieldSorted yields what was collected, which differs only in the given rows.
func (l *lister) yieldSorted(ctx context.Context, rows []int) (bool, error) {
	// Numbers sort far quicker than slices. Each holds as many rows as fit, and
	// below them the index of its solution.
	colBits, indexBits := bits.Len(uint(l.grid.Size())), bits.Len(uint(len(l.found)))
	fitting := rows[:min(len(rows), (64-indexBits)/colBits)]
	l.keys = l.keys[:0]
	for i, s := range l.found {
		var key uint64
		for _, row := range fitting {
			key = key<<colBits | uint64(s[row])
		}
		l.keys = append(l.keys, key<<indexBits|uint64(i))
	}
	slices.Sort(l.keys)
	l.yielded += int64(len(l.keys))
	solution := func(key uint64) board.Solution { return l.found[key&(1<<indexBits-1)] }
	for keys := l.keys; len(keys) > 0; {
		ties := 1
		for ties < len(keys) && keys[ties]>>indexBits == keys[0]>>indexBits {
			ties++
		}
		if ties > 1 {
			slices.SortFunc(keys[:ties], func(a, b uint64) int { return slices.Compare(solution(a), solution(b)) })
		}
		for _, key := range keys[:ties] {
			if err := ctx.Err(); err != nil || !l.yield(solution(key)) {
				return false, err
			}
		}
		keys = keys[ties:]
	}
	return true, nil
}
