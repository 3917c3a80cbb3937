package backtrack

import (
	"slices"
	"sync"
	"testing"
	"time"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/native/internal/backtrack/frame"
	"queens.test/queens.git/native/internal/backtrack/grid"
	"queens.test/queens.git/native/internal/backtrack/sparse"
)

func TestRoundsLoseNothingWhenMemoryIsShort(t *testing.T) {
	const n = 10
	f, _ := frame.New(testkit.Empty(t, n))
	b := sparse.New(grid.New(f))
	want, _ := testkit.Published(t, n)
	for memory, repeats := range map[int]bool{0: true, 1000: true, roundBytes: false} {
		var mu sync.Mutex
		var found []board.Solution
		ended := inRounds(t.Context(), b, newTeam(Options{Threads: 3}), memory, func(_ *searcher, w *sparse.Walker, _ int, p sparse.Position) grid.Step {
			mu.Lock()
			defer mu.Unlock()
			if p.Left() == 0 {
				found = append(found, w.Queens(p))
			}
			return grid.Descend
		})
		slices.SortFunc(found, slices.Compare)
		visits, distinct := len(found), len(slices.CompactFunc(found, slices.Equal))
		if !ended || int64(distinct) != want || (visits > distinct) != repeats {
			t.Errorf("%d bytes: ended %t with %d solutions in %d visits, want %d", memory, ended, distinct, visits, want)
		}
	}
}

// Otherwise the solution that Find returns would depend on which thread is quicker.
func TestEarlierStartsGoOnAfterAStop(t *testing.T) {
	f, _ := frame.New(testkit.Empty(t, 14))
	laterStopped := make(chan struct{})
	steps, stepsAfterStop := 0, 0 // from the first start of each round
	visit := func(_ *searcher, _ *sparse.Walker, start int, _ sparse.Position) grid.Step {
		if start > 0 {
			close(laterStopped)
			return grid.Stop
		}
		steps++
		if steps > firstBudget {
			<-laterStopped
			time.Sleep(time.Millisecond)
			stepsAfterStop++
			if stepsAfterStop == 20 {
				return grid.Stop
			}
		}
		return grid.Descend
	}
	if inRounds(t.Context(), sparse.New(grid.New(f)), newTeam(Options{Threads: 2}), roundBytes, visit) || stepsAfterStop != 20 {
		t.Errorf("the earlier start took %d steps after the stop, want 20", stepsAfterStop)
	}
}
