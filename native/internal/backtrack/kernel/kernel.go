package kernel

import (
	"context"
	"slices"
)

// A machine holds the positions of a search on one stack for each number of
// empty rows, in the form that suits its instructions. A position with one
// empty row has one open square, so it is a solution.
type machine interface {
	// start empties the stacks, and pushes the one position of b. Only with
	// listing need the positions remember their queens.
	start(b *Block, listing bool)
	// height returns the number of positions with that many empty rows.
	height(rows int) int
	// expand tries some of their candidates, at least one, and pushes the
	// children that live. Their stack must hold less than a batch.
	expand(rows int)
	// solution writes the column in each row of the solution at index.
	solution(index int, cols []uint8)
	// dropSolutions empties the stack for one row.
	dropSolutions()
}

// An implementation is a kernel that this processor can run.
type implementation struct {
	name       string
	batch      int
	newMachine func() machine
}

var implementations = append(vectorImplementations(),
	implementation{"portable", portableBatch, func() machine { return new(portable) }})

// Names returns the kernels that this processor and build can run, fastest first.
func Names() []string {
	var names []string
	for _, i := range implementations {
		names = append(names, i.name)
	}
	return names
}

// A Kernel searches blocks. It is not safe for concurrent use.
type Kernel struct {
	machine machine
	batch   int
}

// New returns the named kernel, or the fastest if the name is not among [Names].
func New(name string) *Kernel {
	chosen := implementations[max(0, slices.Index(Names(), name))]
	return &Kernel{chosen.newMachine(), chosen.batch}
}

// Count returns the number of ways to fill b, which is at most 16!.
func (k *Kernel) Count(ctx context.Context, b *Block) (uint64, error) {
	if b.Size == 0 {
		return 1, nil
	}
	var found uint64
	ended := k.search(ctx, b, false, func(solutions int) bool {
		found += uint64(solutions)
		return true
	})
	if !ended {
		return 0, ctx.Err()
	}
	return found, nil
}

// Refutes reports whether b has no solution. It stops at the first, and reports
// false if ctx is cancelled.
func (k *Kernel) Refutes(ctx context.Context, b *Block) bool {
	return b.Size > 0 && k.search(ctx, b, false, func(solutions int) bool { return solutions == 0 })
}

// List lends yield the index into b.Cols of the queen in each row of b, for
// each solution, in no set order. The size of b must not exceed [MaxListSize].
// List reports whether it ran to the end, which it does not if yield returns
// false or ctx is cancelled.
func (k *Kernel) List(ctx context.Context, b *Block, yield func(cols []uint8) bool) bool {
	cols := make([]uint8, b.Size)
	if b.Size == 0 {
		return yield(cols)
	}
	return k.search(ctx, b, true, func(solutions int) bool {
		for i := range solutions {
			k.machine.solution(i, cols)
			if !yield(cols) {
				return false
			}
		}
		return true
	})
}

// search calls harvest whenever solutions lie on their stack, and reports
// whether it ran to the end.
func (k *Kernel) search(ctx context.Context, b *Block, listing bool, harvest func(solutions int) bool) bool {
	if slices.Contains(b.Open[:b.Size], 0) {
		return true
	}
	m := k.machine
	m.start(b, listing)

	// lower works on a stack until it holds at most keep positions. It descends
	// only to a full batch, so that nearly all vectors are full, and no stack
	// outgrows two batches.
	var lower func(rows, keep int) bool
	lower = func(rows, keep int) bool {
		if rows == 1 {
			defer m.dropSolutions()
			return harvest(m.height(1))
		}
		for m.height(rows) > keep {
			m.expand(rows)
			if m.height(rows-1) >= k.batch && !lower(rows-1, k.batch/8) {
				return false
			}
		}
		return ctx.Err() == nil
	}
	for rows := b.Size; rows > 0; rows-- {
		if !lower(rows, 0) {
			return false
		}
	}
	return true
}
