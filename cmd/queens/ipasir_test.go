//go:build linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"queens.test/queens.git/internal/dev/plantedlib"
	"queens.test/queens.git/internal/dev/testkit"
)

func TestNoLibraryOutlivesTheCommand(t *testing.T) {
	library := plantedlib.Shared(t)
	for _, c := range []struct {
		args, fault string
		starts      int // of the library before the signal: one to try it, and one to solve
		signal      syscall.Signal
		code        int
	}{
		{"count 4", "none", 2, 0, 0},
		{"count 4", "hangs", 2, syscall.SIGINT, 130},
		{"count 4", "hangs", 2, syscall.SIGKILL, -1},
		{"compare 4 --timeout 1s", "hangs", 1, 0, 3},
	} {
		pids := filepath.Join(t.TempDir(), "pids")
		cmd := begin(t, []string{"PLANTED=" + c.fault, "PLANTED_PIDS=" + pids}, append(strings.Fields(c.args), "--ipasir", library)...)
		eventually(t, "the library starts", func() bool {
			log, _ := os.ReadFile(pids) // it may not be there yet
			return strings.Count(string(log), "\n") >= c.starts
		})
		if err := cmd.Process.Signal(c.signal); err != nil {
			t.Fatal(err)
		}
		if got := codeOf(cmd.Wait()); got != c.code {
			t.Errorf("%s on %v: exit code %d, want %d", c.args, c.signal, got, c.code)
		}
		eventually(t, fmt.Sprintf("%s on %v leaves no process", c.args, c.signal), func() bool { return processesWith(pids) == nil })
	}
}

// Ten queens are split into parts, each for a new solver.
func TestDebiansCadicalListsTenQueens(t *testing.T) {
	if out := queens(t, 0, "compare", "10", "--ipasir", "debian="+plantedlib.Debian(t), "--format", "csv"); strings.Count(out, ",agree,724,") != 2 {
		t.Error(out)
	}
}

func TestCheckClearsARightLibraryForAMinute(t *testing.T) {
	testkit.Long(t)
	queens(t, 0, "check", "--ipasir", plantedlib.Right(t), "--time", "1m")
}
