package prove

import (
	"context"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/deduce"
)

// A lexLeader is the lex-leader constraint of one symmetry (Crawford, Ginsberg,
// Luks and Roy, 1996). It compares a board with its image, square by square and
// row by row. At the first step whose two squares differ, the board's own square
// must have the queen. A board is the smallest of its class, or canonical,
// exactly if it keeps the constraints of all symmetries of the problem.
type lexLeader []step

// A step is a square and its image, as cells. One of them may be noCell, which is always empty.
type step struct {
	own, image int32
	implied    bool // the two are equal if those of all earlier steps are
}

// A lexCheck is a lex-leader constraint, with the group of clauses that enforces it if one does.
type lexCheck struct {
	steps lexLeader
	// group is a solver for one spanning group from which the constraint follows by
	// induction, or nil. It is several times quicker than one for all the groups.
	group *deduce.Solver
}

// lexChecks returns the constraints of the problem. Both claims share them.
func (p *prover) lexChecks(ctx context.Context) ([]lexCheck, error) {
	if p.lex != nil {
		return p.lex, nil
	}
	constraints, err := p.lexLeaders(ctx)
	if err != nil {
		return nil, err
	}
	p.lex = make([]lexCheck, len(constraints))
	for i, steps := range constraints {
		p.lex[i].steps = steps
	}
	for _, clauses := range p.largestGroups(len(constraints)) {
		solver := deduce.New(clauses, p.solver.Variables())
		for i, check := range p.lex {
			if check.group == nil && p.followsByInduction(ctx, solver, check.steps) {
				p.lex[i].group = solver
				break
			}
		}
	}
	return p.lex, ctx.Err()
}

// lexLeaders returns the constraint of each symmetry of the problem but the identity.
func (p *prover) lexLeaders(ctx context.Context) ([]lexLeader, error) {
	g := p.grid
	var all []lexLeader
	for _, symmetry := range p.problem.Symmetries()[1:] {
		var steps lexLeader
		equal := newUnions(len(g.cells) + 1) // Cell c is element c+1, so that noCell has a place.
		for row := 0; row < g.size && ctx.Err() == nil; row++ {
			for col := range g.size {
				s := board.Square{Row: row, Col: col}
				own, image := g.at(s), g.at(symmetry.Square(g.size, s))
				if own != noCell || image != noCell {
					isNew := equal.join(own+1, image+1)
					steps = append(steps, step{own, image, !isNew})
				}
			}
		}
		all = append(all, steps)
	}
	return all, ctx.Err()
}

// literalsOfStep returns the literals that put queens on a step's two cells or leave
// them empty. It reports whether the literals that the formula fixes allow that.
func (p *prover) literalsOfStep(s step, queenOnOwn, queenOnImage bool) (lits []cnf.Lit, possible bool) {
	queens := [...]bool{queenOnOwn, queenOnImage}
	for i, c := range [...]int32{s.own, s.image} {
		if c == noCell {
			if queens[i] {
				return nil, false
			}
			continue
		}
		l := p.grid.cells[c].lit
		if !queens[i] {
			l = -l
		}
		if p.partition.value(l) == isFalse {
			return nil, false
		}
		lits = append(lits, l)
	}
	return lits, true
}

// whereEqual returns literals that follow if a step's two cells are equal: those
// that propagation derives both from two empty cells and from two queens. It
// reports whether either case is possible.
func (p *prover) whereEqual(solver *deduce.Solver, s step) (common []cnf.Lit, possible bool) {
	before := solver.Mark()
	for _, queens := range [...]bool{false, true} {
		lits, consistent := p.literalsOfStep(s, queens, queens)
		if consistent {
			consistent = solver.Assume(lits...)
		}
		switch {
		case consistent && possible:
			common = slices.DeleteFunc(common, func(l cnf.Lit) bool { return !solver.Holds(l) })
		case consistent:
			common, possible = solver.Since(nil, before), true
		}
		solver.Undo(before)
	}
	return common, possible
}

// assumeEqual has the solver assume what follows if a step's two cells are
// equal, and returns those literals. It reports whether they can be equal. If
// they cannot, the caller must undo the solver's assumptions.
func (p *prover) assumeEqual(solver *deduce.Solver, s step) (common []cnf.Lit, possible bool) {
	common, possible = p.whereEqual(solver, s)
	if possible {
		possible = solver.Assume(common...)
	}
	return common, possible
}
