package bridge

import (
	"cmp"
	"context"
	"crypto/sha256"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"queens.test/queens.git/internal/files"
	"queens.test/queens.git/internal/run/proc"
	"queens.test/queens.git/internal/text/shellwords"
)

//go:embed c/bridge.c
var source []byte

// A build is the way to make the bridge of one library.
type build struct {
	path     string // absolute
	static   bool
	compiler []string // $CC
	extra    []string // $LDFLAGS
	program  string   // in the cache
}

func newBuild(path string) (b build, err error) {
	if b.static, err = isStatic(path); err != nil {
		return b, err
	}
	if b.path, err = filepath.Abs(path); err != nil {
		return b, err
	}
	if b.compiler, err = shellwords.Split(cmp.Or(strings.TrimSpace(os.Getenv("CC")), "cc")); err != nil {
		return b, fmt.Errorf("$CC: %w", err)
	}
	if b.extra, err = shellwords.Split(os.Getenv("LDFLAGS")); err != nil {
		return b, fmt.Errorf("$LDFLAGS: %w", err)
	}
	dir, err := cacheDir()
	if err != nil {
		return b, err
	}
	key, err := b.cacheKey()
	b.program = filepath.Join(dir, key)
	return b, err
}

// linksOthers reports whether the user's flags may bring other files into the bridge.
func (b build) linksOthers() bool { return len(b.extra) > 0 || len(b.compiler) > 1 }

// cacheKey names the bridge after all that goes into it and is known before linking.
func (b build) cacheKey() (string, error) {
	key := sha256.New()
	fmt.Fprintf(key, "%s %s %s %q %q", source, runtime.GOOS, runtime.GOARCH, b.compiler, b.extra)
	if b.linksOthers() { // The same flags name other files in another folder.
		here, err := os.Getwd()
		if err != nil {
			return "", err
		}
		fmt.Fprintf(key, "%q %q", here, os.Getenv("LIBRARY_PATH"))
	}
	if b.static { // One bridge loads any shared library.
		sum, err := files.Sum(b.path)
		if err != nil {
			return "", err
		}
		fmt.Fprint(key, sum)
	}
	return fmt.Sprintf("%.16x", key.Sum(nil)), nil
}

// command links a C file. What is specific to the library goes between the file and $LDFLAGS.
func (b build) command(program, text string, library ...string) []string {
	return slices.Concat(b.compiler, []string{"-o", program, text}, library, b.extra, []string{"-lm", "-pthread"})
}

// Link returns the command that makes a program of a C file that calls the library.
func (l Library) Link(program, text string) []string {
	if l.static {
		return append(l.command(program, text, l.path), cxxLibrary())
	}
	return l.command(program, text, l.path, "-Wl,-rpath,"+filepath.Dir(l.path))
}

// link puts the bridge into the cache, whole or not at all, so several processes
// may do it at once. It returns the user's other files that the linker read.
func (b build) link(ctx context.Context) (linked []string, err error) {
	if _, err := exec.LookPath(b.compiler[0]); err != nil {
		return nil, fmt.Errorf("it takes a C compiler to link it, and %q was not found; install one, or name it in $CC", b.compiler[0])
	}
	prune(filepath.Dir(b.program))
	dir, err := os.MkdirTemp(filepath.Dir(b.program), "linking-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	text, program := filepath.Join(dir, "bridge.c"), filepath.Join(dir, "bridge")
	if err := os.WriteFile(text, source, 0o600); err != nil {
		return nil, err
	}
	args := b.command(program, text, "-DSHARED", "-ldl")
	if b.static {
		args = b.command(program, text, b.path)
	}
	args = append(args, traceFlag)
	trace, err := compile(ctx, args)
	// A machine with only a C compiler has no C++ library, so that is the second try.
	if err != nil && !errors.Is(err, errLacks) {
		trace, err = compile(ctx, append(args, cxxLibrary()))
	}
	if err != nil {
		return nil, err
	}
	key, err := b.cacheKey()
	if err != nil || key != filepath.Base(b.program) {
		return nil, errors.New("it changed while it was being linked")
	}
	return linkedFiles(trace), os.Rename(program, b.program)
}

// cxxLibrary returns the flag that links a C program with code written in C++.
func cxxLibrary() string {
	if runtime.GOOS == "linux" {
		return "-lstdc++"
	}
	return "-lc++"
}

// compile runs the compiler, and returns its standard output.
func compile(ctx context.Context, args []string) (string, error) {
	stdout, exit, err := output(ctx, args...)
	if err != nil || exit.Code == 0 {
		return stdout, err
	}
	return "", refusal(fmt.Sprintf("the compiler cannot link it (%s), and $LDFLAGS may name what else it needs", exit.Status), exit.Stderr.String())
}

// output runs a tool in the C locale, since what it says is read.
func output(ctx context.Context, args ...string) (string, proc.Exit, error) {
	var stdout strings.Builder
	exit, err := proc.Run(ctx, proc.Command{Args: append([]string{"env", "LC_ALL=C"}, args...)}, func(r io.Reader) error {
		_, err := io.Copy(&stdout, r)
		return err
	})
	return stdout.String(), exit, err
}
