package cases

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/internal/oracle"
	"queens.test/queens.git/internal/sat/cnffile"
	"queens.test/queens.git/internal/sat/formula"
)

const (
	// maxListed is the most solutions that are counted, listed or blocked.
	maxListed = 100
	// Without +cols, a board that has lost a column is a pigeonhole formula.
	maxSizeWithoutCols = 8
	// The other models of a board have a clause for each pair of attacking squares, or more.
	maxModelSize = 10
)

// boardSizes has the largest board of each level.
var boardSizes = [Levels]int{4, 6, 8, 11, 15, 20, 32, 50}

// A Board is one problem in one encoding.
type Board struct {
	Problem  board.Problem `json:"problem"`
	Encoding string        `json:"encoding"`
	Shuffle  *uint64       `json:"shuffle,omitempty"`
	Untidy   bool          `json:"untidy,omitempty"` // with repeated literals and tautologies
}

// Parse returns the encoding, shuffled if b says so.
func (b Board) Parse() (encode.Encoding, error) {
	e, err := encode.Parse(b.Encoding)
	if b.Shuffle != nil {
		e = e.Shuffled(*b.Shuffle)
	}
	return e, err
}

// Encode returns the formula of b, and where its squares are.
func (b Board) Encode() (f formula.Formula, l encode.Layout, err error) {
	e, err := b.Parse()
	if err == nil {
		l, err = e.Encode(&f, b.Problem)
	}
	return f, l, err
}

// DIMACS returns the file of b, with the header that says where its squares are.
func (b Board) DIMACS() (string, error) {
	f, layout, err := b.Encode()
	if err != nil {
		return "", err
	}
	e, _ := b.Parse() // it has encoded
	var text strings.Builder
	err = cnffile.WriteFormula(&text, f.CNF(), e, layout)
	return text.String(), err
}

// About describes b to someone who knows nothing of its encoding.
func (b Board) About() string { return fmt.Sprint("an N-Queens board of size ", b.Problem.Size()) }

func (b Board) String() string {
	c := b.Problem.Constraints()
	text := fmt.Sprintf("N=%d", b.Problem.Size())
	for i, count := range []int{len(c.Queens), len(c.Blocked), len(c.Excluded)} {
		if count > 0 {
			text += fmt.Sprintf(", %d %s", count, []string{"given", "blocked", "excluded"}[i])
		}
	}
	text += ", " + b.Encoding
	if b.Shuffle != nil {
		text += fmt.Sprintf(", shuffle %d", *b.Shuffle)
	}
	if b.Untidy {
		text += ", untidy"
	}
	return text
}

// Boards draws a problem in one of the encodings, of which the native search has
// the solutions. Most formulas block all of those, or all but one, as the last
// calls of a listing would: one unsound step may then lose the only model.
func Boards(ctx context.Context, d Draw) (Case, error) {
	b, err := NewBoard(ctx, d)
	if err != nil {
		return Case{}, err
	}
	f, layout, err := b.Encode()
	if err != nil {
		return Case{}, err
	}
	solutions, few, err := FewSolutions(ctx, d.Reference, layout.Problem())
	if err != nil {
		return Case{}, err
	}
	c := Case{Formula: f, Satisfiable: len(solutions) > 0, About: b.About(), Board: &b}
	switch {
	case d.Counts && !few:
		return Boards(ctx, d)
	case d.Counts:
		c.Count = big.NewInt(int64(len(solutions)))
		if d.Projects {
			c.Onto = variablesOf(layout.Lits())
		}
		return c, nil
	case few && len(solutions) > 0 && !d.oneIn(8):
		formula.Shuffle(d.Rand, solutions)
		left := pick(d, []int{0, 1, 1, 1})
		for _, s := range solutions[left:] {
			c.AddClause(against(layout, s)...)
		}
		c.Satisfiable = left > 0
		c.About += fmt.Sprintf(", with clauses that forbid %d solutions", len(solutions)-left)
	}
	c.Formula = ordinary(c.Tidy())
	return c, nil
}

// FewSolutions returns the solutions of p if they are few, and otherwise some.
func FewSolutions(ctx context.Context, reference oracle.Reference, p board.Problem) (solutions []board.Solution, few bool, err error) {
	if p.Size() > 8 && p.Classic() {
		solutions, err = reference.Solutions(ctx, p, 1)
		return solutions, false, err
	}
	solutions, err = reference.Solutions(ctx, p, maxListed+1)
	return solutions, len(solutions) <= maxListed, err
}

// NewBoard draws a problem and an encoding.
func NewBoard(ctx context.Context, d Draw) (Board, error) {
	n := d.between(1, boardSizes[0])
	if d.Level > 0 {
		n = d.between(boardSizes[d.Level-1]+1, boardSizes[d.Level])
	}
	p, err := d.problem(ctx, n)
	b := Board{Problem: p, Encoding: d.encoding(n)}
	if n > maxSizeWithoutCols || d.oneIn(2) {
		b.Encoding += "+cols"
	}
	if n <= maxSizeWithoutCols && !d.needsOneModel() && d.oneIn(5) {
		b.Encoding += "+unique"
	}
	if p.Constrained() && d.oneIn(5) {
		b.Encoding += "+prune"
	}
	if !d.oneIn(3) {
		b.Shuffle = new(d.Uint64N(1e6))
	}
	return b, err
}

func (d Draw) needsOneModel() bool { return d.Counts && !d.Projects }

// encoding draws an at-most-one encoding, one for each kind of line, or another model of the board.
func (d Draw) encoding(n int) string {
	names := func(list []encode.Builtin) (names []string) {
		for _, b := range list {
			if b.OneModel || !d.needsOneModel() {
				names = append(names, b.Name)
			}
		}
		return names
	}
	atMostOnes, models := names(encode.Builtins()), names(encode.Models())
	switch choice := d.IntN(6); {
	case choice == 0 && n <= maxModelSize && len(models) > 0:
		return pick(d, models)
	case choice == 1:
		return strings.Join([]string{pick(d, atMostOnes), pick(d, atMostOnes), pick(d, atMostOnes)}, "/")
	}
	return pick(d, atMostOnes)
}

// against returns the clause that blocks s.
func against(l encode.Layout, s board.Solution) (lits clause) {
	for _, queen := range s.Queens() {
		for _, lit := range l.Term(queen) {
			lits = append(lits, -lit)
		}
	}
	return lits
}

func variablesOf(lits clause) (variables clause) {
	for _, l := range lits {
		variables = append(variables, l.Var())
	}
	slices.Sort(variables)
	return slices.Compact(variables)
}

// ordinary removes what belongs to the edge cases, so that a fault of a
// solver's reader stays in that family. It keeps the answer.
func ordinary(f formula.Formula) formula.Formula {
	switch {
	case len(f.Clauses) == 0:
		return formula.New(clause{1})
	case f.HasEmptyClause():
		f.Clauses = slices.DeleteFunc(slices.Clone(f.Clauses), func(c clause) bool { return len(c) == 0 })
		f = f.Beside(formula.New(clause{1}, clause{-1}))
	}
	return f.Compact()
}
