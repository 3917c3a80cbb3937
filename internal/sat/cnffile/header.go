// Package cnffile writes the files that other solvers read, with a header that
// makes a file enough to decode its models, and reads that header back.
// docs/dimacs.md describes the format.
package cnffile

import (
	"bufio"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
)

const (
	tag          = "queens" // the first word of each header comment
	headerFormat = 1
	wordsPerLine = 16
)

var directions = []string{board.Falling: "falling", board.Rising: "rising"}

// writeHeader writes the header as comments that begin with opening. The
// renaming is spelt out, so that reading needs neither the shuffle nor the pruning.
func writeHeader(w *bufio.Writer, opening string, e encode.Encoding, l encode.Layout) {
	line := func(key string, words ...string) {
		w.WriteString(strings.Join(slices.Concat([]string{opening, tag, key}, words), " ") + "\n")
	}
	list := func(key string, words []string) {
		for chunk := range slices.Chunk(words, wordsPerLine) {
			line(key, chunk...)
		}
	}
	p := l.Problem()
	c := p.Constraints()
	line("format", strconv.Itoa(headerFormat))
	line("size", strconv.Itoa(p.Size()))
	list("given", spell(c.Queens, squareWord))
	list("blocked", spell(c.Blocked, squareWord))
	list("excluded", spell(c.Excluded, func(d board.Diagonal) string { return fmt.Sprintf("%s:%d", directions[d.Direction], d.Index) }))
	if c.Unique {
		line("unique")
	}
	line("encoding", e.String())
	seed, shuffled := e.Seed()
	if shuffled {
		line("shuffle", strconv.FormatUint(seed, 10))
	}
	if shuffled || e.Modifiers()&encode.Prune != 0 && p.Constrained() {
		line("renamed")
		var words []string
		for s, lit := range l.Squares() {
			if words = append(words, fmt.Sprintf("%s=%d", squareWord(s), lit)); len(words) == wordsPerLine {
				line("squares", words...)
				words = words[:0]
			}
		}
		list("squares", words)
	}
	line("end")
}

func squareWord(s board.Square) string { return fmt.Sprintf("%d,%d", s.Row, s.Col) }

func spell[T any](items []T, word func(T) string) []string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = word(item)
	}
	return words
}

type header struct {
	size        int
	constraints board.Constraints
	squares     map[board.Square]cnf.Lit // nil unless renamed
	ended       bool
}

// parseHeader returns the layout that the comments describe. Without a format
// line they are somebody's prose, and no header.
func parseHeader(comments []string) (l encode.Layout, found bool, err error) {
	start := slices.IndexFunc(comments, func(c string) bool { return strings.HasPrefix(c, "format ") })
	if start < 0 {
		return l, false, nil
	}
	var h header
	for _, comment := range comments[start:] {
		if err := h.take(strings.Fields(comment)); err != nil {
			return l, true, fmt.Errorf("header line %.60q: %w", "c "+tag+" "+comment, err)
		}
		if h.ended {
			break
		}
	}
	if !h.ended {
		return l, true, errors.New("the queens header is cut short")
	}
	p, err := board.New(h.size, h.constraints)
	if err == nil {
		l, err = encode.NewLayout(p, h.squares)
	}
	if err != nil {
		return l, true, fmt.Errorf("the queens header: %w", err)
	}
	return l, true, nil
}

func (h *header) take(words []string) error {
	if len(words) == 0 {
		return errors.New("it is empty")
	}
	switch words[0] {
	case "unique":
		h.constraints.Unique = true
	case "renamed":
		h.squares = make(map[board.Square]cnf.Lit)
	case "end":
		h.ended = true
	}
	for _, word := range words[1:] {
		if err := h.takeValue(words[0], word); err != nil {
			return err
		}
	}
	return nil
}

func (h *header) takeValue(key, word string) (err error) {
	var s board.Square
	switch c := &h.constraints; key {
	case "format":
		if word != strconv.Itoa(headerFormat) {
			err = fmt.Errorf("this queens reads format %d; use a newer one", headerFormat)
		}
	case "size":
		h.size, err = strconv.Atoi(word)
	case "given":
		s, err = parseSquare(word)
		c.Queens = append(c.Queens, s)
	case "blocked":
		s, err = parseSquare(word)
		c.Blocked = append(c.Blocked, s)
	case "excluded":
		name, number, _ := strings.Cut(word, ":")
		d := board.Diagonal{Direction: board.Direction(slices.Index(directions, name))}
		d.Index, err = strconv.Atoi(number)
		c.Excluded = append(c.Excluded, d)
	case "squares":
		square, number, _ := strings.Cut(word, "=")
		s, err = parseSquare(square)
		lit, errLit := strconv.ParseInt(number, 10, 32)
		if err != nil || errLit != nil || h.squares == nil {
			return fmt.Errorf("%q is not ROW,COL=LITERAL after a line \"renamed\"", word)
		}
		h.squares[s] = cnf.Lit(lit)
	case "encoding", "shuffle": // for people
	default:
		err = errors.New("it is not part of the format")
	}
	return err
}

func parseSquare(word string) (board.Square, error) {
	row, col, _ := strings.Cut(word, ",")
	r, errRow := strconv.Atoi(row)
	c, errCol := strconv.Atoi(col)
	if errRow != nil || errCol != nil {
		return board.Square{}, fmt.Errorf("%q is not ROW,COL", word)
	}
	return board.Square{Row: r, Col: c}, nil
}
