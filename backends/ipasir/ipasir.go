// Package ipasir adapts any SAT solver that is a static or shared library with
// IPASIR, the C interface of the SAT Competition's incremental track.
//
// The library runs in another process, so its crash is an error like any other,
// and no cgo is needed. That process is killed when the context of a call ends,
// and never outlives this one. Solvers that have been closed pass it on.
package ipasir

import (
	"context"
	"io/fs"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/internal/sat/bridge"
)

// A Library is a solver that is ready to run. Get one from [Open]. It is safe for concurrent use.
type Library struct{ bridge bridge.Library }

// Open links the library at path with a small C program, by the compiler that
// $CC names or else cc. $LDFLAGS may name what else the library needs. The
// program is kept in the user's cache folder. Open needs a Unix system, and its
// error is an [*fs.PathError].
func Open(ctx context.Context, path string) (Library, error) {
	l, err := bridge.Open(ctx, path)
	if err != nil {
		return Library{}, &fs.PathError{Op: "load", Path: path, Err: err}
	}
	return Library{l}, nil
}

// WithMemory returns l with a limit on the bytes that a solver may hold. Zero is no limit.
func (l Library) WithMemory(limit int64) Library { return Library{l.bridge.WithMemory(limit)} }

// Version returns the library's signature and the start of a SHA-256 sum of
// its code, which includes what $LDFLAGS links with it.
func (l Library) Version() string { return l.bridge.Version }

// New returns an empty solver. Pass the method as backends.Engine.NewSolver.
//
// The solver is a [backends.Assumer], and an [io.Closer] that must be closed. If
// the library cannot solve twice, a second Solve gives [errors.ErrUnsupported].
// A solver that has crashed, or was stopped by its context, solves no more.
func (l Library) New() backends.Solver { return l.bridge.NewSolver() }
