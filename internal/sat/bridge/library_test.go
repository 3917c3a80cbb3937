//go:build unix

package bridge

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"queens.test/queens.git/internal/dev/plantedlib"
	"queens.test/queens.git/internal/dev/testkit"
	"queens.test/queens.git/internal/files"
	"queens.test/queens.git/internal/text/shellwords"
)

func open(t *testing.T, path string) Library {
	t.Helper()
	l, err := Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	s := l.Alone()
	defer s.Abandon()
	if satisfiable, err := s.Solve(t.Context()); !satisfiable {
		t.Fatal(err)
	}
	return l
}

func wantRefused(t *testing.T, path, want string) {
	t.Helper()
	if _, err := Open(t.Context(), path); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%s: got %v, want %q", path, err, want)
	}
}

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o777); err != nil {
		t.Fatal(err)
	}
	return path
}

// countLinks makes $CC a compiler that counts its runs.
func countLinks(t *testing.T) func() int {
	log := filepath.Join(t.TempDir(), "the log")
	t.Setenv("CC", write(t, filepath.Join(t.TempDir(), "counting-cc"), "#!/bin/sh\necho >>"+shellwords.Join(log)+"; exec cc \"$@\""))
	return func() int {
		text, _ := os.ReadFile(log) // there may be none
		return len(text)
	}
}

func TestAStaticLibraryIsLinkedOnceForEachContent(t *testing.T) {
	path, other := plantedlib.Static(t), plantedlib.Static(t, "-Dipasir_signature=unnamed")
	links := countLinks(t)
	first := open(t, path)
	if again := open(t, path); links() != 1 || again.Version != first.Version || !strings.HasPrefix(first.Version, "planted 1 sha256:") {
		t.Errorf("%d links for %q and %q", links(), first.Version, again.Version)
	}
	write(t, first.program, "damaged")
	if open(t, path).Version != first.Version || links() != 2 {
		t.Errorf("%d links after damage to the cache", links())
	}
	long := time.Now().Add(-2 * keepBridges)
	if err := os.Chtimes(first.program, long, long); err != nil || os.Rename(other, path) != nil {
		t.Fatal(err)
	}
	if changed := open(t, path); links() != 3 || !strings.HasPrefix(changed.Version, "sha256:") || strings.HasSuffix(first.Version, changed.Version) {
		t.Errorf("%d links, and %q has become %q", links(), first.Version, changed.Version)
	}
	if left, _ := os.ReadDir(filepath.Dir(first.program)); len(left) != 1 {
		t.Errorf("the cache holds %v", left)
	}
}

func TestSeveralMayLinkAtOnce(t *testing.T) {
	testkit.Long(t)
	path := plantedlib.Static(t)
	var all errgroup.Group
	for range 3 {
		all.Go(func() error {
			_, err := Open(t.Context(), path)
			return err
		})
	}
	if err := all.Wait(); err != nil {
		t.Error(err)
	}
}

func TestASharedLibraryIsLoadedByItsPath(t *testing.T) {
	path := plantedlib.Shared(t, "-Wl,-soname,libother.so.3")
	t.Chdir(filepath.Dir(path))
	open(t, filepath.Base(path))
	t.Setenv("PLANTED", "dies-in-loading")
	wantRefused(t, path, "cannot be loaded (signal: segmentation fault")
}

func TestWhatLDFLAGSAddsIsPartOfTheVersion(t *testing.T) {
	path := plantedlib.Static(t, "-Dgetchar=elsewhere")
	wantRefused(t, path, "elsewhere")
	t.Chdir(t.TempDir())
	t.Setenv("LIBRARY_PATH", "found")
	if err := cmp.Or(os.Mkdir("more", 0o777), os.Symlink("more", "found")); err != nil {
		t.Fatal(err)
	}
	spellings := []string{"-L more -lmore", "-lmore"}
	if runtime.GOOS == "linux" && os.Getenv("QUEENS_LONG") != "" {
		spellings = append(spellings, "-Lmore -lmore", "-Lmore -l:libmore.a", "-Wl,--whole-archive,more/libmore.a,--no-whole-archive", "more.o")
	}
	for _, flags := range spellings {
		t.Setenv("LDFLAGS", flags)
		build := func(body string) (version, bridgeSum string) {
			plantedlib.Run(t, "cc", "-c", "-o", "more.o", write(t, "more.c", "int elsewhere(void) "+body))
			plantedlib.Run(t, "ar", "rcs", "more/libmore.a", "more.o")
			l := open(t, path)
			bridgeSum, err := files.Sum(l.program)
			if err != nil || len(l.Files) != 2 {
				t.Errorf("%s: the files are %q: %v", flags, l.Files, err)
			}
			return l.Version, bridgeSum
		}
		version, bridge := build("{ return 1; }")
		nextVersion, nextBridge := build("{ return 2; }")
		if version == nextVersion || bridge == nextBridge {
			t.Errorf("%s: %s with the bridge %s became %s with %s", flags, version, bridge, nextVersion, nextBridge)
		}
	}
}

func TestWhatASharedLibraryLoadsIsPartOfTheVersion(t *testing.T) {
	testkit.Program(t, "ldd")
	dir := t.TempDir()
	build := func(body string) {
		plantedlib.Run(t, "cc", "-shared", "-fPIC", "-o", dir+"/libmore.so", write(t, dir+"/more.c", "int elsewhere(void) "+body))
	}
	build("{ return 1; }")
	path := plantedlib.Shared(t, "-Dgetchar=elsewhere", "-Wl,--no-as-needed", dir+"/libmore.so")
	before := open(t, path).Version
	build("{ return 2; }")
	if after := open(t, path).Version; after == before {
		t.Error("both are ", after)
	}
}

func TestMissingFunctionsAreNamed(t *testing.T) {
	rename := []string{"-Dipasir_failed=a", "-Dipasir_assume=b"}
	wantRefused(t, plantedlib.Static(t, rename...), "it lacks ipasir_assume, ipasir_failed;")
	wantRefused(t, plantedlib.Shared(t, rename...), "it lacks ipasir_assume, ipasir_failed;")
}

func TestWhatIsNoLibraryIsRefused(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("XDG_CACHE_HOME", dir)
	t.Setenv("CC", "no-such-compiler")
	for path, want := range map[string]string{
		dir:                                    "no regular file",
		dir + "/none.a":                        "no such file",
		write(t, dir+"/empty.a", ""):           "neither a static library",
		testkit.Sample("counts.tsv"):           "neither a static library",
		write(t, dir+"/thin.a", "!<thin>\n"):   "thin archive",
		write(t, dir+"/proper.a", "!<arch>\n"): `a C compiler to link it, and "no-such-compiler" was not found`,
	} {
		wantRefused(t, path, want)
	}
}

func TestOnlyAPrivateFolderIsACache(t *testing.T) {
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	t.Setenv("HOME", "")
	t.Setenv("XDG_CACHE_HOME", "")
	dir, err := cacheDir()
	if err != nil || filepath.Dir(dir) != temp {
		t.Fatal(dir, err)
	}
	if err := os.Chmod(dir, 0o777); err != nil {
		t.Fatal(err)
	}
	if _, err := cacheDir(); err == nil || !strings.Contains(err.Error(), "others may write") {
		t.Error(err)
	}
}
