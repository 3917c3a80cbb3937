package locate

import (
	"context"
	"fmt"
	"io"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/cnffile"
)

// A Map is the user's word on where the board is: a file of "c square" lines,
// or one of the two plain numberings.
type Map struct {
	plain string // "rows" or "columns"; empty for a file
	lines cnffile.SquareLines
}

// PlainMap returns the map that a name stands for, or nil if it stands for none.
// "rows" is variable N*row+col+1, and "columns" is variable N*col+row+1.
func PlainMap(name string) *Map {
	if name == "rows" || name == "columns" {
		return &Map{plain: name}
	}
	return nil
}

// ReadMap reads a file of "c square" lines, packed or not.
func ReadMap(name string, r io.Reader) (*Map, error) {
	lines, err := cnffile.ReadSquares(name, r)
	return &Map{lines: lines}, err
}

// A statement is a layout, with the name of what states it.
type statement struct {
	source string
	layout encode.Layout
}

// stated returns the board of a file for which a map, a header or "c square"
// lines speak. If several do, they must agree. The header may be nil.
func (q Query) stated(ctx context.Context, header *encode.Layout) (Board, error) {
	p, err := q.statedProblem(ctx)
	if err != nil {
		return Board{}, err
	}
	statements, err := q.statements(p, header)
	if err != nil {
		return Board{}, err
	}
	for i, s := range statements {
		for _, earlier := range statements[:i] {
			if err := q.checkAgreement(earlier, s); err != nil {
				return Board{}, err
			}
		}
	}
	first := statements[0]
	if stray := outside(q.statedSquares(p), first.layout.Lits()); stray != 0 {
		return Board{}, fmt.Errorf("%s: %s and the projection comment disagree: the projection lists %d variables, and variable %d of the board is not among them",
			q.File.Name, first.source, len(q.File.Projection), stray)
	}
	return Board{Layout: first.layout, Problem: p, How: first.source, Stated: true}, nil
}

// statedProblem returns the named problem, or else an empty board of the size that the file shows.
func (q Query) statedProblem(ctx context.Context) (board.Problem, error) {
	lines := q.File.SquareLines()
	switch {
	case q.Problem != nil:
		_, err := encode.NewLayout(*q.Problem, nil) // This refuses a board that is too large.
		return *q.Problem, err
	case q.Map != nil && q.Map.plain == "":
		lines = q.Map.lines
	case len(lines.Lines) == 0:
		b, err := q.search(ctx)
		return b.Problem, err
	}
	n, err := lines.Size()
	if err != nil {
		return board.Problem{}, err
	}
	return board.New(n, board.Constraints{})
}

func (q Query) statements(p board.Problem, header *encode.Layout) ([]statement, error) {
	var all []statement
	if q.Map != nil {
		s, err := q.mapStatement(p)
		if err != nil {
			return nil, err
		}
		all = append(all, s)
	}
	if header != nil {
		all = append(all, statement{"the queens header", *header})
	}
	if lines := q.File.SquareLines(); len(lines.Lines) > 0 {
		layout, err := lines.Layout(p, q.File.Variables)
		if err == nil && len(all) == 0 { // Beside another statement, the lines need not be complete.
			err = q.checkWhole(lines, p)
		}
		if err != nil {
			return nil, err
		}
		all = append(all, statement{`the "c square" lines`, layout})
	}
	return all, nil
}

func (q Query) mapStatement(p board.Problem) (statement, error) {
	switch q.Map.plain {
	case "rows":
		layout, err := encode.NewLayout(p, nil)
		return statement{"--map rows", layout}, err
	case "columns":
		if n := p.Size(); n*n > q.File.Variables+maxUnused {
			return statement{}, q.tooFewVariables(p)
		}
		layout, err := standard(p.Size()).image(board.MirrorFalling).layout(p)
		return statement{"--map columns", layout}, err
	}
	layout, err := q.Map.lines.Layout(p, q.File.Variables)
	if err == nil {
		err = q.checkWhole(q.Map.lines, p)
	}
	return statement{"the map " + q.Map.lines.Name, layout}, err
}

func (q Query) checkWhole(lines cnffile.SquareLines, p board.Problem) error {
	err := lines.CheckWhole(p)
	if err != nil && q.Problem == nil {
		return fmt.Errorf("%w; rows and columns count from 0, and the board was taken to be %d×%[2]d and empty, as no problem is named", err, p.Size())
	}
	return err
}

// checkAgreement refuses two statements that give one square different literals.
func (q Query) checkAgreement(a, b statement) error {
	for s, term := range a.layout.Terms() {
		other := b.layout.Term(s)
		if other != nil && !slices.Equal(term, other) && !slices.Equal(sortedSet(term), sortedSet(other)) {
			return fmt.Errorf("%s: %s and %s disagree: the square %v has the literals %v in the first, and %v in the second",
				q.File.Name, a.source, b.source, s, term, other)
		}
	}
	return nil
}

func sortedSet(lits []cnf.Lit) []cnf.Lit { return slices.Compact(slices.Sorted(slices.Values(lits))) }

// statedSquares returns the variables of the projection comment if there are
// N² of them, and otherwise nil. Such a comment states which variables are the
// squares. It does not state their order, which means nothing to a solver.
func (q Query) statedSquares(p board.Problem) []cnf.Lit {
	if n := p.Size(); len(q.File.Projection) == n*n {
		return q.File.Projection
	}
	return nil
}

// outside returns a variable of lits that the stated squares lack. It returns
// 0 if they lack none, or if no squares are stated.
func outside(stated, lits []cnf.Lit) cnf.Lit {
	for _, l := range lits {
		if _, found := slices.BinarySearch(stated, l.Var()); !found && stated != nil {
			return l.Var()
		}
	}
	return 0
}
