package files

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

func writeFormula(w io.Writer) error {
	_, err := io.WriteString(w, formula)
	return err
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contentOf(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func TestWritePacksByEnding(t *testing.T) {
	for name, magic := range map[string]string{"f.cnf": "1 -2", "f.cnf.gz": "\x1f\x8b", "F.XZ": xzMagic, strings.Repeat("n", 250): "1 -2"} {
		path := filepath.Join(t.TempDir(), name)
		must(t, Write(path, writeFormula))
		data := contentOf(t, path)
		if got, err := readText([]byte(data)); got != formula || err != nil || !strings.HasPrefix(data, magic) {
			t.Errorf("%s holds %.12q, %v", name, data, err)
		}
	}
}

func TestFailedWriteLeavesTheOldFile(t *testing.T) {
	dir, failure := t.TempDir(), errors.New("failure")
	path := filepath.Join(dir, "f")
	must(t, Write(path, writeFormula))
	err := Write(path, func(w io.Writer) error {
		w.Write(make([]byte, 3*writeBuffer))
		return failure
	})
	if entries, _ := os.ReadDir(dir); err != failure || len(entries) != 1 || contentOf(t, path) != formula {
		t.Errorf("got %v and the files %v", err, entries)
	}
}

func TestCancelledWriteLeavesNothingWhileStillBusy(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("an open file cannot be removed")
	}
	dir := t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	err := WriteContext(ctx, filepath.Join(dir, "f"), func(io.Writer) error {
		cancel()
		for range 10_000 {
			if entries, _ := os.ReadDir(dir); len(entries) == 0 {
				return ctx.Err()
			}
			time.Sleep(time.Millisecond)
		}
		return errors.New("the unfinished file is still there")
	})
	if err != context.Canceled {
		t.Error(err)
	}
}

func TestWriteErrorsNameThePath(t *testing.T) {
	dir := t.TempDir()
	paths := []string{dir, "", filepath.Join(dir, "missing", "f"), filepath.Join(dir, "f.bz2")}
	if runtime.GOOS == "linux" {
		paths = append(paths, "/dev/full")
	}
	for _, path := range paths {
		if err := Write(path, writeFormula); err == nil || !strings.HasPrefix(err.Error(), "write "+path+": ") || strings.Contains(err.Error(), ".tmp") {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

func TestWriteKeepsLinksAndModes(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs symbolic links")
	}
	dir := t.TempDir()
	link, target := filepath.Join(dir, "link"), filepath.Join(dir, "target")
	must(t, os.Symlink("target", link))
	must(t, Write(link, func(io.Writer) error { return nil }))
	must(t, os.Chmod(target, 0o600))
	must(t, Write(link, writeFormula))
	info, err := os.Stat(target)
	must(t, err)
	if contentOf(t, target) != formula || info.Mode().Perm() != 0o600 {
		t.Errorf("the target has mode %v and %d bytes", info.Mode(), info.Size())
	}
}

func TestWriteAppendsToARedirectedDescriptor(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs /dev/fd")
	}
	file, err := os.Create(filepath.Join(t.TempDir(), "log"))
	must(t, err)
	defer file.Close()
	fmt.Fprint(file, "earlier\n")
	must(t, Write(fmt.Sprintf("/dev/fd/%d", file.Fd()), writeFormula))
	if got := contentOf(t, file.Name()); got != "earlier\n"+formula {
		t.Errorf("the file holds %.20q", got)
	}
}
