package cases

import (
	"context"
	"fmt"
	"math/bits"
	"slices"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/formula"
)

// Arithmetic draws a formula that a counting argument refutes, and that is hard
// for its size: a fault that needs thousands of conflicts shows on a hundred
// clauses. Half are then loosened until they just have a model.
func Arithmetic(_ context.Context, d Draw) (Case, error) {
	c := pick(d, []func(Draw) Case{majorities, majorities, parities, parities, pigeons})(d)
	if d.oneIn(2) {
		c.Formula, c.Satisfiable = d.loosened(c.Formula), true
		c.About += ", loosened"
	}
	c.Formula = c.Compact().Shuffled(d.Rand)
	return c, nil
}

// majorities says of an odd number of variables that at most half are true, and
// that at most half are false, each by groups of four. It follows Spence's sgen1.
func majorities(d Draw) Case {
	groups := 4 + d.Level + d.IntN(2)
	f := formula.Formula{Variables: 4*groups + 1}
	for _, sign := range []cnf.Lit{1, -1} {
		var lits []cnf.Lit
		for _, i := range d.Perm(f.Variables) {
			lits = append(lits, sign*cnf.Lit(i+1))
		}
		for len(lits) > 0 {
			size := 4
			if len(lits) == 5 {
				size = 5
			}
			atMostTwo(&f, lits[:size])
			lits = lits[size:]
		}
	}
	return Case{Formula: f, About: fmt.Sprintf("no majority among %d variables", f.Variables)}
}

func atMostTwo(f *formula.Formula, lits []cnf.Lit) {
	for i, x := range lits {
		for j, y := range lits[:i] {
			for _, z := range lits[:j] {
				f.AddClause(-x, -y, -z)
			}
		}
	}
}

// parities adds up the same bits in two orders, and wants different sums. It
// follows Chew and Heule's "Sorting parity encodings by reusing variables".
func parities(d Draw) Case {
	inputs := 6 + 3*d.Level + d.IntN(3)
	f := formula.Formula{Variables: inputs}
	for _, odd := range []bool{false, true} {
		var open []cnf.Lit
		for _, i := range d.Perm(inputs) {
			open = append(open, cnf.Lit(i+1))
		}
		for len(open) > 3 {
			sum := f.NewVar()
			parity(&f, clause{open[0], open[1], sum}, false)
			open = slices.Insert(open[2:], d.IntN(len(open)-1), sum)
		}
		parity(&f, open, odd)
	}
	return Case{Formula: f, About: fmt.Sprintf("two parities of %d bits", inputs)}
}

// parity forbids each assignment to lits with the other parity.
func parity(f *formula.Formula, lits clause, odd bool) {
	for values := range uint(1) << len(lits) {
		if (bits.OnesCount(values)%2 == 1) == odd {
			continue
		}
		forbidden := slices.Clone(lits)
		for i := range forbidden {
			if values>>i&1 == 1 {
				forbidden[i] *= -1
			}
		}
		f.AddClause(forbidden...)
	}
}

// pigeons has one pigeon more than holes, and lets each pigeon into a few of them.
func pigeons(d Draw) Case {
	holes := 4 + d.Level + d.IntN(2)
	var f formula.Formula
	inHole := make([][]cnf.Lit, holes)
	for range holes + 1 {
		var places clause
		for _, hole := range d.Perm(holes)[:min(holes, d.between(4, 6))] {
			place := f.NewVar()
			for _, other := range inHole[hole] {
				f.AddClause(-place, -other)
			}
			inHole[hole], places = append(inHole[hole], place), append(places, place)
		}
		f.AddClause(places...)
	}
	return Case{Formula: f, About: fmt.Sprintf("%d pigeons in %d holes", holes+1, holes)}
}

// nearModel finds an assignment that leaves few clauses false, by a random walk.
func (d Draw) nearModel(f formula.Formula) cnf.Model {
	model := d.assignment(f.Variables)
	falsified := func() []clause { return slices.DeleteFunc(slices.Clone(f.Clauses), model.Satisfies) }
	for step, wrong := 0, falsified(); step < 10*f.Variables && len(wrong) > 1; step++ {
		v := pick(d, pick(d, wrong)).Var() - 1
		model[v] = !model[v]
		if now := falsified(); len(now) <= len(wrong) {
			wrong = now
		} else {
			model[v] = !model[v]
		}
	}
	return model
}

// loosened gives f a model. Each clause that a near model leaves false gets one more literal.
func (d Draw) loosened(f formula.Formula) formula.Formula {
	model := d.nearModel(f)
	loose := f.With(nil)
	for _, c := range f.Clauses {
		for !model.Satisfies(c) {
			l := d.literal(f.Variables)
			if model.Holds(l) && !slices.Contains(c, -l) {
				c = append(c, l)
			}
		}
		loose.AddClause(c...)
	}
	return loose
}
