package engines

import (
	"context"
	"errors"

	"queens.test/queens.git/backends/ipasir"
	"queens.test/queens.git/compare"
)

func openLibrary(path string) (Entry, error) {
	library, err := ipasir.Open(context.Background(), path)
	if err != nil {
		return Entry{}, errors.Unwrap(err) // Sort.Open names the path
	}
	return Entry{
		Kind: External, Method: blocking,
		Version:   func(context.Context) string { return library.Version() },
		New:       func(o Options) compare.Engine { return solving(library.WithMemory(o.Memory).New, o) },
		NewSolver: library.New,
	}, nil
}
