package boardfile

import (
	"regexp"
	"slices"
	"strings"

	"queens.test/queens.git/board"
)

// A squareList has the queens of a board on one line, or each on its own.
type squareList struct {
	name      string
	numbering numbering
	pattern   *regexp.Regexp
	square    func(match []string) (at board.Square, kind string)
}

var (
	// pairs are "(0,1)", "[0, 1]", "0,1" or clingo's "queen(1,2)".
	pairs = &squareList{
		"pairs", zeroOrOne,
		regexp.MustCompile(`(\w*)[(\[]\s*(-?\d{1,9})[,;\s"]+(-?\d{1,9})\s*[)\]]|(?:^|[\s;"])(\d{1,9}),(\d{1,9})\b`),
		func(match []string) (board.Square, string) {
			return board.Square{Row: atoi(match[2] + match[4]), Col: atoi(match[3] + match[5])}, match[1]
		},
	}

	// chessSquares are "b4" or "Qb4".
	chessSquares = &squareList{
		"chess squares", filesRanks,
		regexp.MustCompile(`\bQ?([a-zA-Z])(\d{1,2})\b`),
		func(match []string) (board.Square, string) {
			return board.Square{Row: atoi(match[2]), Col: int(strings.ToLower(match[1])[0] - 'a')}, ""
		},
	}
)

func (s *squareList) String() string { return s.name }

func (s *squareList) fits(text string) bool {
	squares, other := s.split(text)
	return len(squares) > 0 && len(other) == 0 && !s.isHeading(squares)
}

// isHeading reports whether the squares are a table's "q1,q2,q3".
func (s *squareList) isHeading(squares []board.Square) bool {
	otherFile := func(at board.Square) bool { return at.Col != squares[0].Col }
	return s.numbering == filesRanks && len(squares) > 2 && !slices.ContainsFunc(squares, otherFile)
}

// split sorts a line into squares and other words. Atoms of a second name are other words.
func (s *squareList) split(text string) (squares []board.Square, other []string) {
	text = withoutLabel(text)
	if !strings.ContainsAny(text, digits) {
		return nil, nil
	}
	var firstKind string
	for i, match := range s.pattern.FindAllStringSubmatch(text, -1) {
		at, kind := s.square(match)
		if i == 0 {
			firstKind = kind
		}
		if kind == firstKind {
			squares = append(squares, at)
		} else {
			other = append(other, match[0])
		}
	}
	for field := range strings.FieldsFuncSeq(s.pattern.ReplaceAllString(text, " "), func(r rune) bool { return isSeparator(r) || r == '.' }) {
		if !strings.EqualFold(field, "queen") {
			other = append(other, field)
		}
	}
	return squares, other
}

func (s *squareList) read(file source, n int, to receiver) error {
	singles := sketch{numbering: s.numbering} // from lines of one square
	flush := func() error {
		full := singles
		if singles.queens = nil; len(full.queens) == 0 {
			return nil
		}
		return to.board(full)
	}
	err := file.eachLine(func(l line) error {
		squares, other := s.split(l.text)
		if len(squares) == 1 && len(other) == 0 {
			if len(singles.queens) == 0 {
				singles.line = l.number
			}
			if singles.queens = append(singles.queens, squares[0]); len(singles.queens) != n {
				return nil
			}
			return flush()
		}
		switch err := flush(); {
		case err != nil:
			return err
		case len(squares) == 0, len(squares) == 1 && word.MatchString(strings.Join(other, " ")):
			return to.title(l)
		case s.isHeading(squares) && strings.ContainsAny(l.text, ",;\t"):
			return errMayBeHeading(l.number)
		case len(other) > 0:
			return errorAt(l.number, "%.40q does not belong in a line of %s", other[0], s)
		}
		return to.board(sketch{line: l.number, numbering: s.numbering, queens: squares})
	})
	if err != nil {
		return err
	}
	return flush()
}

var (
	wordOrSquare = regexp.MustCompile(`\pL+[0-9]?`)
	plainWord    = regexp.MustCompile(`(?i)^(q|queens?|given|board|n|size|sep|.*[0-9])$`)
)

// checkOnlyQueens makes sure that a file has count squares, and no word that
// may call them blocked. Unlike a whole board, a few queens show neither.
func (s *squareList) checkOnlyQueens(file source, count int) error {
	return file.eachLine(func(l line) error {
		for _, w := range wordOrSquare.FindAllString(l.text, -1) {
			if !plainWord.MatchString(w) {
				return errorAt(l.number, "%.40q leaves in doubt whether the squares are given queens: put # before a title, and write blocked squares in a grid or a .param file", w)
			}
		}
		if count -= len(s.pattern.FindAllString(l.text, -1)); count < 0 {
			return errorAt(l.number, "the file has squares outside its list of queens: write them all on one line, or each on its own")
		}
		return nil
	})
}
