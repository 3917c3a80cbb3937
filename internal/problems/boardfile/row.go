package boardfile

import (
	"slices"
	"strings"
	"unicode"
)

// separators are in order of precedence: beside any other, a tab is mere space.
const separators = ";,|:\t"

// decoration is brackets, quotes, and marks that take no room.
const decoration = "[]\"'“”‘’\uFEFF\u200B\uFE0E\uFE0F"

// A row is one line of a file, read as if it were part of a grid.
type row struct {
	line
	cells     []rune // the mark of each square
	marks     string // those marks, each once, without the empty cell
	separator rune   // 0 if there is none, or only spaces
	crowded   bool   // some field holds several marks
}

var plainBoxes = strings.NewReplacer("│", "|", "┃", "|", "║", "|", "[ ]", "[.]")

func scanRow(l line) row {
	if strings.ContainsAny(l.text, "│┃║[") {
		l.text = plainBoxes.Replace(l.text)
	}
	r := row{line: l, cells: make([]rune, 0, len(l.text)/2+1)}
	if i := strings.IndexFunc(separators, func(separator rune) bool { return strings.ContainsRune(l.text, separator) }); i >= 0 {
		r.separator = rune(separators[i])
	}
	inField := 0
	for _, char := range l.text {
		switch {
		case char == r.separator:
			if inField == 0 {
				r.cells = append(r.cells, emptyCell)
			}
			inField = 0
		case !unicode.IsSpace(char) && !strings.ContainsRune(decoration, char):
			r.cells = append(r.cells, char)
			if !strings.ContainsRune(r.marks, char) && len(r.marks) < 100 {
				r.marks += string(char)
			}
			inField++
			r.crowded = r.crowded || inField > 1
		}
	}
	if r.separator != 0 && inField == 0 {
		r.cells = append(r.cells, emptyCell)
	}
	return r
}

func (r row) count(is func(mark rune) bool) (cells int) {
	for _, mark := range r.cells {
		if is(mark) {
			cells++
		}
	}
	return cells
}

func (r row) hasEmptyCell() bool { return slices.Contains(r.cells, emptyCell) }

// isDashes reports whether r may as well be a ruled line.
func (r row) isDashes() bool { return r.marks == "-" || r.marks == "_" }

// isDrawn tells a row from a title. A row is mostly known marks, and may have a
// slip in it. In a solution of size n it may also be n cells of unknown marks.
func (r row) isDrawn(n int) bool {
	marks := []rune(r.marks)
	if len(slices.DeleteFunc(slices.Clone(marks), isKnown)) > 2 || strings.ContainsAny(r.marks, "23456789()=") {
		return false
	}
	unknown := len(r.cells) - r.count(isKnown)
	hasTwoMarks := len(slices.DeleteFunc(marks, isQueen)) <= 2 // beside any Q
	return 2*unknown < len(r.cells) || unknown == 1 && r.hasEmptyCell() || n > 2 && len(r.cells) >= n && hasTwoMarks
}

// drawnRow returns l as a row, and whether it is one, with or without labels.
// The problem's size n is 0 if it is unknown.
func drawnRow(l line, n int) (row, bool) {
	r := scanRow(l)
	drawnWithin := func(bothSides bool) bool {
		_, rest, isLabelled := cutRowLabel(r, bothSides)
		return isLabelled && rest.isDrawn(n)
	}
	return r, r.isDrawn(n) || drawnWithin(false) || drawnWithin(true)
}

// isSureRow reports whether text can be nothing but a row of a solution of size
// n: it is drawn and long enough, and some mark stands out as a queen.
func isSureRow(text string, n int) bool {
	r, drawn := drawnRow(line{text: text}, n)
	standsOut := func(mark rune) bool {
		return isQueen(mark) || n > 2 && r.count(func(other rune) bool { return other == mark }) == 1
	}
	return drawn && len(r.cells) >= max(n, 1) && !isFrame(r) && strings.ContainsFunc(r.marks, standsOut)
}

// isFrame reports whether r is a ruled line, or the labels of the columns.
func isFrame(r row) bool {
	mayBeRuler := !r.isDashes() || r.separator != 0
	return mayBeRuler && isRuler(r.text) || isColumnLabels(r.text)
}

// isRuler reports whether text underlines a title or draws a table's border.
func isRuler(text string) bool {
	if strings.Trim(text, "-_=+|:"+padding) == "" {
		return strings.Contains(text, "--") || strings.Contains(text, "==") || strings.Contains(text, "__") || strings.Contains(text, "+-")
	}
	return strings.ContainsAny(text, "─━═") && !strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsSpace(r) && (r < '─' || r > '╿')
	})
}
