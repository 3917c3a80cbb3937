package prove

import (
	"context"
	"errors"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/deduce"
)

// A Loss is a solution that the formula forbids.
type Loss struct {
	Solution board.Solution
	Clauses  []int          // that together forbid it, by their indices; none if the layout alone does
	Marks    []board.Square // the squares in those clauses; without clauses, the square whose queen the layout rules out or requires
}

// A Probe asks a formula about one board at a time. Its "no" is checked as a
// proof is, so it can be grounds for blame.
type Probe struct{ prover *prover }

// NewProbe returns a Probe for a formula whose board is where the layout says.
func NewProbe(f *cnf.Formula, l encode.Layout) Probe {
	return Probe{Job{Formula: f, Layout: l, Problem: l.Problem()}.newProver()}
}

// Allows reports whether the formula has a model with just these queens. They need not keep the rules.
func (p Probe) Allows(ctx context.Context, queens []board.Square) (bool, error) {
	lits, possible := p.prover.grid.literalsOfBoard(queens)
	if !possible {
		return false, nil
	}
	m, err := p.prover.solver.Solve(ctx, deduce.NoLimit, lits...)
	return m != nil, err
}

// AllowsImage reports whether the formula allows any board in the symmetry class of a solution.
func (p Probe) AllowsImage(ctx context.Context, problem board.Problem, s board.Solution) (bool, error) {
	for _, symmetry := range problem.Symmetries() {
		allowed, err := p.Allows(ctx, symmetry.Solution(s).Queens())
		if allowed || err != nil {
			return allowed, err
		}
	}
	return false, nil
}

// Loss says why the formula forbids s, or returns nil if it does not.
func (p Probe) Loss(ctx context.Context, s board.Solution) (*Loss, error) {
	allowed, err := p.Allows(ctx, s.Queens())
	if allowed || err != nil {
		return nil, err
	}
	return p.prover.explain(ctx, s)
}

// explain finds clauses that forbid s, which the formula must be known to forbid.
func (p *prover) explain(ctx context.Context, s board.Solution) (*Loss, error) {
	for _, queen := range s.Queens() {
		if p.grid.at(queen) == noCell {
			return &Loss{Solution: s, Marks: []board.Square{queen}}, nil
		}
	}
	for _, queen := range p.job.Layout.Fixed() {
		if s[queen.Row] != queen.Col {
			return &Loss{Solution: s, Marks: []board.Square{queen}}, nil
		}
	}
	loss := &Loss{Solution: s}
	boardLits, _ := p.grid.literalsOfBoard(s.Queens())
	core := p.falsified(boardLits)
	if core == nil {
		core = p.solver.Core(boardLits...)
	}
	marked := make(map[int32]bool)
	for _, i := range core {
		if i < p.job.Formula.Len() { // The others are our own definitions of cells.
			loss.Clauses = append(loss.Clauses, i)
		}
		for _, l := range p.formula.Clause(i) {
			if c := p.grid.cellOf[l.Var()]; c != noCell && !marked[c] {
				marked[c] = true
				loss.Marks = append(loss.Marks, p.grid.cells[c].Square)
			}
		}
	}
	return loss, p.confirm(ctx, loss)
}

// falsified returns the first clause that the board alone leaves false, if there is one.
func (p *prover) falsified(boardLits []cnf.Lit) []int {
	maybe := func(l cnf.Lit) bool {
		c := p.grid.cellOf[l.Var()]
		return c == noCell || boardLits[c] == l
	}
	for i := range p.formula.Len() {
		if !slices.ContainsFunc(p.formula.Clause(i), maybe) {
			return []int{i}
		}
	}
	return nil
}

// confirm has a new solver show that the clauses of a loss, as the job gave them, forbid its board.
func (p *prover) confirm(ctx context.Context, loss *Loss) error {
	s, layout := loss.Solution, p.job.Layout
	var f cnf.Formula
	for _, i := range slices.Concat(loss.Clauses, p.grid.defining) {
		f.AddClause(p.job.Formula.Clause(i)...)
	}
	for square, term := range layout.Terms() {
		var denial []cnf.Lit
		for _, l := range term {
			denial = append(denial, -l)
		}
		if s[square.Row] != square.Col {
			f.AddClause(denial...)
			continue
		}
		for _, l := range term {
			f.AddClause(l)
		}
	}
	m, err := deduce.New(&f, 0).Solve(ctx, deduce.NoLimit)
	if m != nil {
		return errors.New("the audit's own cause of a fault failed its check; this is a bug in queens")
	}
	return err
}
