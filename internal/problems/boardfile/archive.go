package boardfile

import (
	"archive/tar"
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"queens.test/queens.git/internal/files"
)

const (
	tarBlock       = 512
	tarMagicOffset = 257
)

var errArchiveCutShort = errors.New("the archive is cut short")

// sniffArchive returns the decompressed content of r, and whether it is a tar archive.
func sniffArchive(r io.Reader) (content io.Reader, isArchive bool, err error) {
	if content, err = files.Decompress(r); err != nil {
		return nil, false, err
	}
	head, err := io.ReadAll(io.LimitReader(content, tarBlock))
	magic := string(head[min(len(head), tarMagicOffset):])
	isArchive = strings.HasPrefix(magic, "ustar\x00") || strings.HasPrefix(magic, "ustar  \x00")
	return io.MultiReader(bytes.NewReader(head), content), isArchive, err
}

type countingReader struct {
	r io.Reader
	n int64
}

func (c *countingReader) Read(p []byte) (int, error) {
	n, err := c.r.Read(p)
	c.n += int64(n)
	return n, err
}

func (l *loader) archive(name string, content io.Reader) error {
	before := len(l.problems)
	in := &countingReader{r: content}
	members := tar.NewReader(in)
	for {
		header, err := nextMember(members, in)
		if err == io.EOF {
			break
		}
		if err != nil {
			return inFile(name, err)
		}
		if err := l.member(name, header, members); err != nil {
			return err
		}
	}
	// A compressor's checksum comes only after the archive's end.
	if _, err := io.Copy(io.Discard, in); err != nil {
		return inFile(name, err)
	}
	if len(l.problems) == before {
		return fmt.Errorf("%s: the archive holds no board files", name)
	}
	slices.SortStableFunc(l.problems[before:], func(a, b Named) int { return compareNatural(a.Name, b.Name) })
	return nil
}

// nextMember is Next, except that it insists on the zeros that close an archive.
func nextMember(members *tar.Reader, in *countingReader) (header *tar.Header, err error) {
	_, err = io.Copy(io.Discard, members)
	end := in.n
	if err == nil {
		header, err = members.Next()
	}
	if err == io.ErrUnexpectedEOF || err == io.EOF && in.n-end < 2*tarBlock {
		err = errArchiveCutShort
	}
	return header, err
}

func (l *loader) member(archive string, header *tar.Header, content io.Reader) error {
	inside := path.Clean("/" + header.Name)
	name := archive + inside
	switch {
	case header.Typeflag == tar.TypeDir || header.Typeflag == tar.TypeXGlobalHeader:
	case slices.ContainsFunc(strings.Split(inside, "/"), isHidden):
	case l.skipsByName(name, path.Base(inside)):
	case header.Typeflag != tar.TypeReg:
		l.warnIrregular(name)
	default:
		return l.boardFile(name, content)
	}
	return nil
}
