package files

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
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
	ending := strings.ToLower(filepath.Ext(path))
	if slices.Contains([]string{".bz2", ".zst", ".zip", ".lzma", ".lz4", ".7z"}, ending) {
		return writeError(path, fmt.Errorf("writing %s files is not supported: use .gz or .xz", ending))
	}
	file, replaces, err := openOutput(path)
	if err != nil {
		return writeError(path, err)
	}
	if replaces != "" {
		defer os.Remove(file.Name())
		defer context.AfterFunc(ctx, func() { os.Remove(file.Name()) })()
	}
	defer file.Close()
	if err := writePacked(namedWriter{file, path}, ending, write); err != nil {
		return err
	}
	if replaces == "" {
		return writeError(path, file.Close())
	}
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return writeError(path, err)
	}
	return writeError(path, os.Rename(file.Name(), replaces))
}

// writePacked buffers both sides of a compressor, which takes and gives small pieces.
func writePacked(file io.Writer, ending string, write func(io.Writer) error) error {
	return buffered(file, func(w io.Writer) (err error) {
		var packed io.WriteCloser
		switch ending {
		case ".gz":
			packed, err = gzip.NewWriterLevel(w, 3)
		case ".xz":
			packed, err = xz.WriterConfig{DictCap: xzDictionarySize}.NewWriter(w)
		default:
			return write(w)
		}
		if err != nil {
			return err
		}
		if err := buffered(packed, write); err != nil {
			return err
		}
		return packed.Close()
	})
}

func buffered(w io.Writer, write func(io.Writer) error) error {
	buffer := bufio.NewWriterSize(w, writeBuffer)
	if err := write(buffer); err != nil {
		return err
	}
	return buffer.Flush()
}

// A namedWriter puts the user's path into its errors.
type namedWriter struct {
	w    io.Writer
	path string
}

func (w namedWriter) Write(p []byte) (int, error) {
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

// openOutput opens path itself, or a new file that is to replace another one.
func openOutput(path string) (file *os.File, replaces string, err error) {
	old, err := os.Stat(path)
	if err != nil && (path == "" || !errors.Is(err, fs.ErrNotExist)) {
		return nil, "", err
	}
	target, isDescriptor := followLinks(path)
	if old != nil && (isDescriptor || !old.Mode().IsRegular()) {
		file, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		return file, "", err
	}
	if old != nil && old.Mode().Perm()&0o222 == 0 {
		return nil, "", fs.ErrPermission
	}
	dir, base := filepath.Split(target)
	base = strings.ToValidUTF8(base[:min(len(base), maxTempBase)], "")
	file, err = os.OpenFile(dir+"."+base+"."+rand.Text()[:10]+".tmp", os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil && old != nil {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no modes
	}
	return file, target, err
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
		path = link
		if !filepath.IsAbs(link) {
			path = dir + link // Join would resolve ".." without regard to links
		}
	}
	return path, false
}

// Create is [Write] for a file whose name the user has not chosen. It keeps a
// file that is there already, which is an error unless the content is the same.
func Create(path string, content []byte) error {
	old, err := os.ReadFile(path)
	switch {
	case err == nil && bytes.Equal(old, content):
		return nil
	case !errors.Is(err, fs.ErrNotExist):
		return NotOurs(path)
	}
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

// Same reports whether both paths lead to one file.
func Same(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}
