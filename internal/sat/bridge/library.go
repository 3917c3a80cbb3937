// Package bridge calls an IPASIR library in another process: a small C program,
// built by the system's compiler, that is spoken to over pipes. So this program
// needs no cgo, and outlives the library's crashes.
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

	build
	memory     int64
	idle       *pool
	secondCall *probe
}

// Open builds the bridge to the library at path, or finds it in the cache, and tries it.
func Open(ctx context.Context, path string) (l Library, err error) {
	if runtime.GOOS == "windows" {
		return l, errors.New("IPASIR libraries need a Unix system, such as WSL")
	}
	if l.build, err = newBuild(path); err != nil {
		return l, err
	}
	signature, err := l.signature(ctx)
	if err != nil && ctx.Err() == nil { // a bridge in the cache may also be damaged, or from another system
		if err = l.link(ctx); err == nil {
			signature, err = l.signature(ctx)
		}
	}
	l.Version = strings.TrimSpace(fmt.Sprintf("%s sha256:%.6x", signature, l.content))
	l.idle, l.secondCall = new(pool), &probe{done: make(chan struct{})}
	return l, err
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
		return false, errors.Unwrap(err) // the caller names the path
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
