//go:build linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// eventually waits for a condition. Its limit only keeps a failure from hanging.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatal("it never came about that", what)
		}
	}
}

func begin(t *testing.T, env []string, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "queens", args...)
	cmd.Env = append(os.Environ(), env...)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	return cmd
}

// processesWith returns the processes whose environment has the text.
func processesWith(text string) (pids []int) {
	paths, _ := filepath.Glob("/proc/[0-9]*/environ")
	for _, path := range paths {
		if env, _ := os.ReadFile(path); strings.Contains(string(env), text) {
			pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(path)))
			pids = append(pids, pid)
		}
	}
	return pids
}

func TestNothingOutlivesTheCommand(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		args   string
		signal syscall.Signal
		code   int
	}{
		{"compare 4 --timeout 3s", 0, 3},
		{"compare 4", syscall.SIGINT, 130},
		{"compare 4", syscall.SIGKILL, -1},
		{"count 4", syscall.SIGINT, 130},
		{"count 4", syscall.SIGKILL, -1},
		{"count 4", syscall.SIGHUP, 130},
	} {
		scratch, pids := t.TempDir(), filepath.Join(t.TempDir(), "pids")
		cmd := begin(t, []string{"TMPDIR=" + scratch, "PLANTED_PIDS=" + pids},
			append(strings.Fields(c.args), "--solver", "planted hangs-with-child {cnf}")...)
		eventually(t, "the solver starts its child", func() bool { _, err := os.Stat(pids); return err == nil })
		if err := cmd.Process.Signal(c.signal); err != nil {
			t.Fatal(err)
		}
		if got := codeOf(cmd.Wait()); got != c.code {
			t.Errorf("%s on %v: exit code %d, want %d", c.args, c.signal, got, c.code)
		}
		eventually(t, fmt.Sprintf("%s on %v leaves no process and no file", c.args, c.signal), func() bool {
			left, _ := os.ReadDir(scratch)
			return len(left) == 0 && processesWith(pids) == nil
		})
	}
}

// A scheduler signals every process of a job, the guards too.
func TestASignalToTheWholeJobLeavesNoFiles(t *testing.T) {
	t.Parallel()
	scratch, pids := t.TempDir(), filepath.Join(t.TempDir(), "pids")
	cmd := begin(t, []string{"TMPDIR=" + scratch, "PLANTED_PIDS=" + pids}, "compare", "4", "--solver", "planted hangs-with-child {cnf}")
	eventually(t, "the solver starts its child", func() bool { _, err := os.Stat(pids); return err == nil })
	for _, pid := range processesWith(pids) {
		_ = syscall.Kill(pid, syscall.SIGTERM) // it may have ended with another
	}
	if code := codeOf(cmd.Wait()); code != 130 && code != 2 {
		t.Errorf("exit code %d", code)
	}
	eventually(t, "no process and no file is left", func() bool {
		left, _ := os.ReadDir(scratch)
		return len(left) == 0 && processesWith(pids) == nil
	})
}

func TestInterruptEndsALongCount(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	cmd := begin(t, nil, "count", "25", "--threads", "1", "--results", dir)
	eventually(t, "the count starts", func() bool { _, err := os.Stat(filepath.Join(dir, "experiment.json")); return err == nil })
	if err := cmd.Process.Signal(syscall.SIGINT); err != nil || codeOf(cmd.Wait()) != 130 {
		t.Errorf("%v, %v", err, cmd.ProcessState)
	}
}

// untimed keeps the columns of a CSV report that two runs must share.
func untimed(csv string) (kept string) {
	header := strings.Split(csv[:strings.IndexByte(csv, '\n')], ",")
	for line := range strings.Lines(csv) {
		for i, cell := range strings.Split(line, ",") {
			if len(header) == 1 || strings.Contains(" problem engine encoding verdict count clauses conflicts ", " "+header[i]+" ") {
				kept += cell + " "
			}
		}
	}
	return kept
}

func TestKilledExperimentsResume(t *testing.T) {
	t.Parallel()
	for _, line := range []string{"count 15 --kernel portable --threads 1", "compare 4..7 --repeat 2 --shuffle 1 --format csv"} {
		args := strings.Fields(line)
		want := untimed(queens(t, 0, args...))
		dir := t.TempDir()
		args = append(args, "--results", dir)
		pieces := func() []string { found, _ := filepath.Glob(filepath.Join(dir, "pieces", "[^.]*")); return found }
		for _, saved := range []int{1, 5, 12} {
			cmd := begin(t, nil, args...)
			eventually(t, "pieces are saved", func() bool { return len(pieces()) >= saved })
			_, _ = cmd.Process.Kill(), cmd.Wait() // on a fast machine it may have finished
		}
		if err := os.Truncate(pieces()[0], 50); err != nil { // as if the machine had died
			t.Fatal(err)
		}
		queens(t, 3, "report", dir)
		rival := begin(t, nil, args...)
		if got := untimed(queens(t, 0, args...)); got != want || rival.Wait() != nil {
			t.Errorf("%s resumed to %q, want %q; the second writer: %v", line, got, want, rival.ProcessState)
		}
		if got := untimed(queens(t, 0, "report", dir, "--format", "csv")); got != want {
			t.Errorf("%s is reported as %q, want %q", line, got, want)
		}
	}
}
