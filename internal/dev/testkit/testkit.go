// Package testkit gives tests their samples, their random problems and their
// reasons to skip.
package testkit

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"queens.test/queens.git/board"
)

// Sample returns the path of a file in the project's testdata folder.
func Sample(path ...string) string {
	_, here, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(here), "..", "..", "..", "testdata", filepath.Join(path...))
}

// Corpus returns the path of a file in the public corpus, or skips the test.
func Corpus(t testing.TB, path ...string) string {
	t.Helper()
	dir := os.Getenv("QUEENS_CORPUS")
	if dir == "" {
		t.Skip("QUEENS_CORPUS is not set")
	}
	return filepath.Join(dir, filepath.Join(path...))
}

// Program returns the path of an outside program. Without it the test is
// skipped, or fails if QUEENS_REQUIRE_TOOLS is set, as it is in CI.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil && os.Getenv("QUEENS_REQUIRE_TOOLS") != "" {
		t.Fatal(err)
	}
	if err != nil {
		t.Skip(err)
	}
	return path
}

// Long skips a slow test, except in CI.
func Long(t testing.TB) {
	t.Helper()
	if !IsLong() {
		t.Skip("QUEENS_LONG is not set")
	}
}

// IsLong reports whether slow tests are to run, as they are in CI.
func IsLong() bool { return os.Getenv("QUEENS_LONG") != "" }

// Table returns the rows of a tab-separated file, without its heading.
func Table(t testing.TB, path string) [][]string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var rows [][]string
	for line := range strings.Lines(string(data)) {
		rows = append(rows, strings.Split(strings.TrimRight(line, "\r\n"), "\t"))
	}
	return rows[1:]
}

// Published returns the published numbers of all solutions and of symmetry
// classes of the empty board of size n.
func Published(t testing.TB, n int) (all, unique int64) {
	t.Helper()
	row := Table(t, Sample("counts.tsv"))[n-1]
	return int64(Atoi(t, row[1])), int64(Atoi(t, row[2]))
}

// Atoi is strconv.Atoi for text that must be a number.
func Atoi(t testing.TB, text string) int {
	t.Helper()
	n, err := strconv.Atoi(text)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

// Empty returns the empty board of size n.
func Empty(t testing.TB, n int) board.Problem {
	t.Helper()
	return Problem(t, n, board.Constraints{})
}

// Problem is board.New for a problem that must be valid.
func Problem(t testing.TB, n int, c board.Constraints) board.Problem {
	t.Helper()
	p, err := board.New(n, c)
	if err != nil {
		t.Fatal(err)
	}
	return p
}
