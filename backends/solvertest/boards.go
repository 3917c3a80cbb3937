package solvertest

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/run"
)

// smallProblems returns, for each size, the empty board, and one for each place
// of the first row's queen, with a square of the last row blocked.
func smallProblems(maxSize int) (problems []board.Problem, err error) {
	for n := 1; n <= maxSize; n++ {
		variants := []board.Constraints{{}}
		for col := range n {
			variants = append(variants, board.Constraints{
				Queens:  []board.Square{{Row: 0, Col: col}},
				Blocked: []board.Square{{Row: n - 1, Col: (col + 2) % n}},
			})
		}
		for _, c := range variants {
			p, err := board.New(n, c)
			if err != nil {
				return nil, err
			}
			problems = append(problems, p)
		}
	}
	return problems, nil
}

// checkEngine holds e against brute force for each goal.
func checkEngine(ctx context.Context, e compare.Engine, problems []board.Problem) error {
	for _, p := range problems {
		if err := checkProblem(ctx, e, p); err != nil {
			return fmt.Errorf("%d queens with %+v: %w", p.Size(), p.Constraints(), err)
		}
	}
	return nil
}

func checkProblem(ctx context.Context, e compare.Engine, p board.Problem) error {
	want := bruteForce(p, nil)
	got, err := boards(ctx, e, run.Task{Problem: p, Goal: run.All})
	if err != nil {
		return err
	}
	slices.SortFunc(got, slices.Compare)
	if !slices.EqualFunc(got, want, slices.Equal) {
		return fmt.Errorf("listed %d boards %.200q, but there are %d: %.200q", len(got), fmt.Sprint(got), len(want), fmt.Sprint(want))
	}
	first, err := boards(ctx, e, run.Task{Problem: p, Goal: run.First})
	if err != nil {
		return err
	}
	if len(first) != min(1, len(want)) {
		return fmt.Errorf("the first solution is %v, of %d", first, len(want))
	}
	if counter, ok := e.(compare.Counter); ok {
		count, err := counter.Count(ctx, p)
		if err != nil || count.Int64() != int64(len(want)) {
			return errors.Join(fmt.Errorf("counted %v of %d", count, len(want)), err)
		}
	}
	return nil
}

func boards(ctx context.Context, e compare.Engine, t run.Task) (all []board.Solution, err error) {
	for s, err := range t.Boards(ctx, e) {
		if err != nil {
			return nil, err
		}
		all = append(all, s)
	}
	return all, nil
}

// bruteForce lists the solutions in order, by the rules alone. It does not ask
// the oracle, because this suite also tests the native search that the oracle rests on.
func bruteForce(p board.Problem, start board.Solution) (all []board.Solution) {
	if len(start) == p.Size() && p.Check(start) == nil {
		return []board.Solution{slices.Clone(start)}
	}
	for col := range p.Size() {
		if !slices.Contains(start, col) {
			all = append(all, bruteForce(p, append(start, col))...)
		}
	}
	return all
}
