package boardfile

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// readOne takes nothing but a square for a board, so that a line which is
// wrongly skipped or kept gives an error and not another problem.
func (g grid) readOne(s source) (sketch, error) {
	found, err := g.find(s)
	if err != nil {
		return sketch{}, err
	}
	if usesSpacesAsSquares(string(s)) {
		return sketch{}, errorAt(found.rows[0].line, "spaces cannot stand for open squares: %s", gridLegend)
	}
	one, err := sketchOf(found.rows, found.textAfterRow)
	if err == nil && found.sizeLine != 0 && found.size != one.size {
		err = errorAt(found.sizeLine, "this line gives the size %d, but the grid has %s", found.size, plural(one.size, "row"))
	}
	if err == nil && g.open == zeros && len(one.queens) > one.size {
		err = errorAt(one.line, "the grid has more 1s than rows, so 1 may not mean a queen: %s", gridLegend)
	}
	return one, err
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
}

var forbidsSquares = regexp.MustCompile(`(?i)^\W*(block|forbid|exclu)`)

func (g grid) find(s source) (f foundGrid, err error) {
	err = s.eachLine(func(l line) error {
		r, ok, err := g.row(l)
		switch {
		case !ok:
		case r.isText() && forbidsSquares.MatchString(l.text) && pairs.pattern.MatchString(l.text):
			return errorAt(l.number, "this line seems to block squares outside the grid: write x on them, or put # before it")
		case r.isText():
			f.addText(l)
		case r.foreign > 0:
			return errNoSquare(r)
		case f.textBelow != 0 && !r.isEmpty() && !r.isDashes():
			return errTextBetweenRows(f.textBelow)
		case len(f.rows) >= 2*maxGridSize: // leaves room for an empty row after each
			return errGridTooLarge(l.number)
		default:
			f.rows = append(f.rows, r)
			f.begun = f.begun || !r.isEmpty() && !r.isDashes()
		}
		return err
	})
	// Above a grid of digits, the sizes 10 and 11 look like a row.
	if len(f.rows) > 10 && g.open == zeros && len(f.rows[0].cells) == 2 && f.rows[0].has(queenCell) {
		f.rows = f.rows[1:]
	}
	if f.rows = withoutFiller(f.rows); err == nil && len(f.rows) == 0 {
		err = cmp.Or(f.firstText, errors.New("it is empty: expected a board size, a board or a .param file"))
	}
	return f, err
}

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
		rows = slices.DeleteFunc(rows, func(r row) bool { return r.separator == '\t' && r.isEmpty() })
	}
	i := slices.IndexFunc(rows, func(r row) bool { return !r.isDashes() && !r.isEmpty() })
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
