package main

import (
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"

	"queens.test/queens.git/internal/dev/testkit"
)

const module = "queens.test/queens.git/"

func goList(t *testing.T, args ...string) string {
	cmd := exec.Command(testkit.Program(t, "go"), append([]string{"list"}, args...)...)
	cmd.Dir = "../.."
	list, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(list)
}

// dependencies lists the packages that the patterns link, this module's without its name.
func dependencies(t *testing.T, patterns ...string) (own, foreign []string) {
	for path := range strings.FieldsSeq(goList(t, append([]string{"-deps"}, patterns...)...)) {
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
	shared := []string{"board", "internal/run", "internal/text/phrase", "internal/text/printable", "internal/files"}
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

// layers lists the folders from the bottom up, as docs/architecture.md draws them.
// A folder may import only those that stand before it. The two public packages
// that have a place of their own are thin fronts for internal ones.
var layers = []string{
	"internal/text", "internal/files", "internal/table", "board", "internal/geometry", "internal/draw",
	"internal/run", "internal/problems", "board/boardfile",
	"native", "encode", "internal/sat", "backends", "compare",
	"internal/results", "internal/engines",
	"internal/oracle", "internal/certify", "internal/audit", "internal/decode", "internal/benchset", "internal/fuzz",
	"audit", "backends/solvertest",
	"internal/harness", "internal/report", "report",
	"cmd", "internal/dev",
}

// layerOf returns the place in layers of the innermost folder that holds a package, or -1.
func layerOf(name string) int {
	for ; name != "."; name = path.Dir(name) {
		if i := slices.Index(layers, name); i >= 0 {
			return i
		}
	}
	return -1
}

func TestImportsGoDownwards(t *testing.T) {
	picture, err := os.ReadFile("../../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, folder := range layers {
		if !strings.Contains(string(picture), strings.TrimPrefix(folder, "internal/")) {
			t.Errorf("the picture of the layers lacks %s", folder)
		}
	}
	list := goList(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")
	for line := range strings.Lines(list) {
		names := strings.Fields(line)
		importer := strings.TrimPrefix(names[0], module)
		if layerOf(importer) < 0 {
			t.Errorf("%s is in no layer", importer)
		}
		for _, name := range names[1:] {
			if imported, own := strings.CutPrefix(name, module); own && layerOf(imported) > layerOf(importer) {
				t.Errorf("%s imports %s, which stands above it", importer, imported)
			}
		}
	}
}
