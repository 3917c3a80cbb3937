package cases

import (
	"context"
	"slices"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/formula"
)

// A disguise rewrites a formula and keeps its answer. Each gives work to one
// of a solver's simplifications, which undoes it.
type disguise struct {
	name  string
	apply func(Draw, formula.Formula) formula.Formula
}

var disguises = []disguise{
	{"widened", widen},
	{"cut", cut},
	{"with ORs", substituteOrs},
	{"with copies", copyVariables},
	{"with hidden units", hideUnits},
	{"with weaker clauses", addWeaker},
	{"with a decoy", addDecoy},
}

// Disguised draws a case of another family, and disguises it up to three times.
func Disguised(ctx context.Context, d Draw) (Case, error) {
	bases := []Generator{Arithmetic, Arithmetic, Circuit, Codes, Codes, Hidden, Random, smallBoards}
	c, err := pick(d, bases)(ctx, d.easier(1))
	if err != nil {
		return c, err
	}
	for _, i := range d.Perm(len(disguises))[:d.between(1, 3)] {
		c.Formula = ordinary(disguises[i].apply(d, c.Formula).Tidy())
		c.About += ", " + disguises[i].name
	}
	c.Formula = c.Shuffled(d.Rand)
	return c, nil
}

func smallBoards(ctx context.Context, d Draw) (Case, error) {
	d.Level = min(d.Level, 4)
	return Boards(ctx, d)
}

// rewrite passes a random share of the clauses to change, which adds what stands for them.
func (d Draw) rewrite(f formula.Formula, change func(g *formula.Formula, c clause)) formula.Formula {
	g, rarity := f.With(nil), d.between(2, 10)
	for _, c := range f.Clauses {
		if d.oneIn(rarity) {
			change(&g, c)
		} else {
			g.AddClause(c...)
		}
	}
	return g
}

// widen turns C into C∨x and C∨¬x, for strengthening.
func widen(d Draw, f formula.Formula) formula.Formula {
	return d.rewrite(f, func(g *formula.Formula, c clause) {
		x := d.literal(f.Variables)
		g.AddClause(append(c, x)...)
		g.AddClause(append(c, -x)...)
	})
}

// cut turns A∨B into A∨x and B∨¬x with a new x, for variable elimination.
func cut(d Draw, f formula.Formula) formula.Formula {
	return d.rewrite(f, func(g *formula.Formula, c clause) {
		x, middle := g.NewVar(), d.between(1, len(c))
		g.AddClause(slices.Concat(c[:middle], clause{x})...)
		g.AddClause(slices.Concat(c[middle-d.IntN(2):], clause{-x})...)
	})
}

// substituteOrs puts x∨y, with a new y, in place of a few variables x.
func substituteOrs(d Draw, f formula.Formula) formula.Formula {
	for _, i := range d.Perm(f.Variables)[:min(f.Variables, d.between(1, 6))] {
		g := f.With(nil)
		x, y := d.sign(cnf.Lit(i+1)), g.NewVar()
		for _, c := range f.Clauses {
			if at := slices.Index(c, -x); at >= 0 {
				g.AddClause(slices.Replace(slices.Clone(c), at, at+1, -y)...)
			} else if slices.Contains(c, x) {
				c = append(c, y)
			}
			g.AddClause(c...)
		}
		f = g
	}
	return f
}

// copyVariables ties some variables to copies in a ring of implications, for equivalence reasoning.
func copyVariables(d Draw, f formula.Formula) formula.Formula {
	g := f.With(nil)
	rings := make([]clause, f.Variables+1)
	for v := cnf.Lit(1); int(v) <= f.Variables; v++ {
		ring := clause{v}
		for d.oneIn(3) {
			ring = append(ring, g.NewVar())
		}
		for i, l := range ring {
			g.AddClause(-l, ring[(i+1)%len(ring)])
		}
		rings[v] = ring
	}
	for _, c := range f.Clauses {
		var lits clause
		for _, l := range c {
			lits = append(lits, pick(d, rings[l.Var()])*(l/l.Var()))
		}
		g.AddClause(lits...)
	}
	return g
}

// hideUnits adds literals that only a few conflicts show to be false, for probing and for the root level.
func hideUnits(d Draw, f formula.Formula) formula.Formula {
	f = f.With(f.Clauses)
	var falsehoods clause
	for range d.between(1, 8) {
		x := f.NewVar()
		for _, c := range allClauses(&f, d.between(1, 3)) {
			f.AddClause(append(c, -x)...)
		}
		falsehoods = append(falsehoods, x)
	}
	return d.rewrite(f, func(g *formula.Formula, c clause) {
		x := pick(d, falsehoods)
		if slices.ContainsFunc(c, func(l cnf.Lit) bool { return slices.Contains(falsehoods, -l) }) {
			g.AddClause(c...) // it is what hides a unit
			return
		}
		g.AddClause(append(c, x)...)
	})
}

// allClauses returns every clause on some new variables of f, which together have no model.
func allClauses(f *formula.Formula, variables int) (all []clause) {
	first := cnf.Lit(f.Variables + 1)
	f.Variables += variables
	for code := range 1 << variables {
		all = append(all, otherThan(code, first, variables))
	}
	return all
}

// addWeaker adds clauses that others imply, for subsumption and vivification.
func addWeaker(d Draw, f formula.Formula) formula.Formula {
	return d.rewrite(f, func(g *formula.Formula, c clause) {
		g.AddClause(c...)
		for d.oneIn(2) {
			c = append(slices.Clip(c), d.literal(f.Variables))
		}
		g.AddClause(c...)
	})
}

// addDecoy lets a new variable choose between f and a hard formula without a
// model. What a solver learns on the way there must not harm f.
func addDecoy(d Draw, f formula.Formula) formula.Formula {
	decoy := pick(d, []func(Draw) Case{majorities, parities})(d.easier(1))
	both := f.Beside(decoy.Formula)
	chosen := both.NewVar()
	for i, c := range both.Clauses {
		if i < len(f.Clauses) {
			both.Clauses[i] = slices.Concat(c, clause{-chosen})
		} else {
			both.Clauses[i] = slices.Concat(c, clause{chosen})
		}
	}
	return both
}
