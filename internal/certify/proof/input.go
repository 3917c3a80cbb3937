package proof

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
	"math"
	"slices"

	"queens.test/queens.git/internal/files"
)

const (
	sniffLength = 4096
	// A head grows while it has no lemma to show the format. The longest holds
	// the deletion of every clause of the largest formula.
	shortestHead, longestHead = 64 << 10, 64 << 20
)

// An input is a proof, unpacked and decoded, from its first step on.
type input struct {
	format Format
	binary bool
	head   []byte
	rest   *io.LimitedReader // only to count
}

// open takes the number of the formula's clauses, which LRAT's IDs follow.
func open(r io.Reader, clauses int) (*input, error) {
	content, binary, err := decode(r)
	if err != nil {
		return nil, err
	}
	in := &input{binary: binary, rest: &io.LimitedReader{R: content, N: math.MaxInt64}}
	for length := shortestHead; in.format == 0 && length <= longestHead; length *= 4 {
		more, err := io.ReadAll(io.LimitReader(content, int64(length-len(in.head))))
		if err != nil {
			return nil, err
		}
		in.head = append(in.head, more...)
		in.format = recognise(in.head, binary, clauses)
		if len(in.head) < length {
			break
		}
	}
	in.format = cmp.Or(in.format, DRAT)
	return in, nil
}

func decode(r io.Reader) (content io.Reader, binary bool, err error) {
	if content, err = files.Decompress(r); err != nil {
		return nil, false, err
	}
	buffered := bufio.NewReaderSize(content, sniffLength)
	start, err := buffered.Peek(sniffLength)
	if err != nil && err != io.EOF {
		return nil, false, err
	}
	if isBinary(start) {
		return buffered, true, nil
	}
	if content, err = files.Text(buffered); err != nil {
		return nil, false, err
	}
	comments := newScanner(content, false)
	if err := comments.more(); err != nil && err != io.EOF {
		return nil, false, err
	}
	return io.MultiReader(bytes.NewReader(comments.unread), content), false, nil
}

// isBinary has to look past the first mark, since text may open with a word
// such as "d". A binary step ends in a zero byte, or has bytes that text lacks.
func isBinary(start []byte) bool {
	if len(start) == 0 || start[0] != 'a' && start[0] != 'd' {
		return false
	}
	if bytes.HasPrefix(start, []byte("d\x00 \x00")) {
		return false // UTF-16
	}
	beforeComments, _, _ := bytes.Cut(start, []byte("\nc"))
	return slices.Contains(start, 0) || slices.Max(beforeComments) >= 0x80 || slices.Min(beforeComments) < '\t'
}

func (in *input) reader() io.Reader { return io.MultiReader(bytes.NewReader(in.head), in.rest) }

func (in *input) scanner() *scanner { return newScanner(in.reader(), in.binary) }

// canRewind reports whether nothing was read past the head.
func (in *input) canRewind() bool { return in.rest.N == math.MaxInt64 }

// Bare returns a proof of a formula with so many clauses as other checkers want
// it, with its format: unpacked, and without the comments or PicoSAT's header
// before its first step. drat-trim would take those for a binary proof.
func Bare(proof io.Reader, clauses int) (io.Reader, Format, error) {
	in, err := open(proof, clauses)
	if err != nil {
		return nil, 0, err
	}
	return in.reader(), in.format, nil
}
