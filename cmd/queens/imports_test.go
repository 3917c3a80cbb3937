package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"queens.test/queens.git/internal/dev/testkit"
)

const module = "queens.test/queens.git/"

func dependencies(t *testing.T, patterns ...string) (own []string) {
	cmd := exec.Command(testkit.Program(t, "go"), append([]string{"list", "-deps"}, patterns...)...)
	cmd.Dir = "../.."
	list, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	for path := range strings.FieldsSeq(string(list)) {
		if name, ok := strings.CutPrefix(path, module); ok {
			own = append(own, name)
		}
	}
	return own
}

// A mistake that two routes shared would agree with itself.
func TestTheRoutesShareOnlyTheProblem(t *testing.T) {
	routes := [][]string{
		dependencies(t, "./native"),
		dependencies(t, "./encode/...", "./backends", "./backends/gini", "./backends/gophersat", "./backends/external", "./backends/ipasir", "./internal/sat/enumerate", "./internal/sat/cnffile"),
		dependencies(t, "./compare"),
		dependencies(t, "./internal/certify/proof"),
	}
	// None of these searches for anything.
	shared := []string{"board", "internal/run", "internal/text/suggest", "internal/text/printable", "internal/files"}
	for i, route := range routes {
		for _, name := range route {
			if !slices.Contains(shared, name) && slices.Contains(slices.Concat(routes[:i]...), name) {
				t.Errorf("%s is on two routes", name)
			}
		}
	}
	if !slices.Contains(routes[0], "internal/backtrack") || !slices.Contains(routes[1], "internal/sat/enumerate") {
		t.Errorf("the routes are not what they should be: %v", routes)
	}
}
