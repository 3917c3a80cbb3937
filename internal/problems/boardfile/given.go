package boardfile

import (
	"cmp"
	"regexp"
	"slices"

	"queens.test/queens.git/board"
)

// smallestWhole keeps "4 8" or "a1" from passing for a tiny whole board.
const smallestWhole = 4

// readQueens reads the given queens of a problem, from a whole board or from a
// few squares below the size. It reports whether the file has either.
func readQueens(s source) (in instance, found bool, err error) {
	stated, whole := s.statedSize(), 0
	var partial *record
	err = s.eachRecord(cmp.Or(stated, -1), func(r record) error {
		whole = r.wholeSize(stated)
		if whole > 0 {
			return errSeenEnough
		}
		if partial == nil && (r.isChess() || onePair.MatchString(r.text) || len(r.numbers) > 2 && len(r.words) == 0) {
			partial = &r
		}
		return nil
	})
	switch {
	case whole > 0:
		in, err = readWholeBoard(s, whole)
	case err == nil && partial != nil:
		in, err = readSomeQueens(s, *partial, stated)
	}
	return in, whole > 0 || partial != nil, err
}

// wholeSize returns the size of the whole board that r is, or 0. If the file
// states a size, it must be that one.
func (r record) wholeSize(stated int) int {
	for _, n := range []int{len(r.numbers), len(r.numbers) / 2} {
		if n == 0 || n != stated && (stated > 0 || n < smallestWhole) {
			continue
		}
		if _, _, whole := r.board(n); whole {
			return n
		}
	}
	return 0
}

func readWholeBoard(s source, n int) (in instance, err error) {
	l, err := survey(s, n)
	if err != nil {
		return in, err
	}
	err = l.eachBoard(func(found sketch) error {
		if in.n != 0 {
			return errorAt(found.line, "a second board: a problem's file holds one, on one line or a square a line")
		}
		in.n, in.Queens = n, found.place(n, l.origin)
		return nil
	})
	return in, err
}

// readSomeQueens reads pairs or chess squares. Unlike a whole board, they show
// neither the size nor whether they count from 0, so the file has to.
func readSomeQueens(s source, r record, n int) (instance, error) {
	as := pairs
	if r.isChess() {
		as = chessSquares
	}
	found, ok := as.read(r)
	switch {
	case !ok || as == pairs && 2*len(onePair.FindAllString(r.text, -1)) != len(r.numbers):
		return instance{}, errorAt(r.number, "these numbers are no board size, and not the columns of a whole board: give some queens as a grid, or as pairs such as (0,3) (4,1)")
	case n == 0:
		return instance{}, errorAt(r.number, "these squares do not show the size of the board: write it on a line above them")
	}
	if err := checkOnlyQueens(s, len(found.queens)); err != nil {
		return instance{}, err
	}
	origin, shown := found.edgeOrigin(n)
	if !shown && as == pairs {
		return instance{}, errorAt(r.number, "these pairs may count from 0 or from 1: write a grid, chess squares or a .param file")
	}
	in := instance{n: n, Constraints: board.Constraints{Queens: found.place(n, origin)}}
	if _, err := board.New(n, in.Constraints); err != nil {
		return in, lineError{r.number, err}
	}
	return in, nil
}

var (
	plainWord      = regexp.MustCompile(`^(q|queens?|given|board|n|size|sep|\PL*)$`)
	oneChessSquare = regexp.MustCompile(`\bQ?[a-zA-Z]\d{1,2}\b`)
)

// checkOnlyQueens makes sure that the file has just so many squares, and no word that may call them blocked.
func checkOnlyQueens(s source, squares int) error {
	return s.eachLine(func(l line) error {
		words := slices.DeleteFunc(scan(oneChessSquare.ReplaceAllString(l.text, "")).words, plainWord.MatchString)
		if len(words) > 0 {
			return errorAt(l.number, "%.40q leaves in doubt whether the squares are given queens: put # before a title, and write blocked squares in a grid or a .param file", words[0])
		}
		squares -= len(oneChessSquare.FindAllString(l.text, -1)) + len(onePair.FindAllString(l.text, -1))
		if squares < 0 {
			return errorAt(l.number, "the file has squares outside its list of queens: write them all on one line, or each on its own")
		}
		return nil
	})
}
