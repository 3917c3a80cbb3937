package boardfile

import (
	"slices"
	"strings"
	"unicode"
)

// A cell is what a grid says about one square.
type cell byte

const (
	queenCell   cell = 'Q'
	blockedCell cell = 'x'
	openCell    cell = '.'
	emptyCell   cell = ' ' // nothing between two separators
	foreignCell cell = '?'
)

// separators are in order of precedence: beside any other, a tab is mere space.
const separators = ";,|:\t"

func cellOf(r rune) (c cell, isCell bool) {
	switch r {
	case 'Q', 'q', '♕', '♛':
		return queenCell, true
	case 'X', 'x', '×', '✗':
		return blockedCell, true
	case '.', '*', '·', '•', '□':
		return openCell, true
	case '"', '\'', '“', '”', '‘', '’', '\uFEFF', '\u200B', '\uFE0E', '\uFE0F':
		return 0, false // quotes, and marks that take no room
	}
	return foreignCell, !unicode.IsSpace(r)
}

// A row is one line of a file, read as if it were part of a grid.
type row struct {
	line      int
	cells     []cell
	separator rune // 0 if there is none, or only spaces
	crowded   bool // some field holds several marks

	foreign      int // characters that are no cell
	firstForeign rune
	hasWord      bool
}

func scanRow(number int, line string) row {
	r := row{line: number}
	for _, separator := range separators {
		if strings.ContainsRune(line, separator) {
			r.separator = separator
			break
		}
	}
	inField, letters := 0, 0
	for _, char := range line {
		c, isCell := cellOf(char)
		if c == foreignCell && unicode.IsLetter(char) {
			letters++
		} else {
			letters = 0
		}
		r.hasWord = r.hasWord || letters > 2
		switch {
		case char == r.separator:
			if inField == 0 {
				r.cells = append(r.cells, emptyCell)
			}
			inField = 0
		case isCell:
			r.add(c, char)
			inField++
			r.crowded = r.crowded || inField > 1
		}
	}
	if r.separator != 0 && inField == 0 {
		r.cells = append(r.cells, emptyCell)
	}
	return r
}

func (r *row) add(c cell, char rune) {
	r.cells = append(r.cells, c)
	if c == foreignCell {
		if r.foreign++; r.foreign == 1 {
			r.firstForeign = char
		}
	}
}

// isText tells a title from a row with a slip in it, which is mostly cells
// and has no word.
func (r row) isText() bool {
	oneAmongEmpty := r.foreign == 1 && r.has(emptyCell)
	return r.hasWord || r.foreign > 0 && 2*r.foreign >= len(r.cells) && !oneAmongEmpty
}

func (r row) isEmpty() bool { return !slices.ContainsFunc(r.cells, isMarked) }

func (r row) has(c cell) bool { return slices.Contains(r.cells, c) }

func isMarked(c cell) bool { return c != emptyCell }

// isRuler reports whether line underlines a title or draws a table's border.
func isRuler(line string) bool {
	return strings.Trim(line, "-=+|: \t") == "" && (strings.Contains(line, "--") || strings.Contains(line, "=="))
}
