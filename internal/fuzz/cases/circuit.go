package cases

import (
	"context"
	"fmt"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/formula"
)

// Circuit builds one random function twice, from other gates, and asks for inputs
// on which the two differ. Half have a flaw that shows on a few inputs. Such
// definitions and equivalences are what preprocessors work on. Trying all inputs
// gives the answer, and each has one model.
func Circuit(_ context.Context, d Draw) (Case, error) {
	inputs := d.between(3+2*d.Level, 4+2*d.Level)
	c := &circuit{Draw: d, tables: inputTables(inputs)}
	c.Variables = inputs
	left, right := c.All(), c.All()
	about := fmt.Sprintf("two circuits on %d inputs", inputs)
	if d.oneIn(2) || d.Counts && !d.oneIn(4) {
		right[0] = c.xor(right[0], c.rarely(inputs))
		about += ", one with a flaw"
	}
	for range d.between(1, 2+d.Level/3) {
		left, right = c.layer(left, right)
	}
	var differences clause
	for i := range left {
		differences = append(differences, -c.xor(left[i], right[i]))
	}
	differ := -c.and(differences...)
	c.AddClause(differ)
	result := counted(c.Formula, c.table(differ).count(inputs), about)
	if !d.Counts {
		result.Formula, result.Count = result.Compact(), nil
	}
	if d.oneIn(2) {
		result.Formula = result.Shuffled(d.Rand)
	}
	return result, nil
}

type circuit struct {
	Draw
	formula.Formula
	tables []table // by variable, from 1
}

func (c *circuit) table(l cnf.Lit) table {
	if l < 0 {
		return c.tables[-l-1].not()
	}
	return c.tables[l-1]
}

// rarely returns a gate that few inputs make true.
func (c *circuit) rarely(inputs int) cnf.Lit {
	free := c.IntN(2)
	if c.Counts {
		free = c.IntN(min(inputs, 8))
	}
	var lits clause
	for _, i := range c.Perm(inputs)[free:] {
		lits = append(lits, c.sign(cnf.Lit(i+1)))
	}
	return c.and(lits...)
}

// layer puts the same functions on top of both circuits.
func (c *circuit) layer(left, right []cnf.Lit) (newLeft, newRight []cnf.Lit) {
	for range left {
		forms, order := pick(c.Draw, functions), c.Perm(len(left))
		signs := [3]cnf.Lit{c.sign(1), c.sign(1), c.sign(1)}
		on := func(below []cnf.Lit) cnf.Lit {
			return pick(c.Draw, forms)(c, signs[0]*below[order[0]], signs[1]*below[order[1]], signs[2]*below[order[2]])
		}
		newLeft, newRight = append(newLeft, on(left)), append(newRight, on(right))
	}
	return newLeft, newRight
}

type form func(c *circuit, x, y, z cnf.Lit) cnf.Lit

// functions has several forms of each: a choice, a majority, a parity, and x xor (y and z).
var functions = [][]form{
	{
		(*circuit).choice,
		func(c *circuit, x, y, z cnf.Lit) cnf.Lit { return -c.and(-c.and(x, y), -c.and(-x, z)) },
	}, {
		func(c *circuit, x, y, z cnf.Lit) cnf.Lit { return c.choice(c.xor(x, y), z, x) },
		func(c *circuit, x, y, z cnf.Lit) cnf.Lit { return -c.and(-c.and(x, y), -c.and(x, z), -c.and(y, z)) },
	}, {
		func(c *circuit, x, y, z cnf.Lit) cnf.Lit { return c.xor(c.xor(x, y), z) },
		func(c *circuit, x, y, z cnf.Lit) cnf.Lit { return c.xor(x, c.xor(y, z)) },
	}, {
		func(c *circuit, x, y, z cnf.Lit) cnf.Lit { return c.xor(x, c.and(y, z)) },
		func(c *circuit, x, y, z cnf.Lit) cnf.Lit { return c.choice(y, c.xor(x, z), x) },
	},
}

func (c *circuit) define(t table) cnf.Lit {
	c.tables = append(c.tables, t)
	return c.NewVar()
}

func (c *circuit) and(inputs ...cnf.Lit) cnf.Lit {
	t := c.tables[0].always()
	for _, l := range inputs {
		t = t.and(c.table(l))
	}
	gate := c.define(t)
	long := clause{gate}
	for _, l := range inputs {
		c.AddClause(-gate, l)
		long = append(long, -l)
	}
	c.AddClause(long...)
	return gate
}

// choice is y if x, and else z.
func (c *circuit) choice(x, y, z cnf.Lit) cnf.Lit {
	tx, ty, tz := c.table(x), c.table(y), c.table(z)
	gate := c.define(tx.like(func(w int) uint64 { return tx[w]&ty[w] | ^tx[w]&tz[w] }))
	c.AddClause(-x, -y, gate)
	c.AddClause(-x, y, -gate)
	c.AddClause(x, -z, gate)
	c.AddClause(x, z, -gate)
	return gate
}

func (c *circuit) xor(x, y cnf.Lit) cnf.Lit { return c.choice(x, -y, y) }
