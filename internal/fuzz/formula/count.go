package formula

import (
	"context"
	"math/big"
	"slices"

	"queens.test/queens.git/encode/cnf"
)

// Count returns the number of models, or of their projections. It splits on
// variables and multiplies independent parts, which suits small formulas.
func (f Formula) Count(ctx context.Context) (*big.Int, error) {
	c := counter{ctx: ctx, counted: make([]bool, f.Variables+1)}
	open := 0
	for v := 1; v <= f.Variables; v++ {
		if len(f.Onto) == 0 || slices.Contains(f.Onto, cnf.Lit(v)) {
			c.counted[v] = true
			open++
		}
	}
	count := c.count(f.Tidy(), open)
	return count, ctx.Err()
}

type counter struct {
	ctx     context.Context
	counted []bool // by variable
}

// count counts the assignments to open counted variables, which include those of f.
func (c counter) count(f Formula, open int) *big.Int {
	if f.HasEmptyClause() || c.ctx.Err() != nil {
		return new(big.Int)
	}
	if units := f.units(); len(units) > 0 {
		return c.count(f.Assume(units...), open-c.countedOf(units))
	}
	product := big.NewInt(1)
	for _, part := range f.parts() {
		used, _ := part.Occurring()
		own := c.countedOf(used)
		if product.Mul(product, c.split(part, own)).Sign() == 0 {
			return product
		}
		open -= own
	}
	return product.Lsh(product, uint(open))
}

// split branches on counted variables first. Once none is left, one model is enough.
func (c counter) split(f Formula, open int) *big.Int {
	v := f.busiest(func(v cnf.Lit) bool { return open == 0 || c.counted[v] })
	rest := max(0, open-1)
	sum := c.count(f.Assume(v), rest)
	if open == 0 && sum.Sign() > 0 {
		return sum
	}
	return sum.Add(sum, c.count(f.Assume(-v), rest))
}

func (c counter) countedOf(lits []cnf.Lit) (n int) {
	for _, l := range lits {
		if c.counted[l.Var()] {
			n++
		}
	}
	return n
}

// units returns the literals of unit clauses, one for each variable.
func (f Formula) units() (lits []cnf.Lit) {
	taken := make([]bool, f.Variables+1)
	for _, clause := range f.Clauses {
		if l := clause[0]; len(clause) == 1 && !taken[l.Var()] {
			taken[l.Var()], lits = true, append(lits, l)
		}
	}
	return lits
}

// busiest returns the eligible variable that occurs most, above all in short clauses.
func (f Formula) busiest(eligible func(cnf.Lit) bool) (best cnf.Lit) {
	weight := make([]float64, f.Variables+1)
	for _, clause := range f.Clauses {
		for _, l := range clause {
			v := l.Var()
			if weight[v] += 1 / float64(len(clause)); eligible(v) && weight[v] > weight[best] {
				best = v
			}
		}
	}
	return best
}

// parts returns the groups of clauses that share no variable.
func (f Formula) parts() (parts []Formula) {
	parent := make([]cnf.Lit, f.Variables+1) // a union-find forest, with 0 at the roots
	var root func(v cnf.Lit) cnf.Lit
	root = func(v cnf.Lit) cnf.Lit {
		if parent[v] == 0 {
			return v
		}
		parent[v] = root(parent[v])
		return parent[v]
	}
	for _, clause := range f.Clauses {
		for _, l := range clause[1:] {
			if a, b := root(clause[0].Var()), root(l.Var()); a != b {
				parent[b] = a
			}
		}
	}
	place := map[cnf.Lit]int{}
	for _, clause := range f.Clauses {
		r := root(clause[0].Var())
		if _, known := place[r]; !known {
			place[r], parts = len(parts), append(parts, f.With(nil))
		}
		parts[place[r]].Clauses = append(parts[place[r]].Clauses, clause)
	}
	return parts
}
