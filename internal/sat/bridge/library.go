// Package bridge calls an IPASIR library in another process: a small C program,
// built by the system's compiler, that is spoken to over pipes. So this program
// needs no cgo, and outlives the library's crashes.
//
// Start at [Open] in library.go. build.go links the program, and session.go speaks to it.
package bridge

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/files"
)

const (
	// loadTime is how long a library may take to be ready for its first call.
	loadTime        = 30 * time.Second
	signatureLength = 64 // bytes that are kept
)

// A Library is a file that has been found to offer IPASIR.
type Library struct {
	// Version is the library's signature, if it has one, and the start of the SHA-256 sum of its files.
	Version string
	// Files hold the solver's code: the library, and what it is linked with or loads.
	Files []string

	build
	memory     int64
	idle       *pool
	secondCall *probe
}

// Open makes the bridge to the library at path, tries it, and finds out which code it runs.
func Open(ctx context.Context, path string) (Library, error) {
	l, err := newLibrary(path)
	if err != nil {
		return l, err
	}
	var linked []string
	if l.linksOthers() { // The cache cannot know whether those files have changed.
		if linked, err = l.link(ctx); err != nil {
			return l, err
		}
	}
	signature, err := l.try(ctx)
	if err != nil {
		return l, err
	}
	if l.Files, err = l.codeFiles(ctx, linked); err != nil {
		return l, err
	}
	sum, err := files.Sum(l.Files...)
	l.Version = strings.TrimSpace(fmt.Sprintf("%s sha256:%.12s", signature, sum))
	return l, err
}

// Reopen uses the bridge that [Open] has left in the cache, as a worker process
// does for each run. The Library has no Version and no Files.
func Reopen(ctx context.Context, path string) (Library, error) {
	l, err := newLibrary(path)
	if err == nil {
		_, err = l.try(ctx)
	}
	return l, err
}

func newLibrary(path string) (Library, error) {
	if runtime.GOOS == "windows" {
		return Library{}, errors.New("IPASIR libraries need a Unix system, such as WSL")
	}
	b, err := newBuild(path)
	return Library{build: b, idle: new(pool), secondCall: &probe{done: make(chan struct{})}}, err
}

// try returns the library's signature. It links the bridge if the one in the
// cache is absent, damaged or from another system.
func (l Library) try(ctx context.Context) (string, error) {
	signature, err := l.signature(ctx)
	if err == nil || ctx.Err() != nil {
		return signature, err
	}
	if _, err := l.link(ctx); err != nil {
		return "", err
	}
	return l.signature(ctx)
}

// WithMemory returns l with a limit on the bytes that each process may hold. Zero is no limit.
func (l Library) WithMemory(limit int64) Library {
	l.memory = limit
	return l
}

// The first bytes of a shared library: ELF, Mach-O, and Mach-O for several processors.
var sharedMagics = []string{"\x7fELF", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe"}

func isStatic(path string) (bool, error) {
	info, err := os.Stat(path)
	if err != nil {
		return false, errors.Unwrap(err) // The caller adds the path to the message.
	}
	if !info.Mode().IsRegular() {
		return false, errors.New("it is no regular file; name the library itself, such as libsolver.a or libsolver.so")
	}
	f, err := os.Open(path)
	if err != nil {
		return false, errors.Unwrap(err)
	}
	defer f.Close()
	magic, err := io.ReadAll(io.LimitReader(f, 8))
	starts := func(with string) bool { return bytes.HasPrefix(magic, []byte(with)) }
	switch {
	case err != nil:
		return false, err
	case starts("!<arch>\n"):
		return true, nil
	case starts("!<thin>\n"):
		return false, errors.New("it is a thin archive, which only names its code, so a change would go unseen; make an ordinary one")
	case slices.ContainsFunc(sharedMagics, starts):
		return false, nil
	}
	return false, errors.New("it is neither a static library (.a) nor a shared one (.so, .dylib)")
}

// signature starts the bridge, and so shows whether the library loads.
func (l Library) signature(ctx context.Context) (string, error) {
	if err := touch(l.program); err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, loadTime, fmt.Errorf("it did not load in %v", loadTime))
	defer cancel()
	p, err := l.start()
	if err != nil {
		return "", err
	}
	defer p.close()
	letters, err := p.exchange(ctx, appendRequest(nil, opSignature, make([]cnf.Lit, signatureLength)), signatureLength)
	switch {
	case ctx.Err() != nil:
		return "", context.Cause(ctx)
	case err != nil:
		return "", refusal(fmt.Sprintf("it cannot be loaded (%s)", p.exit.Status), p.said())
	}
	text := make([]byte, len(letters))
	for i, letter := range letters {
		text[i] = byte(letter)
	}
	text = bytes.TrimRight(text, "\x00")
	return strings.Join(strings.Fields(strings.ToValidUTF8(string(text), "")), " "), nil
}
