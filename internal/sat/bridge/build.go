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
	"regexp"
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
	compiler []string // $CC
	flags    []string // what follows the source
	files    []string // the library, and what $LDFLAGS adds to it
	content  []byte   // their sum
	program  string   // in the cache, named after all that goes into it
}

func newBuild(l Library) (b build, err error) {
	if b.compiler, err = shellwords.Split(cmp.Or(strings.TrimSpace(os.Getenv("CC")), "cc")); err != nil {
		return b, fmt.Errorf("$CC: %w", err)
	}
	extra, err := shellwords.Split(os.Getenv("LDFLAGS"))
	if err != nil {
		return b, fmt.Errorf("$LDFLAGS: %w", err)
	}
	b.files = []string{l.Path}
	if l.Static {
		b.files = append(b.files, namedFiles(extra)...)
	}
	if b.content, err = sum(b.files); err != nil {
		return b, err
	}
	name := sha256.New()
	fmt.Fprintf(name, "%s %s %s %q %q", source, runtime.GOOS, runtime.GOARCH, b.compiler, extra)
	if l.Static {
		b.flags = slices.Concat([]string{l.Path}, extra, []string{"-lm", "-pthread"})
		name.Write(b.content)
	} else { // one bridge loads any shared library
		b.flags = slices.Concat([]string{"-DSHARED"}, extra, []string{"-ldl", "-pthread"})
	}
	dir, err := cacheDir()
	b.program = filepath.Join(dir, fmt.Sprintf("%.16x", name.Sum(nil)))
	return b, err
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

func sum(paths []string) ([]byte, error) {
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
	// Complaints are read below, so they must be in English.
	args := slices.Concat([]string{"env", "LC_ALL=C"}, b.compiler, []string{"-O1", "-o", program, text}, b.flags)
	// A machine with only a C compiler has no C++ library, so that is the second try.
	if err = compile(ctx, args); err != nil && !errors.Is(err, errLacks) {
		err = compile(ctx, append(args, CxxLibrary()))
	}
	if err != nil {
		return err
	}
	if content, err := sum(b.files); err != nil || !bytes.Equal(content, b.content) {
		return errors.New("it changed while it was being linked")
	}
	return os.Rename(program, b.program)
}

// CxxLibrary returns the flag that links a C program with code written in C++.
func CxxLibrary() string {
	if runtime.GOOS == "linux" {
		return "-lstdc++"
	}
	return "-lc++"
}

func compile(ctx context.Context, args []string) error {
	exit, err := proc.Run(ctx, proc.Command{Args: args}, func(io.Reader) error { return nil })
	if err != nil || exit.Code == 0 {
		return err
	}
	return refusal(fmt.Sprintf("the compiler cannot link it (%s), and $LDFLAGS may name what else it needs", exit.Status), exit.Stderr.String())
}

var (
	errLacks = errors.New("it lacks")
	// undefined is how the linkers of GNU, LLVM and Apple, and the bridge itself, miss a function.
	undefined = regexp.MustCompile(`(?:undefined (?:reference to .|symbol: )|  "_)(ipasir_\w+)`)
)

// refusal explains why a library is of no use, from what the linker or the loader said.
func refusal(what, said string) error {
	var missing []string
	for _, match := range undefined.FindAllStringSubmatch(said, -1) {
		missing = append(missing, match[1])
	}
	if len(missing) == 0 {
		return fmt.Errorf("%s; it said %s", what, lastLines(said))
	}
	slices.Sort(missing)
	return fmt.Errorf(`%w %s; IPASIR's functions must be exported, and in C++ be extern "C"`, errLacks, strings.Join(slices.Compact(missing), ", "))
}

// lastLines quotes the end of an output, which is where a dying program says why.
func lastLines(said string) string {
	const most, longest = 3, 300
	lines := strings.FieldsFunc(said, func(r rune) bool { return r == '\n' })
	if len(lines) == 0 {
		return "nothing"
	}
	lines = lines[max(0, len(lines)-most):]
	for i, line := range lines {
		lines[i] = fmt.Sprintf("%.*q", longest, line)
	}
	return strings.Join(lines, ", ")
}
