//go:build unix

package main

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"queens.test/queens.git/internal/dev/testkit"
)

var (
	consoleBlock = regexp.MustCompile("(?s)```console\n(.*?)```")
	scriptBlock  = regexp.MustCompile("(?s)```python (\\S+)\n(.*?)```")
	outsideTool  = regexp.MustCompile(`\b(cadical|clasp|minisat|picosat|python3)\b`)
	// What differs from run to run: times, memory, ratios, and the widths that follow from them.
	measurement = regexp.MustCompile(`[0-9.]+(ns|µs|ms|s|MiB|×)|--+ *`)
)

func steady(text string) string {
	return strings.Join(strings.Fields(measurement.ReplaceAllString(text, " ")), " ")
}

// TestManualExamples runs each "$" line of a page's console blocks, in one
// folder, and compares the output. A line "..." stands for any text. The exit
// code is 0, unless the command ends in a comment such as "# exit 1".
func TestManualExamples(t *testing.T) {
	t.Parallel()
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range append(pages, "../../README.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		dir := t.TempDir()
		for _, script := range scriptBlock.FindAllStringSubmatch(string(text), -1) {
			if err := os.WriteFile(filepath.Join(dir, script[1]), []byte(script[2]), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		for _, block := range consoleBlock.FindAllStringSubmatch(string(text), -1) {
			t.Run(filepath.Base(page), func(t *testing.T) {
				for _, example := range strings.Split("\n"+block[1], "\n$ ")[1:] {
					runExample(t, dir, example)
				}
			})
		}
	}
}

func runExample(t *testing.T, dir, example string) {
	command, want, _ := strings.Cut(example, "\n")
	for _, tool := range outsideTool.FindAllString(command, -1) {
		testkit.Program(t, tool)
	}
	cmd := exec.CommandContext(t.Context(), "sh", "-c", strings.Replace(command, "go run ./cmd/queens", "queens", 1))
	cmd.Dir = dir
	got, err := cmd.CombinedOutput()
	_, code, _ := strings.Cut(command, "# exit ")
	if strconv.Itoa(codeOf(err)) != cmp.Or(code, "0") {
		t.Errorf("$ %s\nexits %d", command, codeOf(err))
	}
	pattern := strings.ReplaceAll(regexp.QuoteMeta(steady(want)), `\.\.\.`, ".*")
	if !regexp.MustCompile("^" + pattern + "$").MatchString(steady(string(got))) {
		t.Errorf("$ %s\ngot:\n%s\nthe manual says:\n%s", command, got, want)
	}
}

func TestEveryCommandHasAnExample(t *testing.T) {
	for name := range strings.FieldsSeq("compare solve count encode decode audit check certify generate report submit list shrink") {
		if help := queens(t, 0, name, "--help"); !strings.Contains(help, "Examples:") {
			t.Errorf("%s has none", name)
		}
	}
}
