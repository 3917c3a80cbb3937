package boardfile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/run"
)

// List reads solutions of p in any one notation, and checks each. Errors begin
// with name and the line. A board that is well read and breaks a rule is a
// [run.InvalidBoard]; any other error means that the file was not understood.
func List(name string, r io.Reader, p board.Problem) iter.Seq2[board.Solution, error] {
	return run.Sequence(func(each func(board.Solution) error) error {
		s, err := readSource(r, maxListSize)
		if err == nil {
			err = refuseOtherFormat(s)
		}
		if err == nil {
			l := list{source: s, notation: cmp.Or(notationOf(s), notation(columns{})), problem: p}
			err = l.solutions(each)
		}
		return inFile(name, err)
	})
}

// A list is a file of solutions.
type list struct {
	source   source
	notation notation
	problem  board.Problem
	origin   board.Square
}

func (l *list) solutions(each func(board.Solution) error) error {
	if err := l.survey(); err != nil {
		return err
	}
	count := 0
	var heading *sketch // it is none if nothing follows
	title := func(t line) error { return checkTitle(t, l.notation, l.problem.Size()) }
	pass := func(s sketch) error {
		solution, err := l.solution(s)
		if err != nil {
			return lineError{s.line, err}
		}
		return each(solution)
	}
	err := l.notation.read(l.source, l.problem.Size(), receiver{title: title, board: func(s sketch) error {
		switch count++; {
		case count > maxListed:
			return errorAt(s.line, "more than the limit of %d boards", maxListed)
		case heading != nil:
			return errorAt(heading.line, "this line may be a heading, or a false board: put # before a heading")
		case count == 1 && l.mayBeHeading(s):
			heading = &s
			return nil
		}
		return pass(s)
	}})
	if err == nil && heading != nil {
		return pass(*heading)
	}
	return err
}

var saysNone = regexp.MustCompile(`(?i)\b(no|0) solutions?\b|UNSATISFIABLE|^TOTAL SOLN\. : 0|(solutions|total|count)"?\s*[:=]\s*"?0\b|^\W*\[\s*\]\W*$|^0$`)

// survey reads up to the first whole board, which shows how the file counts.
// A file with no board of the right size is misread, or is for another problem.
func (l *list) survey() error {
	n := l.problem.Size()
	var first, fitting *sketch
	var firstText *line
	none := false
	err := l.notation.read(l.source, n, receiver{
		title: func(t line) error {
			if none = none || saysNone.MatchString(t.text); !isBlank(t.text) {
				firstText = cmp.Or(firstText, &t)
			}
			return nil
		},
		board: func(s sketch) error {
			if origin, whole := s.wholeOrigin(n); whole {
				l.origin = origin
				return errSeenEnough
			}
			if first = cmp.Or(first, &s); fitting == nil && cmp.Or(s.size, len(s.queens)) == n {
				fitting = &s
			}
			return nil
		},
	})
	switch {
	case errors.Is(err, errSeenEnough):
	case fitting != nil && mayBeRowOfGrid(*fitting):
		return errorAt(fitting.line, "this may be a row of a grid, or the columns of a board: write a grid's squares as 0 and 1 alone")
	case fitting != nil:
		l.origin, _ = fitting.edgeOrigin(n)
		if fitting.size != 0 {
			l.origin.Row = 0
		}
		if slices.ContainsFunc(fitting.place(n, l.origin), func(q board.Square) bool { return max(q.Row, q.Col) > n }) {
			return errorAt(fitting.line, "read as %s, this board has numbers far past the size %d, and no board fits: %s", l.notation, n, someNotations)
		}
	case err != nil:
		return err
	case first != nil:
		size := cmp.Or(first.size, len(first.queens))
		return errorAt(first.line, "read as %s, this board has size %d, and none has the problem's size %d", l.notation, size, n)
	case firstText != nil && !none:
		return errorAt(firstText.number, "%.40q is no board, and none follows: %s", firstText.text, someNotations)
	}
	return nil
}

// mayBeHeading reports whether a line of columns may give the size and the count, or number the rows.
func (l *list) mayBeHeading(s sketch) bool {
	if _, isColumns := l.notation.(columns); !isColumns {
		return false
	}
	numbersRows := !slices.ContainsFunc(s.queens, func(q board.Square) bool { return q.Col-q.Row != s.queens[0].Col-s.queens[0].Row })
	return s.size != l.problem.Size() || s.size > 1 && numbersRows
}

func mayBeRowOfGrid(s sketch) bool {
	isColumns := s.numbering == zeroOrOne && s.size > 2
	return isColumns && !slices.ContainsFunc(s.queens, func(q board.Square) bool { return q.Col > 1 })
}

func (l *list) solution(s sketch) (board.Solution, error) {
	n := l.problem.Size()
	if origin, whole := s.wholeOrigin(n); whole && s.numbering == zeroOrOne && origin != l.origin {
		return nil, fmt.Errorf("the boards above count from %d, and this one does not: write all boards in one way", l.origin.Col)
	}
	queens := s.place(n, l.origin)
	if s.size != 0 && s.size != n {
		return nil, run.InvalidBoard(queens, &board.Violation{Rule: board.WrongSize})
	}
	solution, err := l.problem.Arrange(queens)
	if err == nil {
		err = l.problem.Check(solution)
	}
	if err != nil {
		return nil, run.InvalidBoard(queens, err)
	}
	return solution, nil
}
