package files

import (
	"bufio"
	"compress/gzip"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/ulikunitz/xz"
)

const (
	writeBuffer = 64 << 10
	maxLinks    = 40
	maxTempBase = 200 // leaves room in a name of 255 bytes

	// xzDictionarySize is small because a formula repeats itself only at short
	// range, and the search for matches is fast while it stays in the cache.
	xzDictionarySize = 64 << 10
)

// Write creates or replaces the file at path with what write writes, packed
// if the name ends in .gz or .xz. If anything fails, the file is left as it
// was. Devices and pipes are written in place, and symbolic links followed.
//
// An error of write's own is returned as it is. Any other names path.
func Write(path string, write func(io.Writer) error) error {
	return WriteContext(context.Background(), path, write)
}

// WriteContext is [Write] for work that an interrupted program does not wait
// for: the unfinished file goes as soon as ctx ends, even if write is busy.
func WriteContext(ctx context.Context, path string, write func(io.Writer) error) error {
	pack, err := packerFor(path)
	if err != nil {
		return writeError(path, err)
	}
	out, err := openOutput(path)
	if err != nil {
		return writeError(path, err)
	}
	defer out.discard()
	if out.replaces != "" {
		defer context.AfterFunc(ctx, func() { os.Remove(out.file.Name()) })()
	}
	packed, err := pack(out.buffer)
	if err != nil {
		return writeError(path, err)
	}
	named := &namedWriter{w: packed, path: path}
	buffer := bufio.NewWriterSize(named, writeBuffer)
	if err := write(buffer); err != nil {
		return err
	}
	if err := buffer.Flush(); err != nil {
		return err
	}
	if err := packed.Close(); err != nil {
		return writeError(path, err)
	}
	return writeError(path, out.commit())
}

type packer func(io.Writer) (io.WriteCloser, error)

func packerFor(path string) (packer, error) {
	switch ending := strings.ToLower(filepath.Ext(path)); ending {
	case ".gz":
		return func(w io.Writer) (io.WriteCloser, error) { return gzip.NewWriterLevel(w, 3) }, nil
	case ".xz":
		return func(w io.Writer) (io.WriteCloser, error) {
			return xz.WriterConfig{DictCap: xzDictionarySize}.NewWriter(w)
		}, nil
	case ".bz2", ".zst", ".zip", ".lzma", ".lz4", ".7z":
		return nil, fmt.Errorf("writing %s files is not supported: use .gz or .xz", ending)
	}
	return func(w io.Writer) (io.WriteCloser, error) { return plain{w}, nil }, nil
}

type plain struct{ io.Writer }

func (plain) Close() error { return nil }

// A namedWriter puts the user's path into its errors.
type namedWriter struct {
	w    io.Writer
	path string
}

func (w *namedWriter) Write(p []byte) (int, error) {
	n, err := w.w.Write(p)
	return n, writeError(w.path, err)
}

// writeError names path in place of the temporary file. It keeps nil.
func writeError(path string, err error) error {
	if err == nil {
		return nil
	}
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	} else if e, ok := errors.AsType[*os.LinkError](err); ok {
		err = e.Err
	}
	return &fs.PathError{Op: "write", Path: path, Err: err}
}

// An output is an open file that may have to replace another one.
type output struct {
	file     *os.File
	buffer   *bufio.Writer
	replaces string // empty once file is in its place
}

func openOutput(path string) (*output, error) {
	old, err := os.Stat(path)
	if err != nil && (path == "" || !errors.Is(err, fs.ErrNotExist)) {
		return nil, err
	}
	target, isDescriptor := followLinks(path)
	if old != nil && (isDescriptor || !old.Mode().IsRegular()) {
		return open(path, os.O_APPEND, "")
	}
	if old != nil && old.Mode().Perm()&0o222 == 0 {
		return nil, fs.ErrPermission
	}
	dir, base := filepath.Split(target)
	base = strings.ToValidUTF8(base[:min(len(base), maxTempBase)], "")
	out, err := open(dir+"."+base+"."+rand.Text()[:10]+".tmp", os.O_CREATE|os.O_EXCL, target)
	if err == nil && old != nil {
		_ = out.file.Chmod(old.Mode().Perm()) // some file systems have no modes
	}
	return out, err
}

func open(path string, flags int, replaces string) (*output, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|flags, 0o666)
	if err != nil {
		return nil, err
	}
	return &output{file, bufio.NewWriterSize(file, writeBuffer), replaces}, nil
}

// followLinks returns the file that path leads to, which need not exist. It
// stops at a descriptor such as /dev/stdout: the file behind one belongs to
// the shell, and must not be replaced.
func followLinks(path string) (target string, isDescriptor bool) {
	for range maxLinks {
		dir, _ := filepath.Split(path)
		resolved, _ := filepath.EvalSymlinks(dir)
		if inProc, _ := filepath.Match("/proc/*/fd", resolved); inProc || resolved == "/dev/fd" {
			return path, true
		}
		link, err := os.Readlink(path)
		if err != nil {
			break
		}
		if path = link; !filepath.IsAbs(link) {
			path = dir + link // Join would resolve ".." without regard to links
		}
	}
	return path, false
}

func (o *output) commit() error {
	if err := o.buffer.Flush(); err != nil {
		return err
	}
	if o.replaces == "" {
		return o.file.Close()
	}
	if err := errors.Join(o.file.Sync(), o.file.Close()); err != nil {
		return err
	}
	err := os.Rename(o.file.Name(), o.replaces)
	if err == nil {
		o.replaces = ""
	}
	return err
}

// discard removes all traces of an output that was not committed.
func (o *output) discard() {
	o.file.Close()
	if o.replaces != "" {
		os.Remove(o.file.Name())
	}
}
