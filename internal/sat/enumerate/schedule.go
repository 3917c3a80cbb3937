package enumerate

import (
	"context"
	"slices"
	"sync"
	"time"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/run"
)

// A task is a part that has yet to be made and solved.
type task struct {
	parent *part
	cube   []cnf.Lit
	share  float64 // of the whole job, for the progress bar
	depth  int
	rich   bool // parts like it have had many solutions

	done     chan struct{} // nil until a thread is given the task
	found    [][]board.Square
	children []*task
	refuted  bool // by unit propagation, so that it is no part
	err      error
}

func (t *task) keep(queens []board.Square) error {
	t.found = append(t.found, queens)
	return nil
}

// A census predicts how many solutions a part has. It counts in the order of
// the results, so that threads do not change what is split.
type census struct {
	solutions int
	parts     []int // by depth
}

// add counts a finished task, and marks its children if they look rich.
func (c *census) add(t *task) {
	for len(c.parts) < t.depth+2 {
		c.parts = append(c.parts, 0)
	}
	c.solutions += len(t.found)
	if !t.refuted {
		c.parts[t.depth]++
	}
	alike := c.parts[t.depth+1]
	for _, child := range t.children {
		child.depth, child.rich = t.depth+1, alike > 0 && c.solutions >= richMean*alike
	}
}

const (
	lookahead     = 16 // tasks for each thread that may run before their turn
	progressSteps = 1 << 20
)

// solveParts works through the parts of whole depth first. Threads run ahead,
// but results are passed on in that order.
func (j Job) solveParts(ctx context.Context, whole *part, each func([]board.Square) error) error {
	ctx, cancel := context.WithCancel(ctx)
	var threads sync.WaitGroup
	queue := make(chan *task, j.Threads*lookahead)
	defer func() {
		cancel()
		close(queue)
		threads.Wait()
	}()
	for i := 0; i < j.Threads && j.Threads > 1; i++ {
		threads.Go(func() {
			for t := range queue {
				j.run(ctx, t)
				close(t.done)
			}
		})
	}

	var seen census
	finished := 0.0
	for stack := tasksOf(whole, 1); len(stack) > 0; {
		t := stack[len(stack)-1]
		if j.Threads > 1 {
			dispatch(stack[max(0, len(stack)-cap(queue)):], queue)
			<-t.done
		} else {
			j.run(ctx, t)
		}
		for _, queens := range t.found {
			if err := each(queens); err != nil {
				return err
			}
		}
		if t.err != nil {
			return t.err
		}
		seen.add(t)
		stack = append(stack[:len(stack)-1], t.children...)
		if len(t.children) == 0 {
			finished += t.share
			run.Progress(ctx, int64(finished*progressSteps), progressSteps)
		}
	}
	return nil
}

func dispatch(stack []*task, queue chan<- *task) {
	for _, t := range slices.Backward(stack) {
		if t.done == nil {
			t.done = make(chan struct{})
			queue <- t
		}
	}
}

// tasksOf returns the tasks that make up p, the first one last.
func tasksOf(p *part, share float64) (tasks []*task) {
	cubes := p.cubes()
	for _, cube := range slices.Backward(cubes) {
		tasks = append(tasks, &task{parent: p, cube: cube, share: share / float64(len(cubes))})
	}
	return tasks
}

var spareFormulas = sync.Pool{New: func() any { return new(cnf.Formula) }}

func (j Job) run(ctx context.Context, t *task) {
	t.err = ctx.Err()
	if t.err != nil {
		return
	}
	formula := spareFormulas.Get().(*cnf.Formula)
	start := time.Now()
	p := t.parent.child(t.cube, j.OpenRows, formula)
	t.refuted = p == nil
	byCubes := !t.refuted && p.assumes && !p.last && p.rowsWithCells() == j.OpenRows+1
	more := !t.refuted && !byCubes && t.rich && p.splittable(j.OpenRows)
	j.Meter.Add(run.Stats{SplitTime: time.Since(start) / time.Duration(max(1, j.Threads))})
	switch {
	case byCubes:
		t.err = j.solveByCubes(ctx, p, t.keep)
	case !t.refuted && !more:
		more, t.err = j.solve(ctx, p, partLimit, t.keep)
	}
	if more {
		t.children = tasksOf(p, t.share)
	} else {
		formula.Reset()
		spareFormulas.Put(formula)
	}
}
