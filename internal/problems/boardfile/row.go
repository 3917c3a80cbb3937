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

func (g grid) cellOf(r rune) (c cell, isCell bool) {
	switch r {
	case 'Q', 'q', '♕', '♛':
		return queenCell, true
	case 'X', 'x', '×', '✗':
		return blockedCell, true
	case ' ', '[', ']', '"', '\'', '“', '”', '‘', '’', '\uFEFF', '\u200B', '\uFE0E', '\uFE0F':
		return 0, false // brackets, quotes, and marks that take no room
	}
	switch {
	case strings.ContainsRune(g.open, r):
		return openCell, true
	case r == '1' && g.open == zeros:
		return queenCell, true
	}
	return foreignCell, !unicode.IsSpace(r)
}

// A row is one line of a file, read as if it were part of a grid.
type row struct {
	line      int
	label     int
	cells     []cell
	marks     string // the characters of its cells, each once
	lastMark  rune
	separator rune // 0 if there is none, or only spaces
	crowded   bool // some field holds several marks

	foreign      int // characters that are no cell
	firstForeign rune
	hasWord      bool
}

var plainBoxes = strings.NewReplacer("│", "|", "┃", "|", "║", "|", "[ ]", "[.]")

func (g grid) scanRow(l line) row {
	r, text := row{line: l.number, label: noLabel}, l.text
	if strings.ContainsAny(text, "│┃║[") {
		text = plainBoxes.Replace(text)
	}
	r.label, text = g.labels.cut(text)
	for _, separator := range separators {
		if strings.ContainsRune(text, separator) {
			r.separator = separator
			break
		}
	}
	r.cells = make([]cell, 0, len(text)/2+1)
	inField, letters := 0, 0
	for _, char := range text {
		c, isCell := g.cellOf(char)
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
	} else if char != r.lastMark && !strings.ContainsRune(r.marks, char) {
		r.marks += string(char)
	}
	r.lastMark = char
}

// isText tells a title from a row with a slip in it, which is mostly cells
// and has no word.
func (r row) isText() bool {
	oneAmongEmpty := r.foreign == 1 && r.has(emptyCell)
	return r.hasWord || r.foreign > 0 && 2*r.foreign >= len(r.cells) && !oneAmongEmpty
}

func (r row) isEmpty() bool { return !slices.ContainsFunc(r.cells, isMarked) }

// isDashes reports whether r may as well be a ruled line.
func (r row) isDashes() bool {
	return r.label == noLabel && r.foreign == 0 && (r.marks == "-" || r.marks == "_")
}

func (r row) has(c cell) bool { return slices.Contains(r.cells, c) }

func isMarked(c cell) bool { return c != emptyCell }

// isRuler reports whether text underlines a title or draws a table's border.
func isRuler(text string) bool {
	if strings.Trim(text, "-_=+|:"+padding) == "" {
		return strings.Contains(text, "--") || strings.Contains(text, "==") || strings.Contains(text, "__") || strings.Contains(text, "+-")
	}
	return strings.ContainsAny(text, "─━═") && !strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsSpace(r) && (r < '─' || r > '╿')
	})
}
