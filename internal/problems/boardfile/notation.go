package boardfile

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"queens.test/queens.git/board"
)

// A notation says how the integers of a record make a board.
type notation string

const (
	columns         notation = "columns"          // 1 3 0 2
	numberedColumns notation = "numbered columns" // the same, behind the number of the board
	columnDigits    notation = "digits"           // 2413
	pairs           notation = "pairs"            // (0,1) (1,3) (2,0) (3,2)
	chessSquares    notation = "chess squares"    // b4 d3 a2 c1
	grid            notation = "a grid"           // which has no integers to go by
)

const someNotations = "write a board as its columns (1 3 0 2), as pairs, as chess squares, in FEN or as a grid"

// read returns the queens of r in this notation, which need not be a whole
// board. It reports false if r cannot be read so.
func (as notation) read(r record) (s sketch, ok bool) {
	s = sketch{line: r.number, numbering: zeroOrOne}
	numbers := r.numbers
	if len(numbers) == 0 || r.isChess() != (as == chessSquares) {
		return s, false
	}
	switch as {
	case chessSquares:
		s.numbering = filesRanks
		for i, rank := range numbers {
			s.queens = append(s.queens, board.Square{Row: rank, Col: r.files[i]})
		}
		return s, true
	case pairs:
		// With an odd count, the first number is that of the board.
		for pair := range slices.Chunk(numbers[len(numbers)%2:], 2) {
			s.queens = append(s.queens, board.Square{Row: pair[0], Col: pair[1]})
		}
		return s, len(numbers)%2 == 0 || len(r.words) > 0 && len(numbers) > 1
	case numberedColumns:
		numbers = numbers[1:]
	case columnDigits:
		if len(numbers) > 1 || !isDigits(r.digits) {
			return s, false
		}
		numbers = nil
		for _, digit := range r.digits {
			numbers = append(numbers, int(digit-'0'))
		}
	}
	s.size, s.queens = len(numbers), board.Solution(numbers).Queens()
	return s, len(numbers) > 0
}

// board returns a notation in which r has n queens on a board of size n, or "".
// The board is whole if it has one queen in each row and column. Only then is r
// surely no heading and no row of a grid.
func (r record) board(n int) (as notation, s sketch, whole bool) {
	if r.isProse() || n == 1 && len(r.label)+len(r.vocabulary()) > 0 {
		return "", s, false
	}
	for _, try := range []notation{columns, numberedColumns, columnDigits, pairs, chessSquares} {
		found, ok := try.read(r)
		// 0 2 4 1 3 may be board number 0 of size 4, or a board of size 5.
		if !ok || len(found.queens) != n || try == numberedColumns && (r.numbers[0] > 1 || isPermutation(r.numbers)) {
			continue
		}
		if _, whole := found.wholeOrigin(n); whole && (found.size == 0 || !isRun(found.columns())) {
			return try, found, true
		}
		if most := slices.Max(found.columns()); as == "" && n > 1 && 1 < most && most <= n && try != numberedColumns {
			as, s = try, found
		}
	}
	return as, s, false
}

var timestamp = regexp.MustCompile(`\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}|\b\d\d?:\d\d(:\d\d)?\b`)

// checkTitle refuses a line that may be a board of size n, in another notation
// or among other text. To skip it would make a list look incomplete, or hide a false board.
func checkTitle(t record, own notation, n int) error {
	all := scan(timestamp.ReplaceAllString(t.text, ""))
	small := len(slices.DeleteFunc(all.numbers, func(number int) bool { return number > n }))
	words := len(slices.DeleteFunc(all.words, func(word string) bool { return !strings.ContainsFunc(word, unicode.IsLetter) }))
	other, _, whole := t.board(n)
	switch {
	case whole && other != own && n > 1:
	case small >= max(n, smallestWhole), small >= max(n-1, 3) && small > words:
		return errorAt(t.number, "%.40q may be a board with a slip in it, or with other text: put # before a title", t.text)
	case own != grid && isSureRow(t.text, n):
		other = grid
	default:
		return nil
	}
	return errorAt(t.number, "this line looks like %s, but the file is read as %s: write all boards in one way", other, own)
}

var otherFormats = []struct {
	start  *regexp.Regexp
	advice string
}{
	{regexp.MustCompile(`^\s*<(\?xml|svg|!DOCTYPE|html)`), "this is SVG, XML or HTML, which is not read: " + someNotations},
	{regexp.MustCompile(`^%PDF-`), "this is PDF, which is not read: " + someNotations},
	{regexp.MustCompile(`(?m)^p\s+(inc)?cnf\b`), `this is a formula, not a problem or a board; "queens audit FILE" tells whether it is a right encoding`},
	{regexp.MustCompile(`(?m)^(v|SAT\n) *-?x?[0-9]+ +-?x?[0-9]`), `this is a SAT solver's output, not a board: "queens decode" turns it into boards`},
}

// refuseOtherFormat names a file that is often given in place of boards.
func refuseOtherFormat(s source) error {
	for _, format := range otherFormats {
		if format.start.MatchString(s.text[:min(len(s.text), 16<<10)]) {
			return errors.New(format.advice)
		}
	}
	return nil
}
