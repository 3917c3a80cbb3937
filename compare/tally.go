package compare

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/run"
)

// maxFaults ends a run that is plainly wrong, and might go on for ever.
const maxFaults = 100_000

var errEnough = run.Errorf(run.Wrong, "stopped after %d faulty boards", maxFaults)

// A tally sorts the boards of one run. It is locked, because an engine that
// has been given up on may still be running.
type tally struct {
	mu     sync.Mutex
	closed bool

	problem board.Problem
	memory  int64
	known   *run.BoardSet // the reference's boards; only read
	seen    []uint64      // a bit for each of them
	others  *run.BoardSet // valid boards that are not known

	valid, duplicate, invalid Boards
}

func newTally(p board.Problem, known *run.BoardSet, memory int64) *tally {
	return &tally{problem: p, memory: memory, known: known, seen: make([]uint64, known.Len()/64+1), others: new(run.BoardSet)}
}

func (t *tally) close() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.closed = true
}

func (t *tally) add(s board.Solution) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.closed {
		return context.Canceled
	}
	if err := t.problem.Check(s); err != nil {
		t.invalid.Count++
		if t.invalid.Count == 1 {
			t.invalid = invalidBoard(run.InvalidBoard(s.Queens(), err))
		}
	} else if t.isNew(s) {
		t.valid.add(s)
	} else {
		t.duplicate.add(s)
	}
	switch {
	case t.invalid.Count+t.duplicate.Count >= maxFaults:
		return errEnough
	case t.others.Exceeds(t.memory):
		return run.Errorf(run.OutOfMemory, "%d boards fill the memory that is allowed for them; allow more, or compare counts", t.others.Len())
	}
	return nil
}

func invalidBoard(e *run.Error) Boards {
	return Boards{Count: 1, Queens: e.Queens, Marks: e.Marks, Reason: e.Cause}
}

func (t *tally) isNew(s board.Solution) bool {
	number := t.known.Number(s)
	if number < 0 {
		return t.others.Add(s)
	}
	isNew := !t.saw(number)
	t.seen[number/64] |= 1 << (number % 64)
	return isNew
}

func (t *tally) saw(number int) bool { return t.seen[number/64]>>(number%64)&1 != 0 }

// missing returns the known boards that the run should have listed and did not.
// Up to symmetry, those are the smallest boards of the classes of which it listed none.
func (t *tally) missing(upToSymmetry bool) (missing Boards) {
	for number := range t.known.Len() {
		if t.saw(number) {
			continue
		}
		s := t.known.Board(number)
		if upToSymmetry && (!slices.Equal(s, t.problem.Canonical(s)) || t.sawImageOf(s)) {
			continue
		}
		if v, ok := errors.AsType[*board.Violation](t.problem.Check(s)); !ok || v.Rule != board.NotCanonical {
			missing.add(s)
		}
	}
	return missing
}

func (t *tally) sawImageOf(s board.Solution) bool {
	return slices.ContainsFunc(t.problem.Symmetries(), func(symmetry board.Symmetry) bool {
		number := t.known.Number(symmetry.Solution(s))
		return number >= 0 && t.saw(number)
	})
}

// maxExample is the largest board that a result shows: a larger one would swamp it.
const maxExample = 10_000

func (b *Boards) add(s board.Solution) {
	b.Count++
	if b.Count == 1 && len(s) <= maxExample {
		b.Queens = s.Queens()
	}
}

// faults words the faulty boards of r, as in "2 missing, 1 invalid".
func (r Result) faults() string {
	var list []string
	for i, b := range []Boards{r.Missing, r.Duplicate, r.Invalid} {
		if b.Count > 0 {
			list = append(list, fmt.Sprint(b.Count, " ", []string{"missing", "duplicate", "invalid"}[i]))
		}
	}
	return strings.Join(list, ", ")
}
