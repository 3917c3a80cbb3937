// Package boardfile turns PROBLEM arguments into problems: sizes, boards in
// any [notation], CSPLib's .param files, and folders and archives of them. It
// also reads lists of solutions, and writes grids and .param files.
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
		return parseParam(string(s))
	}
	// A whole grid in our own marks is the board, whatever its titles look like.
	if one, err := (grid{open: dots}).readOne(s); err == nil && one.size > 1 && one.hasMarks {
		return one.drawing(), nil
	}
	if err := refuseOtherFormat(s); err != nil {
		return instance{}, err
	}
	only, isAlone := onlyLine(s)
	notation := notationOf(s)
	switch {
	case isAlone && looksNumeric(only.text) && (notation == nil || isDigits(only.text)):
		n, err := parseSize(only.text)
		if err != nil {
			return instance{}, lineError{only.number, err}
		}
		return instance{n: n}, nil
	case notation == nil && hasStatement(s, sizeParameter):
		return parseParam(string(s))
	case notation == nil:
		notation = defaultNotation(s)
	}
	return readBoard(s, notation)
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

// defaultNotation is for a file in which no line shows its notation: an empty
// grid, the one board of size 1, or a mistake.
func defaultNotation(s source) notation {
	start := strings.Join(strings.Fields(string(s[:min(len(s), 1<<10)])), "")
	for _, open := range []string{"-", "_"} {
		if start != "" && strings.Trim(start, open) == "" {
			return grid{open: open}
		}
	}
	if nestedStart.MatchString(start) {
		return columns{}
	}
	return grid{open: dots}
}

// readBoard takes the one board of a file as a problem.
func readBoard(s source, notation notation) (instance, error) {
	if g, ok := notation.(grid); ok {
		one, err := g.readOne(s)
		return one.drawing(), err
	}
	n := s.statedSize()
	var one *sketch
	err := notation.read(s, n, receiver{
		title: func(l line) error { return checkTitle(l, notation, n) },
		board: func(found sketch) error {
			if one != nil {
				return errorAt(found.line, "a second board: a problem's file holds one, on one line or a square a line")
			}
			one = &found
			return nil
		},
	})
	switch {
	case err != nil:
		return instance{}, err
	case one == nil:
		return instance{}, errors.New("it holds no board: " + someNotations)
	case one.numbering == drawn:
		return one.drawing(), nil
	}
	return one.problem(n, func() error {
		if list, ok := notation.(*squareList); ok {
			return list.checkOnlyQueens(s, len(one.queens))
		}
		return nil
	})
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
