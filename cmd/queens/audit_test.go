package main

import (
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"queens.test/queens.git/internal/dev/testkit"
)

func TestOtherPeoplesNumberings(t *testing.T) {
	t.Parallel()
	for _, row := range testkit.Table(t, testkit.Sample("numberings", "index.tsv")) {
		cmd := exec.CommandContext(t.Context(), "queens", strings.Fields(row[0])...)
		cmd.Dir = testkit.Sample("numberings")
		output, err := cmd.CombinedOutput()
		if !strings.Contains(row[1], strconv.Itoa(codeOf(err))) {
			t.Errorf("queens %s: %v, want exit code %s. %s\n%s", row[0], err, row[1], row[2], output)
		}
	}
}
