package main

import (
	"slices"
	"strings"
	"testing"

	"queens.test/queens.git/internal/dev/testkit"
)

func TestCertifyTakesTheReportedLists(t *testing.T) {
	t.Parallel()
	testkit.Program(t, "cadical")
	lists := 0
	for _, row := range testkit.Table(t, testkit.Sample("reported", "index.tsv")) {
		args := strings.Fields(row[0])
		flag := slices.Index(args, "--boards")
		if args[0] != "certify" || flag < 0 {
			continue
		}
		lists++
		args[flag+1] = testkit.Sample("reported", args[flag+1])
		if got := queens(t, testkit.Atoi(t, row[1]), args...); !strings.Contains(got, row[3]) {
			t.Errorf("%s: %s", row[0], got)
		}
	}
	if lists < 8 {
		t.Errorf("only %d lists were tried", lists)
	}
}
