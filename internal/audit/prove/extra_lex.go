package prove

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/deduce"
)

// canonicalOnly is the part of "no extra" that --unique adds: every model keeps each lex-leader constraint.
type canonicalOnly struct {
	*prover
	unshown   []lexLeader
	violating *deduce.Solver // for the formula with the demand that one of those is violated
}

// newCanonicalOnly shows as many of the constraints as it can by induction.
func (p *prover) newCanonicalOnly(ctx context.Context) (*canonicalOnly, error) {
	all, err := p.lexChecks(ctx)
	c := &canonicalOnly{prover: p}
	for _, check := range all {
		// The spanning groups are tried first. They lack the at-most-ones, so each assumed queen propagates far less.
		shown := check.group != nil || p.followsByInduction(ctx, p.spanning(), check.steps) || p.followsByInduction(ctx, p.solver, check.steps)
		if shown {
			p.result.NoExtra.use(Induction)
		} else {
			c.unshown = append(c.unshown, check.steps)
		}
	}
	return c, err
}

func (c *canonicalOnly) shown() bool { return len(c.unshown) == 0 }

// followsByInduction reports whether every model keeps a constraint. A model
// that violates it has a first step at which the two cells differ, and there the
// image has the queen. So at each step the solver assumes only what follows from
// the earlier steps being equal, and must then refute that case.
func (p *prover) followsByInduction(ctx context.Context, solver *deduce.Solver, constraint lexLeader) bool {
	defer solver.Undo(solver.Mark())
	for _, s := range constraint {
		imageWins, possible := p.literalsOfStep(s, false, true)
		if ctx.Err() != nil || possible && !s.implied && solver.Admits(imageWins...) && p.solver.Admits(imageWins...) {
			return false
		}
		_, canBeEqual := p.assumeEqual(solver, s)
		if !canBeEqual { // No model gets to a later step.
			break
		}
	}
	return true
}

// try looks for a model that is not canonical: among the images of a few
// solutions, and then by search. If the search finds none, all is shown.
func (c *canonicalOnly) try(ctx context.Context, conflicts int) error {
	if c.shown() {
		return nil
	}
	answer := &c.result.NoExtra
	answer.use(Search)
	answer.Open = cmp.Or(answer.Open, "a board may be allowed that is not the smallest of its symmetry class")
	for i := 0; i < guesses && ctx.Err() == nil; i++ {
		if m := c.allowedImage(c.sample(nil, c.unforbidden)); m != nil {
			return c.foundExtra(m)
		}
	}
	if c.violating == nil {
		c.violating = deduce.New(c.withViolation(), 0)
	}
	m, err := c.violating.Solve(ctx, conflicts)
	switch {
	case errors.Is(err, deduce.ErrLimit):
		return nil
	case err != nil:
		return err
	case m != nil:
		return c.foundExtra(m)
	}
	c.unshown = nil
	return nil
}

// allowedImage returns a model of another board in the class of a canonical one, if it finds one without search.
func (c *canonicalOnly) allowedImage(s board.Solution) cnf.Model {
	for _, symmetry := range c.problem.Symmetries() {
		image := symmetry.Solution(s)
		lits, possible := c.grid.literalsOfBoard(image.Queens())
		if slices.Equal(image, s) || !possible {
			continue
		}
		if m := c.solver.GuessWith(lits...); m != nil {
			return m
		}
	}
	return nil
}

// withViolation returns the formula, with the demand that the board violates one of the unshown constraints.
func (c *canonicalOnly) withViolation() *cnf.Formula {
	f := withVariables(c.formula, c.solver.Variables())
	never := f.NewVar()
	f.AddClause(-never)
	queenOn := func(cell int32) cnf.Lit {
		if cell == noCell {
			return never
		}
		return c.grid.cells[cell].lit
	}
	var violations []cnf.Lit
	for _, constraint := range c.unshown {
		equalBefore := -never
		for _, s := range constraint {
			own, image := queenOn(s.own), queenOn(s.image)
			violatedHere, equalSoFar := f.NewVar(), f.NewVar()
			f.AddClause(-violatedHere, equalBefore)
			f.AddClause(-violatedHere, -own)
			f.AddClause(-violatedHere, image)
			f.AddClause(-equalSoFar, equalBefore)
			f.AddClause(-equalSoFar, own, -image)
			f.AddClause(-equalSoFar, -own, image)
			violations, equalBefore = append(violations, violatedHere), equalSoFar
		}
	}
	f.AddClause(violations...)
	return f
}
