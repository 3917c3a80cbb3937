package oracle

import (
	"context"
	"math/big"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/formula"
)

// Count returns the number of models of f, or of their projections. It splits
// on variables and multiplies independent parts, which suits small formulas.
func Count(ctx context.Context, f formula.Formula) (formula.Answer, error) {
	counted := f.Onto
	if len(counted) == 0 {
		counted = f.All()
	}
	c := counter{ctx: ctx, counted: make([]bool, f.Variables+1)}
	for _, v := range counted {
		c.counted[v] = true
	}
	count := c.count(f.Tidy(), c.countedAmong(f.All()))
	return formula.Counted(count), ctx.Err()
}

type counter struct {
	ctx     context.Context
	counted []bool // by variable
}

// count returns the number of ways to satisfy f, given how many counted
// variables have no value yet. Those that f no longer mentions are free.
func (c counter) count(f formula.Formula, open int) *big.Int {
	if f.HasEmptyClause() || c.ctx.Err() != nil {
		return new(big.Int)
	}
	if units := units(f); len(units) > 0 {
		return c.count(f.Assume(units...), open-c.countedAmong(units))
	}
	product := big.NewInt(1)
	for _, part := range independentParts(f) {
		used, _ := part.Occurring()
		own := c.countedAmong(used)
		product.Mul(product, c.split(part, own))
		if product.Sign() == 0 {
			return product
		}
		open -= own
	}
	return product.Lsh(product, uint(open))
}

// split branches on counted variables first. Once none is left, one model is enough.
func (c counter) split(f formula.Formula, open int) *big.Int {
	v := busiest(f, func(v cnf.Lit) bool { return open == 0 || c.counted[v] })
	rest := max(0, open-1)
	sum := c.count(f.Assume(v), rest)
	if open == 0 && sum.Sign() > 0 {
		return sum
	}
	return sum.Add(sum, c.count(f.Assume(-v), rest))
}

func (c counter) countedAmong(lits []cnf.Lit) (n int) {
	for _, l := range lits {
		if c.counted[l.Var()] {
			n++
		}
	}
	return n
}

// units returns the literals of unit clauses, one for each variable.
func units(f formula.Formula) (lits []cnf.Lit) {
	taken := make([]bool, f.Variables+1)
	for _, clause := range f.Clauses {
		if l := clause[0]; len(clause) == 1 && !taken[l.Var()] {
			taken[l.Var()] = true
			lits = append(lits, l)
		}
	}
	return lits
}

// busiest returns the eligible variable that occurs most, above all in short clauses.
func busiest(f formula.Formula, eligible func(cnf.Lit) bool) (best cnf.Lit) {
	weight := make([]float64, f.Variables+1)
	for _, clause := range f.Clauses {
		for _, l := range clause {
			v := l.Var()
			weight[v] += 1 / float64(len(clause))
			if eligible(v) && weight[v] > weight[best] {
				best = v
			}
		}
	}
	return best
}

// independentParts returns the groups of clauses that share no variable.
func independentParts(f formula.Formula) (parts []formula.Formula) {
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
			place[r] = len(parts)
			parts = append(parts, f.With(nil))
		}
		parts[place[r]].Clauses = append(parts[place[r]].Clauses, clause)
	}
	return parts
}
