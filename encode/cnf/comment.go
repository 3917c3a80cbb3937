package cnf

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// A Square is a comment "c square ROW COL LIT... 0", which ties a place in a
// grid to the literals that together stand for it.
type Square struct {
	Line     int
	Row, Col int
	Lits     []Lit
}

// ReadSquares returns the "c square" lines of a DIMACS file, which needs
// neither a header nor a clause.
func ReadSquares(r io.Reader) ([]Square, error) {
	p := newParser(r, discard{}, "")
	if err := p.parse(); err != nil {
		return nil, err
	}
	return p.file.Squares, nil
}

type discard struct{}

func (discard) NewVar() Lit      { return 0 }
func (discard) AddClause(...Lit) {}

// comment reads the rest of a comment's line. It has a meaning only if its "c"
// was a word of its own.
func (p *parser) comment(spaced bool) error {
	line := p.line
	var keyword string
	var text []byte // the later words
	wanted := spaced
	err := p.restOfLine(func(word []byte) error {
		if !wanted {
			return nil
		}
		if keyword == "" {
			keyword = string(word)
			wanted = slices.Contains([]string{p.tag, "ind", "p", "project", "square"}, keyword)
			return nil
		}
		p.kept += len(word) + 1
		if p.kept > maxComment {
			return p.errorf("the projection, square and header comments pass %d MiB", maxComment>>20)
		}
		text = append(append(text, word...), ' ')
		return nil
	})
	if err != nil || !wanted || keyword == "" {
		return err
	}
	switch keyword {
	case p.tag:
		p.file.Comments = append(p.file.Comments, strings.TrimSuffix(string(text), " "))
	case "square":
		return p.square(line, text)
	case "p":
		if shown, found := bytes.CutPrefix(text, []byte("show ")); found {
			p.project(shown)
		}
	default:
		p.project(text)
	}
	return nil
}

// numbers returns the numbers that text consists of, or nil if it is prose.
func numbers(text []byte) []int {
	list := make([]int, 0, bytes.Count(text, []byte(" ")))
	for word := range strings.FieldsSeq(string(text)) {
		number, err := strconv.Atoi(word)
		if err != nil {
			return nil
		}
		list = append(list, number)
	}
	return list
}

func (p *parser) project(text []byte) {
	variables := numbers(text)
	if slices.ContainsFunc(variables, func(v int) bool { return v < 0 || v > MaxVar }) {
		return
	}
	p.file.Projection = slices.Grow(p.file.Projection, len(variables))
	for _, v := range variables {
		if v > 0 {
			p.file.Projection = append(p.file.Projection, Lit(v))
		}
	}
}

func (p *parser) square(line int, text []byte) error {
	values := numbers(text)
	if len(values) < 3 {
		return nil
	}
	if last := len(values) - 1; values[last] == 0 {
		values = values[:last]
	}
	s := Square{Line: line, Row: values[0], Col: values[1], Lits: make([]Lit, 0, len(values)-2)}
	for _, l := range values[2:] {
		if l == 0 || l < -MaxVar || l > MaxVar {
			return &SyntaxError{line, fmt.Sprintf(`%d is no literal; the line should be "c square ROW COL LIT... 0"`, l)}
		}
		s.Lits = append(s.Lits, Lit(l))
	}
	p.file.Squares = append(p.file.Squares, s)
	return nil
}
