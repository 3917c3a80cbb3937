package cnffile

import (
	"bufio"
	"fmt"
	"io"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/files"
	"queens.test/queens.git/internal/geometry"
)

// WriteSquares writes a line "c square ROW COL LIT... 0" for each square of a layout.
func WriteSquares(w *bufio.Writer, l encode.Layout) { writeSquares(w, "c", l) }

// writeSquares begins each line with opening, because OPB has another mark for comments.
func writeSquares(w *bufio.Writer, opening string, l encode.Layout) {
	for s, term := range l.Terms() {
		fmt.Fprintf(w, "%s square %d %d ", opening, s.Row, s.Col)
		writeLits(w, term)
	}
}

// SquareLines are the "c square" lines of one file.
type SquareLines struct {
	Name  string // of the file
	Lines []cnf.Square
}

// SquareLines returns the file's own "c square" lines.
func (f File) SquareLines() SquareLines { return SquareLines{f.Name, f.Squares} }

// ReadSquares reads a file, packed or not, that has at least one "c square" line.
func ReadSquares(name string, r io.Reader) (SquareLines, error) {
	s := SquareLines{Name: name}
	text, err := files.Text(r)
	if err == nil {
		s.Lines, err = cnf.ReadSquares(text)
	}
	if err == nil && len(s.Lines) == 0 {
		return s, fmt.Errorf(`%s has no line "c square ROW COL LIT... 0"`, name)
	}
	return s, placed(name, err)
}

func (s SquareLines) errorf(line cnf.Square, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", s.Name, line.Line, fmt.Sprintf(format, args...))
}

// Size returns the size of the smallest board that holds all the squares.
func (s SquareLines) Size() (int, error) {
	size := 1
	for _, line := range s.Lines {
		last := max(line.Row, line.Col)
		if last >= encode.MaxSize {
			return 0, s.errorf(line, "a formula's board has at most %d rows and columns", encode.MaxSize)
		}
		size = max(size, last+1)
	}
	return size, nil
}

// Layout returns the layout that the lines describe, in a formula with so many
// variables. They may leave out any square; see [SquareLines.CheckWhole].
func (s SquareLines) Layout(p board.Problem, variables int) (encode.Layout, error) {
	n := p.Size()
	terms := make(map[board.Square][]cnf.Lit, len(s.Lines))
	lineOf := make(map[board.Square]int, len(s.Lines))
	for _, line := range s.Lines {
		square := board.Square{Row: line.Row, Col: line.Col}
		if min(line.Row, line.Col) < 0 || max(line.Row, line.Col) >= n {
			return encode.Layout{}, s.errorf(line, "the square %v is off the %d×%[2]d board, whose rows and columns count from 0", square, n)
		}
		if first, twice := lineOf[square]; twice {
			return encode.Layout{}, s.errorf(line, "the square %v is named twice; line %d has it too", square, first)
		}
		for _, l := range line.Lits {
			if int(l.Var()) > variables {
				return encode.Layout{}, s.errorf(line, "variable %d is not declared: the formula has %d variables", l.Var(), variables)
			}
		}
		lineOf[square], terms[square] = line.Line, line.Lits
	}
	return encode.MappedLayout(p, terms)
}

// CheckWhole makes sure that the lines tell all boards of a problem apart: each
// square on which a queen may be placed needs a line, with literals of its own.
// The other squares may be left out, or share a constant.
func (s SquareLines) CheckWhole(p board.Problem) error {
	named := make(map[board.Square]cnf.Square, len(s.Lines))
	for _, line := range s.Lines {
		named[board.Square{Row: line.Row, Col: line.Col}] = line
	}
	lineOfTerm := make(map[string]int, len(s.Lines))
	given := p.Constraints().Queens
	for row := range p.Size() {
		if slices.ContainsFunc(given, func(q board.Square) bool { return q.Row == row }) {
			continue
		}
		for col := range p.Size() {
			square := board.Square{Row: row, Col: col}
			if p.Forbids(square) || geometry.Attacked(square, given) {
				continue
			}
			line, found := named[square]
			if !found {
				return s.lacking(square)
			}
			term := fmt.Sprint(slices.Compact(slices.Sorted(slices.Values(line.Lits))))
			if first, twice := lineOfTerm[term]; twice {
				return s.errorf(line, "the square %v has the same literals as the square of line %d", square, first)
			}
			lineOfTerm[term] = line.Line
		}
	}
	return nil
}

// lacking returns the error of a square without a line, placed where that line would stand.
func (s SquareLines) lacking(square board.Square) error {
	cause := fmt.Sprintf(`the square %v is lacking: no line says "c square %d %d LIT... 0"`, square, square.Row, square.Col)
	for i, line := range s.Lines {
		later := line.Row > square.Row || line.Row == square.Row && line.Col > square.Col
		if later || i == len(s.Lines)-1 {
			return s.errorf(line, "%s", cause)
		}
	}
	return fmt.Errorf("%s: %s", s.Name, cause)
}
