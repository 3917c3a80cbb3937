// Package boardfile turns PROBLEM arguments into problems: sizes, grids,
// CSPLib's .param files, and folders and archives of them. It also writes
// grids and .param files.
package boardfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"strings"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/files"
)

// An instance is a problem as its file states it, with its lists in order.
type instance struct {
	n int
	board.Constraints
	listsDiagonals bool // even if the list is empty
}

func (in instance) constraints() int { return len(in.Queens) + len(in.Blocked) + len(in.Excluded) }

// Read reads one grid, .param file or bare size, told apart by content. The
// file may be compressed, or UTF-16. Errors begin with name and the line.
func Read(name string, r io.Reader) (board.Problem, error) {
	in, err := readInstance(r)
	if err != nil {
		return board.Problem{}, inFile(name, err)
	}
	p, err := board.New(in.n, in.Constraints)
	return p, inFile(name, err)
}

func readInstance(r io.Reader) (instance, error) {
	text, err := readText(r)
	if err != nil {
		return instance{}, err
	}
	if size, line, ok := bareSize(text); ok {
		n, err := parseSize(size)
		if err != nil {
			return instance{}, errorAt(line, "%w", err)
		}
		return instance{n: n}, nil
	}
	if isParam(text) {
		return parseParam(text)
	}
	return parseGrid(text)
}

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// readText returns all of r as text whose lines end in "\n".
func readText(r io.Reader) (string, error) {
	decoded, err := files.Text(r)
	if err != nil {
		return "", err
	}
	var all strings.Builder
	if _, err := io.Copy(&all, io.LimitReader(decoded, maxFileSize+1)); err != nil {
		return "", err
	}
	text := all.String()
	switch {
	case strings.Contains(text, "\x00"):
		return "", files.ErrZeroBytes
	case len(text) > maxFileSize:
		return "", fmt.Errorf("the file is larger than the limit of %d MiB", maxFileSize>>20)
	case strings.Contains(text, "\r"):
		text = lineEnds.Replace(text)
	}
	return strings.TrimSuffix(text, "\x1a"), nil // the end-of-file mark of DOS
}

// lines yields each line with its number, counted from 1.
func lines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.Lines(text) {
			if number++; !yield(number, strings.TrimSuffix(line, "\n")) {
				return
			}
		}
	}
}

// bareSize returns the only line of text, comments aside, if it is meant as a number.
func bareSize(text string) (size string, at int, ok bool) {
	for number, line := range lines(text) {
		switch line = strings.TrimSpace(line); {
		case line == "" || isComment(line):
		case at != 0:
			return "", 0, false
		default:
			size, at = strings.Trim(line, `"`), number
		}
	}
	return size, at, looksNumeric(size)
}

func isComment(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, "//") || line != "" && strings.ContainsAny(line[:1], "#$%")
}

// A lineError is a fault at a line of a file whose name is not yet known.
type lineError struct {
	line int
	error
}

func errorAt(line int, format string, args ...any) error {
	return lineError{line, fmt.Errorf(format, args...)}
}

// inFile puts the file's name, and the line if there is one, before err. It keeps nil.
func inFile(name string, err error) error {
	if err == nil {
		return nil
	}
	if at, ok := errors.AsType[lineError](err); ok {
		return fmt.Errorf("%s:%d: %w", name, at.line, at.error)
	}
	if withPath, ok := err.(*fs.PathError); ok {
		err = withPath.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}
