package boardfile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/run"
)

// List reads solutions of p in any one notation, and checks each. Errors begin
// with name and the line. A board that is well read and breaks a rule is a
// [run.InvalidBoard]. Any other error means that the file was not understood.
func List(name string, r io.Reader, p board.Problem) iter.Seq2[board.Solution, error] {
	return run.Sequence(func(each func(board.Solution) error) error {
		return inFile(name, readList(r, p, each))
	})
}

func readList(r io.Reader, p board.Problem, each func(board.Solution) error) error {
	s, err := readSource(r, maxListSize)
	if err == nil {
		err = refuseOtherFormat(s)
	}
	if err != nil {
		return err
	}
	l, err := survey(s, p.Size())
	if err != nil || l.notation == "" {
		return err
	}
	count := 0
	return l.eachBoard(func(found sketch) error {
		count++
		if count > maxListed {
			return errorAt(found.line, "more than the limit of %d boards", maxListed)
		}
		solution, err := l.solution(found, p)
		if err != nil {
			return lineError{found.line, err}
		}
		return each(solution)
	})
}

// A list is a file of boards of size n, with what its first board shows of how they are written.
type list struct {
	source
	n        int
	notation notation     // empty if the file says that there is no board
	model    record       // the first board, unless it is drawn
	origin   board.Square // the numbers of the first row and column
}

var errSeenEnough = errors.New("seen enough")

var saysNone = regexp.MustCompile(`(?i)\b(no|0) solutions?\b|UNSATISFIABLE|^TOTAL SOLN\. : 0|(solutions|total|count)"?\s*[:=]\s*"?0\b|^\W*\[\s*\]\W*$|^0$`)

// survey reads up to the first whole board, or the first row of a grid. If
// there is neither, the first false board of the right size shows the notation.
func survey(s source, n int) (list, error) {
	l := list{source: s, n: n}
	var firstText, otherSize error
	isEmpty := false
	err := s.eachRecord(n, func(r record) error {
		as, found, whole := r.board(n)
		switch {
		case whole:
			l.notation, l.model = as, r
			l.origin, _ = found.wholeOrigin(n)
			return errSeenEnough
		case isSureRow(r.text, n):
			l.notation, l.hashIsMark = grid, strings.Contains(r.text, "#")
			return errSeenEnough
		case as != "" && l.notation == "":
			l.notation, l.model = as, r
			l.origin, _ = found.edgeOrigin(n)
		case len(r.numbers) > max(2, len(r.words)):
			otherSize = cmp.Or(otherSize, errorAt(r.number, "these %d numbers are no board of the problem's size %d, and no other line is one", len(r.numbers), n))
		case !isBlank(r.text):
			isEmpty = isEmpty || saysNone.MatchString(r.text)
			firstText = cmp.Or(firstText, errorAt(r.number, "%.40q is no board, and none follows: %s", r.text, someNotations))
		}
		return nil
	})
	switch {
	case errors.Is(err, errSeenEnough), err == nil && l.notation != "":
		return l, nil
	case isEmpty:
		firstText = nil
	}
	return l, cmp.Or(err, otherSize, firstText)
}

// eachBoard hands on the boards of the list, and makes sure that no other line is one.
func (l list) eachBoard(each func(sketch) error) error {
	if l.notation == grid {
		return l.eachGrid(each)
	}
	count := 0
	var lone []record // numbers that stand alone, and do not number the next board
	err := l.eachRecord(l.n, func(r record) error {
		s, isBoard, err := l.boardOf(r, count)
		switch {
		case err != nil:
			return err
		case isBoard:
			count++
			return each(s)
		case len(r.numbers) == 1 && len(r.label)+len(r.words) == 0 && r.numbers[0] != count+1:
			lone = append(lone, r)
		case isRun(r.numbers) && len(r.words) > 0: // a heading such as "row 1, row 2, row 3"
			return nil
		}
		return checkTitle(r, l.notation, l.n)
	})
	for _, r := range lone {
		if err == nil && r.numbers[0] != l.n && r.numbers[0] != count {
			return errorAt(r.number, "%.40q is not a board of size %d, nor the size or the number of boards", r.text, l.n)
		}
	}
	return err
}

// boardOf reads r as a board if it is written like the first one. So many boards come before it.
func (l list) boardOf(r record, before int) (s sketch, isBoard bool, err error) {
	s, ok := l.notation.read(r)
	if !ok || !isSubset(r.vocabulary(), l.model.vocabulary()) {
		return s, false, nil
	}
	_, whole := s.wholeOrigin(l.n)
	sameLabel, size := isSubset(r.label, l.model.label), len(s.queens)
	switch {
	case size < min(2, l.n), l.notation == columnDigits && size != l.n, !sameLabel && (!whole || l.n == 1):
		return s, false, nil
	case before == 0 && r.number < l.model.number && (size != l.n || isRun(r.numbers)):
		return s, false, errorAt(r.number, "this line may be a heading, or a false board: put # before a heading")
	case size != l.n && (size < 3 || slices.Max(s.columns()) > max(size, l.n)):
		return s, false, errorAt(r.number, "these numbers are no board of size %d: put # before a line that is no board", l.n)
	case l.notation == numberedColumns && r.numbers[0] != before && r.numbers[0] != before+1:
		return s, false, errorAt(r.number, "the first number of each line counts the boards, but this is board %d", before+1)
	}
	return s, true, nil
}

func isSubset(words, of []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(of, word) })
}

// solution returns the board of s, or the rule of p that it breaks.
func (l list) solution(s sketch, p board.Problem) (board.Solution, error) {
	if origin, whole := s.wholeOrigin(l.n); whole && s.numbering == zeroOrOne && origin != l.origin {
		return nil, fmt.Errorf("the boards above count from %d, and this one does not: write all boards in one way", l.origin.Col)
	}
	queens := s.place(l.n, l.origin)
	if s.size != 0 && s.size != l.n {
		return nil, run.InvalidBoard(queens, &board.Violation{Rule: board.WrongSize})
	}
	solution, err := p.Arrange(queens)
	if err == nil {
		err = p.Check(solution)
	}
	if err != nil {
		return nil, run.InvalidBoard(queens, err)
	}
	return solution, nil
}
