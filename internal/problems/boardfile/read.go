package boardfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"queens.test/queens.git/board"
)

// An instance is a problem as its file states it, with its lists in order.
type instance struct {
	n int
	board.Constraints
	isDrawn        bool // with marks, which can be mistaken for each other
	listsDiagonals bool // even if the list is empty
}

func (in instance) constraints() int { return len(in.Queens) + len(in.Blocked) + len(in.Excluded) }

// Read reads one board, .param file or bare size, told apart by content. The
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
	s, err := readSource(r, maxFileSize)
	if err != nil {
		return instance{}, err
	}
	if hasStatement(s, paramStatement) {
		return parseParam(s.text)
	}
	if err := refuseOtherFormat(s); err != nil {
		return instance{}, err
	}
	drawn, err := findGrid(s)
	if err != nil {
		return instance{}, err
	}
	if !drawn.isSure() {
		in, found, err := readUndrawn(s)
		if found || err != nil {
			return in, err
		}
	}
	found, err := drawn.sketch(s)
	return found.drawing(), err
}

// readUndrawn reads a size, or queens that are written as numbers or in FEN.
// It reports whether the file has any of those.
func readUndrawn(s source) (in instance, found bool, err error) {
	only, isAlone := onlyLine(s)
	if isAlone && isDigits(only.text) {
		return readSize(only)
	}
	in, found, err = readQueens(s)
	switch {
	case isAlone && looksNumeric(only.text) && !found:
		return readSize(only)
	case !found && err == nil && hasStatement(s, sizeParameter):
		in, err = parseParam(s.text)
		return in, true, err
	}
	return in, found, err
}

func readSize(l line) (instance, bool, error) {
	n, err := parseSize(l.text)
	if err != nil {
		return instance{}, true, lineError{l.number, err}
	}
	return instance{n: n}, true, nil
}

// onlyLine returns the one line of s that is not blank, if there is one.
func onlyLine(s source) (only line, ok bool) {
	for l := range s.written() {
		if text := strings.TrimSpace(l.text); text != "" {
			if ok {
				return only, false
			}
			only, ok = line{l.number, strings.Trim(text, `"`)}, true
		}
	}
	return only, ok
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
