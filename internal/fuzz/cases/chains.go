package cases

import (
	"context"
	"fmt"
	"slices"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/formula"
)

// chainLengths has the most copies of a variable at each level.
var chainLengths = [Levels]int{10, 24, 40, 60, 90, 160, 320, 640}

// Chains takes a small formula, and replaces each variable by a chain of
// equivalent copies. Every conflict then lies at the end of long implications,
// which conflict analysis and minimisation have to walk back.
func Chains(ctx context.Context, d Draw) (Case, error) {
	base, err := hardlySatisfiable(ctx, d)
	if err != nil {
		return base, err
	}
	longest := chainLengths[d.Level]
	c := &chained{Draw: d, length: d.between(longest*2/3, longest)}
	c.Variables = base.Variables * c.length
	c.link(base.All())
	for _, lits := range base.Clauses {
		c.addAtTheEnds(lits)
	}
	c.addBallast(base.Formula)
	about := fmt.Sprintf("%s, each variable a chain of %d copies", base.About, c.length)
	return Case{Formula: c.Shuffled(d.Rand), Satisfiable: base.Satisfiable, About: about}, nil
}

// hardlySatisfiable draws a small formula that takes some search. Most are
// parity equations that leave one model, so one unsound clause may lose it.
func hardlySatisfiable(ctx context.Context, d Draw) (Case, error) {
	if d.oneIn(4) {
		d.Level = 0
		return Arithmetic(ctx, d)
	}
	variables := d.between(28, 44)
	model := d.assignment(variables)
	var f formula.Formula
	// Each round puts every variable into an equation. Four rounds give more equations than variables.
	for range 4 {
		order := d.Perm(variables)
		for i := 0; i < variables; i += 3 {
			lits, odd := make(clause, 3), false
			for j := range lits {
				v := order[(i+j)%variables]
				lits[j], odd = cnf.Lit(v+1), odd != model[v]
			}
			parity(&f, lits, odd)
		}
	}
	return Case{Formula: f, Satisfiable: true, About: fmt.Sprintf("parity equations on %d variables", variables)}, nil
}

// chained is a formula in which each variable of another has so many copies.
type chained struct {
	Draw
	formula.Formula
	length int
}

// copyOf returns the literal l on the copy at place i of its chain.
func (c *chained) copyOf(l cnf.Lit, i int) cnf.Lit {
	sign := l / l.Var()
	return sign * ((l.Var()-1)*cnf.Lit(c.length) + cnf.Lit(i+1))
}

// link makes the copies of each variable equivalent. A solver that looks for
// equivalent literals would fold such chains. So in some cases a switch chooses
// between two orders of the copies, and no link holds until the switch is set.
func (c *chained) link(variables []cnf.Lit) {
	conditions := []clause{nil}
	if c.oneIn(3) {
		on := c.NewVar()
		conditions = []clause{{on}, {-on}}
	}
	for _, v := range variables {
		for _, condition := range conditions {
			previous := c.copyOf(v, 0)
			for _, i := range append(c.Perm(c.length-2), c.length-2) { // the two ends stay the ends
				next := c.copyOf(v, i+1)
				c.AddClause(append(clause{-previous, next}, condition...)...)
				c.AddClause(append(clause{previous, -next}, condition...)...)
				previous = next
			}
		}
	}
}

// addAtTheEnds puts positive literals at one end of their chains, and negative
// ones at the other. A value that one clause implies must then travel the whole
// chain before it can shorten another clause.
func (c *chained) addAtTheEnds(original clause) {
	lits := make(clause, len(original))
	for i, l := range original {
		if l > 0 {
			lits[i] = c.copyOf(l, 0)
		} else {
			lits[i] = c.copyOf(l, c.length-1)
		}
	}
	c.AddClause(lits...)
}

// addBallast makes the copies occur too often for variable elimination to fold
// the chains. Each new clause is an original one with two more literals, on
// random copies. So it changes no model, and it is too wide to cut a chain short.
func (c *chained) addBallast(base formula.Formula) {
	for range c.Variables {
		lits := slices.Clone(pick(c.Draw, base.Clauses))
		for range 2 {
			extra := c.literal(base.Variables)
			if !slices.Contains(lits, extra) && !slices.Contains(lits, -extra) {
				lits = append(lits, extra)
			}
		}
		for i, l := range lits {
			lits[i] = c.copyOf(l, c.IntN(c.length))
		}
		c.AddClause(lits...)
	}
}
