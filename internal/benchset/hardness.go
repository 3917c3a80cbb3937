package benchset

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/run"
)

// A Range is the values from Min to Max. A Max of 0 sets no upper end.
type Range[T int64 | time.Duration] struct{ Min, Max T }

func (r *Range[T]) judge(value T) rejection {
	switch {
	case r == nil:
	case value < r.Min:
		return tooEasy
	case r.Max > 0 && value > r.Max:
		return tooHard
	}
	return ""
}

// Hardness is what it must cost a solver to decide an instance.
type Hardness struct {
	Name      string // of the engine
	Engine    run.Engine
	Conflicts *Range[int64]         // nil if any number will do
	Time      *Range[time.Duration] // nil if any time will do
}

// judge runs the solver on p, whose answer is empty if the reference was not asked.
func (h Hardness) judge(ctx context.Context, p board.Problem, answer Answer, limit time.Duration) (r rejection, undecided bool, err error) {
	// The solver has to run only until it is plain whether its time is in the range.
	onlyLowerEnd := h.Time != nil && h.Time.Max == 0 && h.Conflicts == nil
	if onlyLowerEnd {
		limit = h.Time.Min
	} else if h.Time != nil && h.Time.Max > 0 {
		limit = h.Time.Max
	}
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	task, start := run.Task{Problem: p, Goal: run.First, Meter: new(run.Meter)}, time.Now()
	boards, err := task.Pursue(limited, h.Engine, task.Check)
	took, stats := time.Since(start), task.Meter.Stats()
	switch stopped := err != nil && limited.Err() != nil; {
	case ctx.Err() != nil:
		return "", false, ctx.Err()
	case stopped && onlyLowerEnd:
		return "", false, nil
	case stopped && h.Time != nil && h.Time.Max > 0:
		return tooHard, false, nil
	case stopped:
		return "", true, nil
	case err != nil:
		return "", false, fmt.Errorf("%s: %w", h.Name, err)
	case answer == Satisfiable && boards.Sign() == 0:
		return "", false, run.Errorf(run.Wrong, "%s says that there is no solution, but there is one", h.Name)
	case answer == Unsatisfiable && boards.Sign() > 0:
		return "", false, run.Errorf(run.Wrong, "%s found a valid board that the reference lacks", h.Name)
	case h.Conflicts != nil && !stats.CountsConflicts:
		return "", false, fmt.Errorf("%s does not tell its conflicts; select by --time, or let the solver print its statistics", h.Name)
	}
	return cmp.Or(h.Conflicts.judge(stats.Conflicts), h.Time.judge(took)), false, nil
}
