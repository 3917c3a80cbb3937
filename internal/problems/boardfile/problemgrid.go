package boardfile

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"queens.test/queens.git/internal/text/phrase"
)

// sketch takes nothing but a square for a board, so that a line which is
// wrongly skipped or kept gives an error and not another problem.
func (f foundGrid) sketch(s source) (sketch, error) {
	switch {
	case f.mistake != nil:
		return sketch{}, f.mistake
	case len(f.rows) == 0:
		return sketch{}, cmp.Or(f.firstText, errors.New("it is empty: expected a board size, a board or a .param file"))
	case usesSpacesAsSquares(s.text):
		return sketch{}, errorAt(f.rows[0].number, "spaces cannot stand for open squares: %s", gridLegend)
	}
	rows, err := squareOf(f.rows, f.textAfterRow)
	if err != nil {
		return sketch{}, err
	}
	found, err := sketchOf(rows, "")
	switch {
	case err != nil:
		return found, cmp.Or(hashAsSquare(s, rows), err)
	case f.sizeLine != 0 && f.size != found.size:
		return found, errorAt(f.sizeLine, "this line gives the size %d, but the grid has %s", f.size, phrase.Counted(found.size, "row"))
	case len(found.queens) > found.size && slices.ContainsFunc(rows, func(r row) bool { return slices.Contains(r.cells, one) }):
		return found, errorAt(found.line, "the grid has more 1s than rows, so 1 may not mean a queen: %s", gridLegend)
	}
	return found, nil
}

// hashAsSquare explains a grid that lacks a row, because the row starts with # and was taken for a comment.
func hashAsSquare(s source, rows []row) error {
	s.hashIsMark = true
	for l := range s.written() {
		r := scanRow(line{l.number, strings.ReplaceAll(l.text, "#", "x")})
		fits := len(r.cells) == len(rows[0].cells) && len(r.cells) > len(rows) && r.count(isKnown) == len(r.cells)
		if isComment(l.text) && fits {
			return errorAt(l.number, "# is no square here, and a line that starts with it is a comment: %s", gridLegend)
		}
	}
	return nil
}

// usesSpacesAsSquares reports whether text is a square of marks and spaces,
// whose marks alone could pass for a smaller board.
func usesSpacesAsSquares(text string) bool {
	if strings.Trim(text, "QqXx \n") != "" || !strings.Contains(text, " ") {
		return false
	}
	rows := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	return !slices.ContainsFunc(rows, func(r string) bool { return len(r) != len(rows) })
}

// A foundGrid is the rows of a file, without the text around them.
type foundGrid struct {
	rows           []row
	size, sizeLine int // of a number that stands alone above the rows
	textAfterRow   int // the first line of text below a row, even an empty one

	begun     bool // by a row that is not empty
	textBelow int  // the first line of text below such a row
	firstText error
	mistake   error // the first
}

var forbidsSquares = regexp.MustCompile(`(?i)^\W*(block|forbid|exclu)`)

var onePair = regexp.MustCompile(`[(\[]\s*-?\d+[,;\s"]+-?\d+\s*[)\]]|(?:^|[\s;"])\d+,\d+\b`)

// findGrid sorts the lines of a problem's file into rows and text.
func findGrid(s source) (f foundGrid, err error) {
	err = s.eachLine(func(l line) error {
		if len(l.text) > maxGridLine {
			f.mistake = cmp.Or(f.mistake, errLongLine(l))
			return nil
		}
		r, drawn := drawnRow(l, 0)
		hasMarks := r.marks != "" && !r.isDashes()
		// Beside a grid of digits, the sizes 10 and 11 look like rows.
		isSize := (r.text == "10" || r.text == "11") && strings.Count(s.text, "\n") > 3
		switch {
		case len(r.cells) == 0 || isFrame(r):
		case !drawn && forbidsSquares.MatchString(l.text) && onePair.MatchString(l.text):
			f.mistake = cmp.Or(f.mistake, errorAt(l.number, "this line seems to block squares outside the grid: write x on them, or put # before it"))
		case !drawn || isSize:
			f.addText(l)
		case len(f.rows) >= 2*maxGridSize: // This leaves room for an empty row after each.
			return errGridTooLarge(l.number)
		default:
			if f.textBelow != 0 && hasMarks {
				f.mistake = cmp.Or(f.mistake, errTextBetweenRows(f.textBelow))
			}
			f.rows, f.begun = append(f.rows, r), f.begun || hasMarks
		}
		return nil
	})
	f.rows = withoutFiller(f.rows)
	return f, err
}

// isSure reports whether the file has several rows, of which one is more than a ruled line or a row of empty cells.
func (f foundGrid) isSure() bool { return len(f.rows) > 1 && f.begun }

func (f *foundGrid) addText(l line) {
	if f.firstText == nil {
		f.firstText = errorAt(l.number, "%.40q is no board size, board or .param file: %s", l.text, gridLegend)
	}
	if f.begun {
		f.textBelow = cmp.Or(f.textBelow, l.number)
	}
	if len(f.rows) > 0 {
		f.textAfterRow = cmp.Or(f.textAfterRow, l.number)
	}
	if size, err := strconv.Atoi(strings.TrimSpace(l.text)); err == nil && !f.begun {
		f.size, f.sizeLine = size, l.number
	}
}

// withoutFiller drops lines of tabs and of dashes that are not written like the rows.
func withoutFiller(rows []row) []row {
	if slices.ContainsFunc(rows, func(r row) bool { return r.separator != '\t' }) {
		rows = slices.DeleteFunc(rows, func(r row) bool { return r.separator == '\t' && r.marks == "" })
	}
	i := slices.IndexFunc(rows, func(r row) bool { return !r.isDashes() && r.marks != "" })
	if i < 0 {
		return rows
	}
	model := rows[i]
	return slices.DeleteFunc(rows, func(r row) bool {
		return r.isDashes() && (r.separator != model.separator || len(r.cells) != len(model.cells))
	})
}

func errTextBetweenRows(line int) error {
	return errorAt(line, "text between the rows of a grid: a file holds one board, and %s", gridLegend)
}

func errGridTooLarge(line int) error {
	return errorAt(line, "the grid is larger than the limit of %d rows and columns: use a .param file", maxGridSize)
}

func errLongLine(l line) error {
	return errorAt(l.number, "the line is longer than the limit of %d MiB", maxGridLine>>20)
}
