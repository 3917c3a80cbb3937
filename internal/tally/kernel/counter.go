package kernel

import (
	"context"
	"slices"
)

// A machine holds the positions of a search on one stack for each number of
// empty rows, in the form that its kernel likes.
type machine interface {
	// start empties the stacks, and pushes the one position of b.
	start(b *Block)
	// height returns the number of positions with that many empty rows.
	height(rows int) int
	// expand tries some of their candidates, at least one, and pushes the
	// children that live. Their stack must hold less than a batch.
	expand(rows int)
	// harvest empties the stack for one row, and returns its height. Those
	// positions have one open square each, so they are solutions.
	harvest() int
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

// A Counter counts the solutions of blocks. It is not safe for concurrent use.
type Counter struct {
	machine
	batch int
	found uint64 // at most 16!
}

// NewCounter returns a Counter that runs the named kernel, or the fastest if
// the name is not among [Names].
func NewCounter(name string) *Counter {
	chosen := implementations[max(0, slices.Index(Names(), name))]
	return &Counter{machine: chosen.newMachine(), batch: chosen.batch}
}

// Count returns the number of ways to fill b.
func (c *Counter) Count(ctx context.Context, b *Block) (uint64, error) {
	if b.Size == 0 {
		return 1, nil
	}
	if slices.Contains(b.Open[:b.Size], 0) {
		return 0, nil
	}
	c.found = 0
	c.start(b)
	for rows := b.Size; rows > 0; rows-- {
		if err := c.lower(ctx, rows, 0); err != nil {
			return 0, err
		}
	}
	return c.found, nil
}

// lower works on a stack until it holds at most keep positions. It descends
// only to a full batch, so that nearly all vectors are full, and the stacks
// stay within two batches.
func (c *Counter) lower(ctx context.Context, rows, keep int) error {
	if rows == 1 {
		c.found += uint64(c.harvest())
		return nil
	}
	for c.height(rows) > keep {
		c.expand(rows)
		if c.height(rows-1) >= c.batch {
			if err := c.lower(ctx, rows-1, c.batch/8); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}
