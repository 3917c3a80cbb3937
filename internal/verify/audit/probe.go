package audit

import (
	"context"
	"fmt"
	"slices"

	"queens.test/queens.git/backends/gini"
	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/propagate"
	"queens.test/queens.git/internal/sat/witness"
)

// A probe asks a formula about one board at a time.
type probe struct {
	formula *cnf.Formula
	layout  encode.Layout
	index   *propagate.Index
	squares map[cnf.Lit]board.Square // by variable
	fixed   []board.Square           // queens that have no variable
}

func newProbe(f *cnf.Formula, l encode.Layout) probe {
	p := probe{formula: f, layout: l, index: propagate.New(f), squares: make(map[cnf.Lit]board.Square), fixed: l.Fixed()}
	for s, lit := range l.Squares() {
		p.squares[lit.Var()] = s
	}
	return p
}

// lits returns the literals that spell out s, and a square on which the layout
// cannot, if there is one.
func (p probe) lits(s board.Solution) (lits []cnf.Lit, unspelt []board.Square) {
	for _, queen := range s.Queens() {
		if p.layout.Lit(queen) == 0 && !slices.Contains(p.fixed, queen) {
			return nil, []board.Square{queen}
		}
	}
	for _, queen := range p.fixed {
		if s[queen.Row] != queen.Col {
			return nil, []board.Square{queen}
		}
	}
	for square, lit := range p.layout.Squares() {
		if s[square.Row] != square.Col {
			lit = -lit
		}
		lits = append(lits, lit)
	}
	return lits, nil
}

func (p probe) allows(ctx context.Context, s board.Solution) (bool, error) {
	lits, unspelt := p.lits(s)
	if unspelt != nil {
		return false, nil
	}
	values := p.index.Propagate(lits...)
	if values == nil {
		return false, nil
	}
	// Most auxiliary variables that are still open can be false.
	guess := make(cnf.Model, len(values)-1)
	for i := range guess {
		guess[i] = values[i+1] == propagate.True
	}
	if p.formula.Falsified(guess) < 0 {
		return true, nil
	}
	solver := gini.New()
	for _, lit := range lits {
		solver.AddClause(lit)
	}
	for clause := range p.formula.Clauses() {
		solver.AddClause(clause...)
	}
	_, satisfiable, err := solver.Solve(ctx)
	return satisfiable, err
}

// explain says why the formula forbids s.
func (p probe) explain(s board.Solution) *Example {
	example := &Example{Queens: s.Queens()}
	lits, unspelt := p.lits(s)
	if unspelt != nil {
		example.Marks, example.Cause = unspelt, fmt.Sprintf("the header fixes the square %v otherwise", unspelt[0])
		return example
	}
	holds := make(map[cnf.Lit]bool, len(lits))
	for _, lit := range lits {
		holds[lit] = true
	}
	for i := range p.formula.Len() {
		if clause := p.formula.Clause(i); !slices.ContainsFunc(clause, func(l cnf.Lit) bool { return !holds[-l] }) {
			for _, l := range clause {
				example.Marks = append(example.Marks, p.squares[l.Var()])
			}
			example.Cause = fmt.Sprintf("clause %d, %s, forbids it", i+1, witness.Quote(clause))
			return example
		}
	}
	example.Cause = "no single clause forbids it: the auxiliary variables cannot be set"
	if p.index.Propagate(lits...) == nil {
		example.Marks = p.culprits(s)
	}
	if len(example.Marks) > 0 {
		example.Cause += fmt.Sprintf(" with queens at %v; do two constraints share one?", example.Marks)
	}
	return example
}

// culprits returns a few queens of s that already lead to a conflict, if they alone do.
func (p probe) culprits(s board.Solution) []board.Square {
	conflict := func(queens []board.Square) bool {
		var lits []cnf.Lit
		for _, queen := range queens {
			if lit := p.layout.Lit(queen); lit != 0 {
				lits = append(lits, lit)
			}
		}
		return p.index.Propagate(lits...) == nil
	}
	queens := s.Queens()
	if !conflict(queens) {
		return nil
	}
	for i := len(queens) - 1; i >= 0; i-- {
		if fewer := slices.Delete(slices.Clone(queens), i, i+1); conflict(fewer) {
			queens = fewer
		}
	}
	return queens
}
