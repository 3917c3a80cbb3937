package cnffile

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
)

type header struct {
	format      string
	size        int
	constraints board.Constraints
	squares     map[board.Square]cnf.Lit // nil unless renamed
	ended       bool
}

// Header returns the layout that the file's queens header describes, if it has
// one. Without a format line, its comments are somebody's prose, and no header.
func (f File) Header() (l encode.Layout, found bool, err error) {
	start := slices.IndexFunc(f.Comments, func(c string) bool { return strings.HasPrefix(c, "format ") })
	if start < 0 {
		return l, false, nil
	}
	var h header
	for _, comment := range f.Comments[start:] {
		if err := h.take(strings.Fields(comment)); err != nil {
			return l, true, fmt.Errorf("%s: header line %.60q: %w", f.Name, "c "+tag+" "+comment, err)
		}
		if h.ended {
			break
		}
	}
	if !h.ended {
		return l, true, fmt.Errorf("%s: the queens header is cut short", f.Name)
	}
	p, err := board.New(h.size, h.constraints)
	if err == nil {
		l, err = encode.NewLayout(p, h.squares)
	}
	if err != nil {
		return l, true, fmt.Errorf("%s: the queens header: %w", f.Name, err)
	}
	if h.format == directFormat {
		return l, true, nil
	}
	lines := f.SquareLines()
	if l, err = lines.Layout(p, cnf.MaxVar); err != nil {
		return l, true, err
	}
	return l, true, lines.CheckWhole(p)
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
		h.format = word
		if word != directFormat && word != mappedFormat {
			err = fmt.Errorf("this queens reads formats up to %s; use a newer one", mappedFormat)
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
