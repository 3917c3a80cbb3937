package certify

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/files"
	"queens.test/queens.git/internal/run"
)

// ReadList reads boards of p, one a line as columns, and checks each.
func ReadList(name string, r io.Reader, p board.Problem) iter.Seq2[board.Solution, error] {
	return func(yield func(board.Solution, error) bool) {
		text, err := files.Text(r)
		if err != nil {
			yield(nil, fmt.Errorf("%s: %w", name, err))
			return
		}
		lines := bufio.NewScanner(text)
		lines.Buffer(nil, 1<<20)
		lines.Split(scanLines)
		for number := 1; lines.Scan(); number++ {
			s, err := parseBoard(lines.Text(), p)
			if err != nil {
				yield(nil, fmt.Errorf("%s:%d: %w", name, number, err))
				return
			}
			if s != nil && !yield(s, nil) {
				return
			}
		}
		if err := lines.Err(); err != nil {
			yield(nil, fmt.Errorf("%s: %w", name, err))
		}
	}
}

// scanLines is bufio.ScanLines with a lone CR as a line end too.
func scanLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := bytes.IndexAny(data, "\r\n")
	if end >= 0 && data[end] == '\r' && end+1 < len(data) && data[end+1] != '\n' {
		return end + 1, data[:end], nil
	}
	return bufio.ScanLines(data, atEOF)
}

// parseBoard returns nil for a blank line.
func parseBoard(line string, p board.Problem) (s board.Solution, err error) {
	for _, word := range strings.FieldsFunc(line, func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' }) {
		col, err := strconv.Atoi(word)
		if err != nil {
			return nil, fmt.Errorf("%.40q is no column; a board is a line such as 1 3 0 2", word)
		}
		s = append(s, col)
	}
	if s == nil {
		return nil, nil
	}
	if err := p.Check(s); err != nil {
		invalid := run.InvalidBoard(s.Queens(), err)
		if slices.Min(s) == 1 && slices.Max(s) == p.Size() {
			invalid.Cause += "; columns count from 0"
		}
		return nil, invalid
	}
	return s, nil
}
