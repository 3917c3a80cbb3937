// Package plantedlib gives tests their IPASIR libraries: one with planted faults, and real ones.
// Start reading at [Shared]. The faults are in testdata/ipasir/planted.c.
package plantedlib

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"queens.test/queens.git/internal/dev/testkit"
)

// Source is the C file whose fault is the one that $PLANTED names.
func Source() string { return testkit.Sample("ipasir", "planted.c") }

// Shared builds Source as a shared library, and gives the test a cache of its own.
func Shared(t *testing.T, flags ...string) string {
	t.Helper()
	path := filepath.Join(folder(t), "libplanted.so")
	Run(t, "cc", append([]string{"-O1", "-shared", "-fPIC", "-o", path, Source()}, flags...)...)
	return path
}

// Static is Shared for a static library.
func Static(t *testing.T, flags ...string) string {
	t.Helper()
	dir := folder(t)
	object, path := filepath.Join(dir, "planted.o"), filepath.Join(dir, "libplanted.a")
	Run(t, "cc", append([]string{"-c", "-o", object, Source()}, flags...)...)
	Run(t, "ar", "rcs", path, object)
	return path
}

// folder has a name that a careless command line would trip over.
func folder(t *testing.T) string {
	ownCache(t)
	dir := filepath.Join(t.TempDir(), "Ada's solver $1")
	if err := os.Mkdir(dir, 0o777); err != nil {
		t.Fatal(err)
	}
	return dir
}

func ownCache(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("IPASIR needs a Unix system")
	}
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
}

// Run runs a program that must succeed.
func Run(t *testing.T, program string, args ...string) {
	t.Helper()
	if said, err := exec.Command(testkit.Program(t, program), args...).CombinedOutput(); err != nil {
		t.Fatalf("%s %q: %v\n%s", program, args, err, said)
	}
}

// Debian returns the library of libcadical-dev, in whose release 1.5.3 ipasir_val has a fault.
func Debian(t *testing.T) string {
	t.Helper()
	paths, _ := filepath.Glob("/usr/lib/*/libcadical.a")
	if len(paths) == 0 {
		missing(t, "libcadical-dev is not installed")
	}
	return linkable(t, paths[0])
}

// Right returns the library that $QUEENS_IPASIR names, which has no known fault.
func Right(t *testing.T) string {
	t.Helper()
	path := os.Getenv("QUEENS_IPASIR")
	if path == "" {
		missing(t, "QUEENS_IPASIR is not set")
	}
	return linkable(t, path)
}

func linkable(t *testing.T, path string) string {
	testkit.Program(t, "cc")
	ownCache(t)
	return path
}

// missing skips the test, except in CI.
func missing(t *testing.T, why string) {
	if os.Getenv("QUEENS_REQUIRE_TOOLS") != "" {
		t.Fatal(why)
	}
	t.Skip(why)
}
