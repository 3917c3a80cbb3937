package bridge

import (
	"bytes"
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
	content  []byte   // the sum of the library, and of what $LDFLAGS adds to it
	program  string   // in the cache, named after all that goes into it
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
	if b.content, err = b.sum(); err != nil {
		return b, err
	}
	name := sha256.New()
	fmt.Fprintf(name, "%s %s %s %q %q", source, runtime.GOOS, runtime.GOARCH, b.compiler, b.extra)
	if b.static { // one bridge loads any shared library
		name.Write(b.content)
	}
	dir, err := cacheDir()
	b.program = filepath.Join(dir, fmt.Sprintf("%.16x", name.Sum(nil)))
	return b, err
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

// namedFiles returns the files that linker flags name, outright or by -L and -l.
func namedFiles(flags []string) []string {
	candidates := slices.Clone(flags)
	for _, flag := range flags {
		if name, ok := strings.CutPrefix(flag, "-l"); ok {
			for _, other := range flags {
				if dir, ok := strings.CutPrefix(other, "-L"); ok {
					candidates = append(candidates, filepath.Join(dir, "lib"+name+".a"), filepath.Join(dir, "lib"+name+".so"))
				}
			}
		}
	}
	return slices.DeleteFunc(candidates, func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || !info.Mode().IsRegular()
	})
}

func (b build) sum() ([]byte, error) {
	paths := []string{b.path}
	if b.static {
		paths = append(paths, namedFiles(b.extra)...)
	}
	hash := sha256.New()
	for _, path := range paths {
		f, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		_, err = io.Copy(hash, f)
		if f.Close(); err != nil {
			return nil, err
		}
	}
	return hash.Sum(nil), nil
}

// link puts the bridge into the cache, whole or not at all, so several processes may do it at once.
func (b build) link(ctx context.Context) error {
	if _, err := exec.LookPath(b.compiler[0]); err != nil {
		return fmt.Errorf("it takes a C compiler to link it, and %q was not found; install one, or name it in $CC", b.compiler[0])
	}
	prune(filepath.Dir(b.program))
	dir, err := os.MkdirTemp(filepath.Dir(b.program), "linking-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	text, program := filepath.Join(dir, "bridge.c"), filepath.Join(dir, "bridge")
	if err := os.WriteFile(text, source, 0o600); err != nil {
		return err
	}
	args := b.command(program, text, "-DSHARED", "-ldl")
	if b.static {
		args = b.command(program, text, b.path)
	}
	// A machine with only a C compiler has no C++ library, so that is the second try.
	if err = compile(ctx, args); err != nil && !errors.Is(err, errLacks) {
		err = compile(ctx, append(args, cxxLibrary()))
	}
	if err != nil {
		return err
	}
	if content, err := b.sum(); err != nil || !bytes.Equal(content, b.content) {
		return errors.New("it changed while it was being linked")
	}
	return os.Rename(program, b.program)
}

// cxxLibrary returns the flag that links a C program with code written in C++.
func cxxLibrary() string {
	if runtime.GOOS == "linux" {
		return "-lstdc++"
	}
	return "-lc++"
}

func compile(ctx context.Context, args []string) error {
	args = append([]string{"env", "LC_ALL=C"}, args...) // its complaints are read
	exit, err := proc.Run(ctx, proc.Command{Args: args}, func(io.Reader) error { return nil })
	if err != nil || exit.Code == 0 {
		return err
	}
	return refusal(fmt.Sprintf("the compiler cannot link it (%s), and $LDFLAGS may name what else it needs", exit.Status), exit.Stderr.String())
}
