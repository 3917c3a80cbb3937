package locate

import (
	"fmt"
	"io"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/cnffile"
)

// A Map is the "c square" lines of a file.
type Map struct {
	name    string
	squares []cnf.Square
}

// ReadMap reads a file of "c square" lines, packed or not.
func ReadMap(name string, r io.Reader) (*Map, error) {
	squares, err := cnffile.ReadSquares(name, r)
	return &Map{name, squares.Lines}, err
}

func (m Map) errorf(s cnf.Square, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", m.name, s.Line, fmt.Sprintf(format, args...))
}

func (q Query) mapped(m Map, how string) (Board, error) {
	p, err := m.problem(q.Problem)
	if err != nil {
		return Board{}, err
	}
	terms, err := m.terms(p, q.File)
	if err != nil {
		return Board{}, err
	}
	if err := m.checkWhole(p, terms, q.Problem != nil); err != nil {
		return Board{}, err
	}
	layout, err := encode.MappedLayout(p, terms)
	if err != nil {
		return Board{}, fmt.Errorf("%s: %w", m.name, err)
	}
	return Board{Layout: layout, Problem: p, How: how, Stated: true, Doubt: q.doubtEmptiness(layout)}, nil
}

// problem returns the named problem, or else the smallest empty board that holds the squares.
func (m Map) problem(named *board.Problem) (board.Problem, error) {
	if named != nil {
		_, err := encode.NewLayout(*named, nil) // it refuses a board that is too large
		return *named, err
	}
	last := 0
	for _, s := range m.squares {
		if last = max(last, s.Row, s.Col); last >= encode.MaxSize {
			return board.Problem{}, m.errorf(s, "a formula's board has at most %d rows and columns", encode.MaxSize)
		}
	}
	return board.New(last+1, board.Constraints{})
}

func (m Map) terms(p board.Problem, file cnffile.File) (map[board.Square][]cnf.Lit, error) {
	n, states := p.Size(), newStates(p)
	terms := make(map[board.Square][]cnf.Lit, len(m.squares))
	lineOfSquare := make(map[board.Square]int, len(m.squares))
	lineOfTerm := make(map[string]int, len(m.squares))
	for _, s := range m.squares {
		square := board.Square{Row: s.Row, Col: s.Col}
		if min(s.Row, s.Col) < 0 || max(s.Row, s.Col) >= n {
			return nil, m.errorf(s, "the square %v is off the %d×%[2]d board, whose rows and columns count from 0", square, n)
		}
		if line, twice := lineOfSquare[square]; twice {
			return nil, m.errorf(s, "the square %v is named twice; line %d has it too", square, line)
		}
		for _, l := range s.Lits {
			if int(l.Var()) > file.Variables {
				return nil, m.errorf(s, "variable %d is not declared: %s has %d variables", l.Var(), file.Name, file.Variables)
			}
		}
		if states.isOpen(square) { // the others may share a constant
			key := fmt.Sprint(slices.Compact(slices.Sorted(slices.Values(s.Lits))))
			if line, twice := lineOfTerm[key]; twice {
				return nil, m.errorf(s, "the square %v has the same literals as the square of line %d", square, line)
			}
			lineOfTerm[key] = s.Line
		}
		lineOfSquare[square], terms[square] = s.Line, append([]cnf.Lit{}, s.Lits...)
	}
	return terms, nil
}

// checkWhole refuses a map that lacks a square on which a queen may be placed.
func (m Map) checkWhole(p board.Problem, terms map[board.Square][]cnf.Lit, named bool) error {
	for s := range newStates(p).squares(given|forbidden|attacked, false) {
		if terms[s] != nil {
			continue
		}
		advice := ""
		if !named {
			advice = fmt.Sprintf("; rows and columns count from 0, and the board was taken to be %d×%[1]d and empty, as no problem is named", p.Size())
		}
		return m.errorf(m.nextAfter(s), `the square %v is lacking: no line says "c square %d %d LIT... 0"%s`, s, s.Row, s.Col, advice)
	}
	return nil
}

// nextAfter returns the line before which s would stand, or else the last one.
func (m Map) nextAfter(s board.Square) cnf.Square {
	for _, line := range m.squares {
		if line.Row > s.Row || line.Row == s.Row && line.Col > s.Col {
			return line
		}
	}
	return m.squares[len(m.squares)-1]
}
