package solvertest

import (
	"context"
	"errors"
	"strings"
	"testing"

	"queens.test/queens.git/board"
	"queens.test/queens.git/compare"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/engines"
)

// Our own engines get more problems than Check gives a solver, and the backtrackers get them too.
func TestEveryEngine(t *testing.T) {
	for _, listing := range engines.Builtin() {
		if listing.Name == "gophersat-count" { // it is offered because it fails
			continue
		}
		t.Run(listing.Name, func(t *testing.T) {
			t.Parallel()
			entry, maxSize, scale := listing.Entry(), 9, 100
			if entry.Name == "kissat" && entry.Missing != nil {
				t.Skip("no distribution packages kissat")
			}
			if entry.Kind == engines.External {
				testkit.Program(t, strings.Replace(strings.TrimSuffix(entry.Name, "-all"), "cryptominisat", "cryptominisat5", 1))
				maxSize, scale = 6, 4
			}
			engine := entry.New(engines.Options{Encoding: encode.Encoding{}.With(encode.Cols | encode.Prune), Threads: 2})
			if err := checkEngine(t.Context(), engine, mixedProblems(t, maxSize, 4*scale)); err != nil {
				t.Error(err)
			}
			cancelListing(t, engine)
			if entry.NewSolver != nil {
				if err := checkFormulas(t.Context(), entry.NewSolver, scale); err != nil {
					t.Error(err)
				}
			}
		})
	}
}

// mixedProblems returns that many random problems, and the empty boards up to maxSize.
func mixedProblems(t *testing.T, maxSize, random int) []board.Problem {
	problems := testkit.RandomProblems(t, 1, random, min(maxSize, 7))
	for i := range problems {
		problems[i] = problems[i].WithUnique(i%4 == 0)
	}
	for n := 1; n <= maxSize; n++ {
		problems = append(problems, testkit.Empty(t, n))
	}
	return problems
}

// Stopping early must not look like the end of the list.
func cancelListing(t *testing.T, e compare.Engine) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var last error
	for _, last = range e.Solutions(ctx, testkit.Empty(t, 16)) {
		cancel()
	}
	if !errors.Is(last, context.Canceled) {
		t.Errorf("a cancelled listing ended with %v", last)
	}
}
