//go:build unix

package proc

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestAFingerprintFollowsTheProgramBehindAWrapper(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	for command, file := range map[string]string{
		"sh solver.sh {cnf}":                      "solver.sh",
		"timeout 10 mysolver {cnf}":               "mysolver",
		"env A=1 ./mysolver {cnf}":                "mysolver",
		"sh -c 'cat {cnf}|mysolver; exit'":        "mysolver",
		`sh -c 'exec "./my solver" {cnf}'`:        "my solver",
		"timeout 10 sh ./mysolver --rules=lib.py": "lib.py",
	} {
		args, err := Find(command)
		if err != nil {
			t.Fatal(err)
		}
		var prints []string
		for _, build := range []string{"one", "two", "one"} {
			if err := os.WriteFile(file, []byte(build), 0o777); err != nil {
				t.Fatal(err)
			}
			prints = append(prints, Fingerprint(args))
		}
		if prints[0] == prints[1] || prints[0] != prints[2] {
			t.Errorf("%s: %v", command, prints)
		}
	}
}

func TestAFingerprintIgnoresALog(t *testing.T) {
	t.Chdir(t.TempDir())
	args := []string{"/bin/sh", "log.txt", "-c", "cat {cnf} >>log.txt"}
	before := Fingerprint(args)
	if err := os.WriteFile("log.txt", []byte("a run"), 0o666); err != nil || Fingerprint(args) != before {
		t.Errorf("%s became %s: %v", before, Fingerprint(args), err)
	}
}

func TestChildrenDieWithTheirProgram(t *testing.T) {
	errEnough := errors.New("enough")
	for script, stop := range map[string]error{"sleep 1000 & echo $!": nil, "sleep 1000 & echo $!; wait": errEnough} {
		var child int
		// The child holds the pipe open, so Run returns only once it is dead.
		_, err := Run(t.Context(), Command{Args: []string{"sh", "-c", script}}, func(r io.Reader) error {
			_, err := fmt.Fscan(r, &child)
			return cmp.Or(err, stop)
		})
		if err != stop {
			t.Errorf("%s: got %v", script, err)
		}
		for start := time.Now(); alive(child); time.Sleep(time.Millisecond) {
			if time.Since(start) > time.Minute {
				t.Fatalf("%s leaves its child behind", script)
			}
		}
	}
}

// alive does not count a zombie, which waits for a parent that is none of ours.
func alive(pid int) bool {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return syscall.Kill(pid, 0) == nil && !bytes.Contains(stat, []byte(") Z "))
}

func TestTheGuardTidiesUpAfterASignalToTheWholeJob(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	scratch, err := NewScratch()
	if err != nil {
		t.Fatal(err)
	}
	sleeper := exec.Command("sleep", "1000")
	if Isolate(sleeper); sleeper.Start() != nil {
		t.Fatal("no sleep")
	}
	g := scratch.guard
	g.watch(sleeper.Process.Pid)
	// This is more than a pipe holds, so the guard has set its trap once it is written.
	_, err = g.lifeline.Write(make([]byte, 100_000))
	err = errors.Join(err, g.shell.Process.Signal(syscall.SIGTERM), g.lifeline.Close(), g.mailboxIn.Close(), g.shell.Wait())
	if _, left := os.Stat(scratch.Dir); err != nil || left == nil || sleeper.Wait() == nil {
		t.Errorf("the folder or the program is left: %v", err)
	}
}

func TestASpareFolderKeepsOnlyAFileThatIsSafeToOverwrite(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	for script, want := range map[string]int{
		"touch kept other; mkdir sub":               1,
		`touch "$TMPDIR/a"; ln "$TMPDIR/a" kept`:    0,
		`touch "$TMPDIR/b"; ln -s "$TMPDIR/b" kept`: 0,
	} {
		scratch, err := NewScratch()
		if err != nil {
			t.Fatal(err)
		}
		command := Command{Args: []string{"sh", "-c", `cd "$0"; ` + script, scratch.Dir}, Scratch: scratch}
		_, errRun := Run(t.Context(), command, func(io.Reader) error { return nil })
		errEmpty := scratch.emptyBut("kept")
		if left, _ := os.ReadDir(scratch.Dir); len(left) != want || errRun != nil || errEmpty != nil {
			t.Errorf("%s leaves %v: %v, %v", script, left, errRun, errEmpty)
		}
		scratch.Remove()
	}
}

func TestASpareFolderServesTheNextCallAndGoesAtTheEnd(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	removeAll := KeepSpareFolders()
	first, err := ReuseScratch()
	if err != nil {
		t.Fatal(err)
	}
	first.Spare("")
	if second, _ := ReuseScratch(); second != first {
		t.Error("the folder is not used again")
	}
	first.Spare("")
	removeAll()
	if _, err := os.Stat(first.Dir); err == nil || alive(first.guard.shell.Process.Pid) {
		t.Error("the folder or its guard is left")
	}
}

func TestAnExcerptKeepsBothEnds(t *testing.T) {
	var e Excerpt
	fmt.Fprint(&e, "first\n", strings.Repeat("c filler\n", 200_000), "last\n")
	if text := e.String(); len(text) > 3*excerptBytes || Quote(text) == "nothing" || !strings.HasPrefix(text, "first") || !strings.HasSuffix(text, "last\n") {
		t.Errorf("got %d bytes, %s", len(text), Quote(text))
	}
}

func TestNames(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	if err := os.WriteFile(filepath.Join(dir, "k=3"), nil, 0o777); err != nil {
		t.Fatal(err)
	}
	for value, want := range map[string]string{
		"mine=sh {cnf}":    "mine",
		"v1.2+x=sh -o a=b": "v1.2+x",
		"sh --seed=1":      "",
		"env A=1 sh":       "",
		"./a=b {cnf}":      "",
		"k=3 {cnf}":        "", // a program of that name keeps its meaning
	} {
		if name, rest := CutName(value); name != want || !strings.HasSuffix(value, rest) || name == "" && rest != value {
			t.Errorf("%s is cut into %q and %q", value, name, rest)
		}
	}
}
