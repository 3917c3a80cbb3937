package certify

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"
	"unicode"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/files"
	"queens.test/queens.git/internal/outcome"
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
		return nil, outcome.InvalidBoard(s.Queens(), err)
	}
	return s, nil
}
