package conformance

import (
	"strings"
	"testing"

	"queens.test/queens.git/encode"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/harness/engines"
)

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
			Engine(t, entry.New(engines.Options{Encoding: encode.Encoding{}.With(encode.Cols | encode.Prune), Threads: 2}), maxSize, 4*scale)
			if entry.NewSolver != nil {
				Solver(t, entry.NewSolver, scale)
			}
		})
	}
}
