// Package tally counts and lists the solutions of a problem by exhaustive search.
package tally

import (
	"fmt"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/tally/grid"
)

// Options say how to run a search. They never change its result.
type Options struct {
	Threads int    // 0 means all cores
	Kernel  string // "" means the fastest
}

// Kernels returns the names of the kernels that can run here, fastest first.
func Kernels() []string { return []string{"portable"} }

// Check returns an error if no search can run with o.
func (o Options) Check() error {
	if o.Kernel != "" && !slices.Contains(Kernels(), o.Kernel) {
		return grid.Unsupported(fmt.Sprintf("kernel %q is not available", o.Kernel))
	}
	return nil
}

// CheckSize refuses an empty board that no exhaustive search could finish.
func CheckSize(p board.Problem) error {
	if p.Constrained() || p.Size() <= 32 {
		return nil
	}
	return grid.Unsupported(fmt.Sprintf("an empty board of size %d has too many solutions to search them all: the limit is size 32", p.Size()))
}
