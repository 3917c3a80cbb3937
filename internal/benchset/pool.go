package benchset

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"sync"
	"time"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/problems/boardfile"
	"queens.test/queens.git/internal/problems/generate"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/text/phrase"
)

// A Pool is a wish for random instances.
type Pool struct {
	Family    generate.Family
	Sizes     []int
	Count     *int   // of the constraints in an instance; nil is the family's threshold
	Seed      uint64 // of the first candidate of each size; the others count on from it
	Instances int    // of each size

	Answer   Answer    // that an instance must have; empty if any will do
	Hardness *Hardness // nil if any will do

	Tries   int           // candidates in a row that may be rejected before a size is given up
	Timeout time.Duration // for the reference or the solver on one candidate
	Jobs    int
}

func (p Pool) selects() bool { return p.Answer != "" || p.Hardness != nil }

// An Instance is one random problem.
type Instance struct {
	Family      generate.Family
	Size, Count int
	Seed        uint64
	Constraints board.Constraints
}

// FileName returns the name of the instance's file.
func (in Instance) FileName() string {
	return fmt.Sprintf("%s-%d-%d-%d.param", in.Family, in.Size, in.Count, in.Seed)
}

// Text returns the instance as a CSPLib file. Its comment has the command that
// makes it again, which says nothing of its answer.
func (in Instance) Text() ([]byte, error) {
	var text bytes.Buffer
	fmt.Fprintf(&text, "$ queens generate %s %d --count %d --seed %d\n", in.Family, in.Size, in.Count, in.Seed)
	err := boardfile.WriteParam(&text, in.Family.Kind(), in.Size, in.Constraints)
	return text.Bytes(), err
}

// A rejection is why a candidate is not kept. It is empty for one that is.
type rejection string

const (
	otherAnswer rejection = "with the other answer"
	tooEasy     rejection = "too easy"
	tooHard     rejection = "too hard"
)

// Draw calls keep with each instance that meets the wish, in the order of
// their sizes and seeds. If a size falls short it goes on with the next, and
// its error then has the verdict run.Timeout and says what to change.
func (p Pool) Draw(ctx context.Context, keep func(Instance) error) error {
	var kept int64
	var shortfalls []error
	for _, size := range p.Sizes {
		shortfall, err := p.drawSize(ctx, size, func(in Instance) error {
			kept++
			run.Progress(ctx, kept, int64(len(p.Sizes))*int64(p.Instances))
			return keep(in)
		})
		if err != nil {
			return err
		}
		if shortfall != "" {
			shortfalls = append(shortfalls, run.Errorf(run.Timeout, "size %d: %s", size, shortfall))
		}
	}
	return errors.Join(shortfalls...)
}

// A trial is what came of one candidate.
type trial struct {
	Instance
	rejection rejection
	undecided bool // the reference or the solver ran out of time
	err       error
}

// drawSize takes the candidates in the order of their seeds, so that the number
// of jobs changes nothing. For the same reason it stops at one that is
// undecided: a faster machine might have kept it.
func (p Pool) drawSize(ctx context.Context, size int, keep func(Instance) error) (shortfall string, err error) {
	kept, rejected, inARow := 0, make(map[rejection]int), 0
	for t := range p.trials(ctx, size) {
		switch {
		case t.err != nil:
			return "", t.err
		case t.undecided:
			return fmt.Sprintf("kept %d of %d, and stopped at seed %d, which took longer than the limit of %v; raise --timeout, or choose a smaller size",
				kept, p.Instances, t.Seed, p.Timeout), nil
		case t.rejection != "":
			rejected[t.rejection]++
			inARow++
		default:
			if err := keep(t.Instance); err != nil {
				return "", err
			}
			kept, inARow = kept+1, 0
			clear(rejected)
		}
		if inARow == p.Tries {
			return fmt.Sprintf("kept %d of %d, and gave up after %s in a row: %s", kept, p.Instances, phrase.Counted(inARow, "rejected candidate"), p.advice(rejected)), nil
		}
		if kept == p.Instances {
			return "", nil
		}
	}
	return "", ctx.Err()
}

// trials tries several candidates at once, and yields them in the order of their seeds.
func (p Pool) trials(ctx context.Context, size int) iter.Seq[trial] {
	return func(yield func(trial) bool) {
		var working sync.WaitGroup
		defer working.Wait()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		// A slow candidate must not leave the other jobs idle, so they may run well ahead of it.
		ordered, slots := make(chan chan trial, 16*p.Jobs), make(chan struct{}, p.Jobs)
		working.Go(func() {
			defer close(ordered)
			for seed := p.Seed; ctx.Err() == nil && (p.selects() || seed-p.Seed < uint64(p.Instances)); seed++ {
				slots <- struct{}{}
				result := make(chan trial, 1)
				working.Go(func() {
					result <- p.try(ctx, size, seed)
					<-slots
				})
				select {
				case ordered <- result:
				case <-ctx.Done():
				}
			}
		})
		for result := range ordered {
			if !yield(<-result) {
				return
			}
		}
	}
}

func (p Pool) try(ctx context.Context, size int, seed uint64) (t trial) {
	t.Instance = Instance{Family: p.Family, Size: size, Count: p.Family.Count(size), Seed: seed}
	if p.Count != nil {
		t.Count = *p.Count
	}
	t.Constraints, t.err = p.Family.New(size, t.Count, seed)
	if t.err != nil || !p.selects() {
		return t
	}
	problem, err := board.New(size, t.Constraints)
	answer := p.Answer
	if err == nil && p.Answer != "" {
		answer, err = decide(ctx, problem, 1, p.Timeout)
	}
	switch {
	case err != nil, answer == Unknown:
		t.undecided, t.err = true, err
	case answer != p.Answer:
		t.rejection = otherAnswer
	case p.Hardness != nil:
		t.rejection, t.undecided, err = p.Hardness.judge(ctx, problem, answer, p.Timeout)
		if err != nil {
			t.err = fmt.Errorf("size %d, seed %d: %w", size, seed, err)
		}
	}
	return t
}

// advice says why candidates were rejected, and what would help against the commonest reason.
func (p Pool) advice(rejected map[rejection]int) string {
	reasons := slices.Sorted(maps.Keys(rejected))
	var counts []string
	for _, reason := range reasons {
		counts = append(counts, fmt.Sprintf("%d %s", rejected[reason], reason))
	}
	change := "a smaller --count, which leaves more solutions"
	switch commonest := slices.MaxFunc(reasons, func(x, y rejection) int { return rejected[x] - rejected[y] }); {
	case commonest == tooEasy:
		change = "a larger size, the family diagonals with --answer unsat, or a lower range"
	case commonest == tooHard:
		change = "a smaller size or a higher range"
	case p.Family == generate.Pigeonhole:
		return phrase.List(counts) + "; no pigeonhole instance has a solution, so choose another family"
	case p.Answer == Unsatisfiable:
		change = "a larger --count, which leaves fewer solutions"
	}
	return fmt.Sprintf("%s; try %s, or allow more with --tries", phrase.List(counts), change)
}
