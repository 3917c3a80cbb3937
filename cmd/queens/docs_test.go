//go:build unix

package main

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"queens.test/queens.git/internal/dev/testkit"
)

var (
	consoleBlock = regexp.MustCompile("(?s)```console\n(.*?)```")
	scriptBlock  = regexp.MustCompile("(?s)```\\w+ (\\S+)\n(.*?)```")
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
	for _, page := range manualPages() {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		dir := t.TempDir()
		// A block such as "```python enc.py" is a file that the examples may use.
		for _, script := range scriptBlock.FindAllStringSubmatch(string(text), -1) {
			if err := os.WriteFile(filepath.Join(dir, script[1]), []byte(script[2]), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		// A page is one story, so a missing tool skips the rest of its examples.
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			for _, block := range consoleBlock.FindAllStringSubmatch(string(text), -1) {
				for _, example := range strings.Split("\n"+block[1], "\n$ ")[1:] {
					runExample(t, dir, example)
				}
			}
		})
	}
}

func manualPages() (pages []string) {
	for _, pattern := range []string{"*.md", "docs/*.md", "docs/*/*.md"} {
		found, _ := filepath.Glob("../../" + pattern) // The patterns are well formed.
		pages = append(pages, found...)
	}
	return pages
}

var (
	codeBlock = regexp.MustCompile("(?s)```.*?```")
	link      = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`)
	heading   = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notAnchor = regexp.MustCompile(`[^\pL\pN -]`)
	// A row after a blank line is shown as text, unless a rule follows it and makes it a heading.
	strayRow = regexp.MustCompile(`\n\n(\|.*)\n(?:[^|]|\|[^-:]|$)`)
)

// flawsOf returns the dead links of a page, and the rows that are cut off from their tables.
func flawsOf(page, text string) (flaws []string) {
	prose := codeBlock.ReplaceAllString(text, "")
	for _, match := range link.FindAllStringSubmatch(prose, -1) {
		target := filepath.Join(filepath.Dir(page), cmp.Or(match[1], filepath.Base(page)))
		_, err := os.Stat(target)
		linked, _ := os.ReadFile(target) // A folder has no headings.
		hasAnchor := slices.ContainsFunc(heading.FindAllSubmatch(linked, -1), func(h [][]byte) bool {
			return strings.ReplaceAll(notAnchor.ReplaceAllString(strings.ToLower(string(h[1])), ""), " ", "-") == match[2]
		})
		if err != nil || match[2] != "" && !hasAnchor {
			flaws = append(flaws, match[0])
		}
	}
	for _, match := range strayRow.FindAllStringSubmatch(strings.ReplaceAll(prose, "| --", "|--"), -1) {
		flaws = append(flaws, match[1])
	}
	return flaws
}

func TestTheManualsLinksAndTablesHold(t *testing.T) {
	for _, page := range manualPages() {
		text, err := os.ReadFile(page)
		if flaws := flawsOf(page, string(text)); err != nil || len(flaws) > 0 {
			t.Errorf("%s: %q, %v", page, flaws, err)
		}
	}
	planted := "[a](gone.md), [b](README.md#nowhere), [c](README.md#queens)\n\n| a |\n|---|\n\n| b |\n\n"
	if flaws := flawsOf("../../README.md", planted); len(flaws) != 3 {
		t.Errorf("of three planted flaws, it finds %q", flaws)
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

func TestACommandOffersNoFlagThatItCannotUse(t *testing.T) {
	for command, flags := range map[string][]string{"solve": {"--counter"}, "certify": {"--counter", "--lister", "--ipasir"}} {
		help := queens(t, 0, command, "--help")
		for _, flag := range flags {
			if strings.Contains(help, flag) || !strings.Contains(help, "Solvers:") {
				t.Errorf("%s offers %s, or does not group its flags", command, flag)
			}
		}
	}
}
