// Package files reads files however they were packed or encoded, and writes
// them whole or not at all.
//
// Start at [Text] and [Write]. set.go writes several files without replacing any of the
// user's.
package files

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"errors"
	"fmt"
	"io"

	"github.com/mikelolasagasti/xz"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxUnpacked     int64 = 16 << 30
	maxXZDictionary       = 256 << 20 // four times what xz -9 asks for
	longestMagic          = 6
)

// ErrZeroBytes is for a reader of [Text] that comes upon a zero byte.
var ErrZeroBytes = errors.New("this is binary data, UTF-32, or UTF-16 without a byte-order mark: save text as UTF-8")

// Text is [Decompress] for text: it also drops a byte-order mark, and turns
// UTF-16 that has one into UTF-8. All other bytes pass unchanged.
func Text(r io.Reader) (io.Reader, error) {
	content, err := Decompress(r)
	if err != nil {
		return nil, err
	}
	return transform.NewReader(content, unicode.BOMOverride(transform.Nop)), nil
}

type compression struct {
	name, magic string
	open        func(*bufio.Reader) (io.Reader, error) // nil if not supported
}

var compressions = []compression{
	{"gzip", "\x1f\x8b", func(r *bufio.Reader) (io.Reader, error) { return gzip.NewReader(r) }},
	{"bzip2", "BZh", func(r *bufio.Reader) (io.Reader, error) { return bzip2.NewReader(r), nil }},
	{"xz", "\xfd7zXZ\x00", func(r *bufio.Reader) (io.Reader, error) { return xz.NewReader(r, maxXZDictionary) }},
	{"zip (also .xlsx and .ods)", "PK\x03\x04", nil},
	{"zip", "PK\x05\x06", nil},
	{"zstd", "\x28\xb5\x2f\xfd", nil},
	{"lz4", "\x04\x22\x4d\x18", nil},
	{"lzma", "\x5d\x00\x00", nil},
	{"lzip", "LZIP\x01", nil},
	{"7z", "7z\xbc\xaf\x27\x1c", nil},
	{"rar", "Rar!\x1a\x07", nil},
	{"compress (.Z)", "\x1f\x9d", nil},
	{"binary Office (.xls, .doc)", "\xd0\xcf\x11\xe0\xa1\xb1", nil},
}

// Decompress returns the content of r, unpacked as it is read if its first
// bytes are those of gzip, bzip2 or xz. Data that is cut short or damaged ends
// in an error, never in a plain [io.EOF].
func Decompress(r io.Reader) (io.Reader, error) { return decompress(r, maxUnpacked) }

func decompress(r io.Reader, limit int64) (io.Reader, error) {
	in := bufio.NewReaderSize(&stickyReader{r: r}, 16<<10)
	head, err := in.Peek(longestMagic)
	if err != nil && err != io.EOF {
		return nil, err
	}
	for _, c := range compressions {
		if !bytes.HasPrefix(head, []byte(c.magic)) {
			continue
		}
		if c.open == nil {
			return nil, fmt.Errorf("the %s format is not supported: use plain text, gzip, bzip2 or xz", c.name)
		}
		content, err := c.open(in)
		if err != nil {
			return nil, unpackError(c.name, err)
		}
		return &unpacker{content: content, format: c.name, limit: limit}, nil
	}
	return in, nil
}

// An unpacker limits a decompressor's output and explains its errors.
type unpacker struct {
	content     io.Reader
	format      string
	size, limit int64
	err         error
}

func (u *unpacker) Read(p []byte) (n int, err error) {
	if u.err != nil {
		return 0, u.err
	}
	n, u.err = u.content.Read(p)
	u.size += int64(n)
	if u.size > u.limit {
		n, u.err = 0, fmt.Errorf("the %s data unpacks to more than the limit of %d GiB", u.format, u.limit>>30)
	} else if u.err != nil && u.err != io.EOF {
		u.err = unpackError(u.format, u.err)
	}
	return n, u.err
}

// unpackError hides io.ErrUnexpectedEOF, which callers of io.ReadFull take
// for the regular end of a file.
func unpackError(format string, err error) error {
	switch err {
	case io.ErrUnexpectedEOF, io.EOF, xz.ErrBuf:
		return fmt.Errorf("the %s data is cut short", format)
	case xz.ErrMemlimit:
		return fmt.Errorf("the xz data asks for too large a dictionary: the limit is %d MiB", maxXZDictionary>>20)
	}
	return fmt.Errorf("cannot unpack the %s data: %w", format, err)
}

// A stickyReader repeats its first error. A terminal reports its end only
// once, and would otherwise be waited for again after a peek.
type stickyReader struct {
	r   io.Reader
	err error
}

func (s *stickyReader) Read(p []byte) (n int, err error) {
	if s.err == nil {
		n, s.err = s.r.Read(p)
	}
	return n, s.err
}
