// Package gophersat adapts the SAT solver of the CRIL laboratory,
// github.com/crillab/gophersat.
package gophersat

import (
	"queens.test/queens.git/backends"
)

// New returns an empty solver.
//
// gophersat cannot be stopped, so Solve looks at its context only before it
// starts; to bound a run, give it a process of its own. Solvers take turns,
// because two at once corrupt each other. A program that also calls gophersat
// directly must not do so while one of these runs.
func New() backends.Solver { return new(adapter) }
