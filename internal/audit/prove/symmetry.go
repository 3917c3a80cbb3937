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

// A comparison holds a board against its image under one symmetry. Read row by
// row as bits, a canonical board is at least as large as each image: at the
// first step whose two squares differ, it is the own one that has the queen.
type comparison []step

// A step is a square and its image, as cells. One of them may be noCell.
type step struct {
	own, image int32
	implied    bool // the two are equal if those of all earlier steps are
}

func (p *prover) comparisons(ctx context.Context) (all []comparison, _ error) {
	g := p.grid
	for _, symmetry := range p.problem.Symmetries()[1:] {
		var steps comparison
		equal := newUnions(len(g.cells) + 1) // counted from noCell
		for row := 0; row < g.size && ctx.Err() == nil; row++ {
			for col := range g.size {
				s := board.Square{Row: row, Col: col}
				if own, image := g.at(s), g.at(symmetry.Square(g.size, s)); own != noCell || image != noCell {
					steps = append(steps, step{own, image, !equal.join(own+1, image+1)})
				}
			}
		}
		all = append(all, steps)
	}
	return all, ctx.Err()
}

// saying returns the literals that put queens on a step's two cells or leave
// them empty, and whether what the formula fixes lets them be so.
func (p *prover) saying(s step, own, image bool) (lits []cnf.Lit, possible bool) {
	for i, c := range []int32{s.own, s.image} {
		queen := []bool{own, image}[i]
		if c == noCell {
			if queen {
				return nil, false
			}
			continue
		}
		l := p.grid.cells[c].lit
		if !queen {
			l = -l
		}
		if p.partition.value(l) < 0 {
			return nil, false
		}
		lits = append(lits, l)
	}
	return lits, true
}

// whereEqual returns what propagation adds in both cases of a step's cells
// being equal, and whether either case is possible.
func (p *prover) whereEqual(solver *deduce.Solver, s step) (common []cnf.Lit, possible bool) {
	before := solver.Mark()
	for _, queens := range []bool{false, true} {
		if lits, ok := p.saying(s, queens, queens); ok && solver.Assume(lits...) {
			if possible {
				common = slices.DeleteFunc(common, func(l cnf.Lit) bool { return !solver.Holds(l) })
			} else {
				common, possible = solver.Since(nil, before), true
			}
		}
		solver.Undo(before)
	}
	return common, possible
}

// A symmetryRule is that the formula allows only canonical boards.
type symmetryRule struct {
	*prover
	left     []comparison   // that propagation does not show
	breaking *deduce.Solver // the formula, and that one of those fails
}

func (p *prover) newSymmetryRule(ctx context.Context) (*symmetryRule, error) {
	all, err := p.comparisons(ctx)
	r := &symmetryRule{prover: p}
	for _, c := range all {
		// The spanning clauses alone are much quicker, as a queen empties nothing in them.
		if !r.follows(ctx, p.spanning(), c) && !r.follows(ctx, p.solver, c) {
			r.left = append(r.left, c)
		}
	}
	if len(all) > len(r.left) {
		p.result.NoExtra.use(Induction)
	}
	return r, err
}

func (r *symmetryRule) shown() bool { return len(r.left) == 0 }

// follows shows a comparison by induction on its steps. All along, the solver
// assumes just what follows from the earlier steps being equal.
func (r *symmetryRule) follows(ctx context.Context, solver *deduce.Solver, c comparison) bool {
	defer solver.Undo(solver.Mark())
	for _, s := range c {
		smaller, possible := r.saying(s, false, true)
		if ctx.Err() != nil || possible && !s.implied && solver.Admits(smaller...) && r.solver.Admits(smaller...) {
			return false
		}
		if common, possible := r.whereEqual(solver, s); !possible || !solver.Assume(common...) {
			break
		}
	}
	return true
}

// try looks for a model that is not canonical: among the images of a few solutions, and then by search.
func (r *symmetryRule) try(ctx context.Context, conflicts int) error {
	if r.shown() {
		return nil
	}
	answer := &r.result.NoExtra
	answer.use(Search)
	answer.Open = cmp.Or(answer.Open, "a board may be allowed that is not the smallest of its symmetry class")
	for i := 0; i < guesses && ctx.Err() == nil; i++ {
		if m := r.allowedImage(r.sample(nil, r.unforbidden)); m != nil {
			return r.foundExtra(m)
		}
	}
	if r.breaking == nil {
		r.breaking = deduce.New(r.withSmallerBoard(), 0)
	}
	switch m, err := r.breaking.Solve(ctx, conflicts); {
	case errors.Is(err, deduce.ErrLimit):
	case err != nil:
		return err
	case m != nil:
		return r.foundExtra(m)
	default:
		r.left = nil
	}
	return nil
}

func (r *symmetryRule) allowedImage(s board.Solution) cnf.Model {
	for _, symmetry := range r.problem.Symmetries() {
		image := symmetry.Solution(s)
		lits, possible := r.grid.spelling(image.Queens())
		if slices.Equal(image, s) || !possible {
			continue
		}
		root := r.solver.Mark()
		var m cnf.Model
		if r.solver.Assume(lits...) {
			m = r.solver.Guess()
		}
		if r.solver.Undo(root); m != nil {
			return m
		}
	}
	return nil
}

// withSmallerBoard returns the formula, with the demand that the board loses one of the comparisons.
func (r *symmetryRule) withSmallerBoard() *cnf.Formula {
	f := declaring(r.formula, r.solver.Variables())
	never := f.NewVar()
	f.AddClause(-never)
	lit := func(c int32) cnf.Lit {
		if c == noCell {
			return never
		}
		return r.grid.cells[c].lit
	}
	var losses []cnf.Lit
	for _, c := range r.left {
		tied := -never // the earlier steps are equal
		for _, s := range c {
			own, image, loss, next := lit(s.own), lit(s.image), f.NewVar(), f.NewVar()
			f.AddClause(-loss, tied)
			f.AddClause(-loss, -own)
			f.AddClause(-loss, image)
			f.AddClause(-next, tied)
			f.AddClause(-next, own, -image)
			f.AddClause(-next, -own, image)
			losses, tied = append(losses, loss), next
		}
	}
	f.AddClause(losses...)
	return f
}
