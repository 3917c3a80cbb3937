//go:build unix

package external_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"queens.test/queens.git/backends/external"
	"queens.test/queens.git/internal/dev/testkit"
)

func TestWhatCannotRun(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if _, err := external.Preset("cadical"); err == nil || !strings.Contains(err.Error(), "apt install cadical") {
		t.Errorf("a missing preset: %v", err)
	}
	for _, command := range []string{"", "no-such-solver {cnf}", "'open"} {
		if _, err := external.Parse(command); err == nil {
			t.Errorf("%q was accepted", command)
		}
	}
	if _, _, err := (external.Program{}).Refute(t.Context(), testkit.Formula(), nil); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("a program without proofs: %v", err)
	}
}

func TestAProgramDescribesItself(t *testing.T) {
	for command, proves := range map[string]bool{"sh {cnf}": false, "sh {cnf} {proof}": true} {
		p, err := external.Parse(command)
		if version := p.Version(t.Context()); err != nil || p.Proves() != proves || !strings.HasPrefix(version, "sha256:") {
			t.Errorf("%s proves: %v, and has the version %q: %v", command, p.Proves(), version, err)
		}
	}
	if !slices.Contains(external.Presets(), "cadical") {
		t.Errorf("the presets are %v", external.Presets())
	}
}

func Example() {
	// A real one is external.Preset("cadical"), or external.Parse("./my-solver {cnf}").
	program, err := external.Parse(`sh -c "echo s SATISFIABLE; echo v 1 0"`)
	if err != nil {
		panic(err)
	}
	s := program.New()
	s.AddClause(s.NewVar())
	fmt.Println(s.Solve(context.Background()))
	// Output: [true] true <nil>
}
