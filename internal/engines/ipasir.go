package engines

import (
	"context"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/compare"
	"queens.test/queens.git/internal/run/proc"
	"queens.test/queens.git/internal/sat/bridge"
)

func openLibrary(path string) (Entry, error) {
	library, err := bridge.Open(context.Background(), path)
	return libraryEntry(library), err
}

func reopenLibrary(path string) (Entry, error) {
	library, err := bridge.Reopen(context.Background(), path)
	return libraryEntry(library), err
}

func libraryEntry(library bridge.Library) Entry {
	return Entry{
		Kind: External, Method: blocking, Files: proc.Files{Code: library.Files},
		Version:   func(context.Context) string { return library.Version },
		NewSolver: func() backends.Solver { return library.NewSolver() },
		New: func(o Options) compare.Engine {
			return solving(func() backends.Solver { return library.WithMemory(o.Memory).NewSolver() }, o)
		},
	}
}
