package main

import (
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"queens.test/queens.git/internal/dev/testkit"
)

// Each row of the index has the arguments, the exit code and the output of a file as people really have it.
func TestReportedFiles(t *testing.T) {
	t.Parallel()
	rows := testkit.Table(t, testkit.Sample("reported", "index.tsv"))
	if len(rows) < 30 {
		t.Fatalf("the index has only %d rows", len(rows))
	}
	for _, row := range rows {
		t.Run(row[0], func(t *testing.T) {
			testkit.Program(t, "sh")
			for word, tool := range map[string]string{"cadical": "cadical", "--lister": "picosat"} {
				if strings.Contains(row[0], word) {
					testkit.Program(t, tool)
				}
			}
			var stderr strings.Builder
			cmd := exec.CommandContext(t.Context(), "sh", "-c", "queens "+row[0])
			cmd.Dir, cmd.Stderr = testkit.Sample("reported"), &stderr
			stdout, err := cmd.Output()
			codes := strings.Split(row[1], " or ")
			if !slices.Contains(codes, strconv.Itoa(codeOf(err))) || row[2] != "" && strings.TrimSpace(string(stdout)) != row[2] {
				t.Errorf("exit code %d, want %s and %q\n%s%s", codeOf(err), row[1], row[2], stdout, &stderr)
			}
		})
	}
}
