package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"queens.test/queens.git/internal/dev/testkit"
)

const module = "queens.test/queens.git/"

// dependencies lists the packages that the patterns link, this module's without its name.
func dependencies(t *testing.T, patterns ...string) (own, foreign []string) {
	cmd := exec.Command(testkit.Program(t, "go"), append([]string{"list", "-deps"}, patterns...)...)
	cmd.Dir = "../.."
	list, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	for path := range strings.FieldsSeq(string(list)) {
		if name, ok := strings.CutPrefix(path, module); ok {
			own = append(own, name)
		} else {
			foreign = append(foreign, path)
		}
	}
	return own, foreign
}

func ownDependencies(t *testing.T, patterns ...string) []string {
	own, _ := dependencies(t, patterns...)
	return own
}

// These libraries are part of the design, and no clean-up may remove one.
func TestTheDesignsLibrariesDoTheirJobs(t *testing.T) {
	command := ownDependencies(t, "./cmd/queens")
	for user, library := range map[string]string{
		"backends/gini":      "github.com/irifrance/gini",
		"backends/gophersat": "github.com/crillab/gophersat/solver",
		"internal/table":     "github.com/olekukonko/tablewriter",
	} {
		_, foreign := dependencies(t, "./"+user)
		if !slices.Contains(command, user) || !slices.Contains(foreign, library) {
			t.Errorf("the command does not use %s through %s", library, user)
		}
	}
}

// Importers of the public report should not pay for plots that it never draws.
func TestThePublicReportLinksNoPlottingLibrary(t *testing.T) {
	plots := func(path string) bool { return strings.HasPrefix(path, "gonum.org/") }
	_, ofReport := dependencies(t, "./report")
	_, ofCommand := dependencies(t, "./cmd/queens")
	if slices.ContainsFunc(ofReport, plots) || !slices.ContainsFunc(ofCommand, plots) {
		t.Errorf("the report links %v", ofReport)
	}
}

// A mistake that two routes shared would agree with itself.
func TestTheRoutesShareOnlyTheProblem(t *testing.T) {
	routes := [][]string{
		ownDependencies(t, "./native"),
		ownDependencies(t, "./encode/...", "./backends", "./backends/gini", "./backends/gophersat", "./backends/external", "./backends/ipasir", "./internal/sat/enumerate", "./internal/sat/cnffile"),
		ownDependencies(t, "./compare"),
		ownDependencies(t, "./internal/certify/proof"),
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
	if !slices.Contains(routes[0], "native/internal/backtrack") || !slices.Contains(routes[1], "internal/sat/enumerate") {
		t.Errorf("the routes are not what they should be: %v", routes)
	}
}
