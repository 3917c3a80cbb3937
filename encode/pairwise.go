package encode

import "queens.test/queens.git/encode/cnf"

// pairwise forbids each pair: k(k-1)/2 clauses and no auxiliary variable.
func pairwise(s cnf.Sink, lits []cnf.Lit) {
	if c, counting := s.(*counter); counting {
		c.addPairs(lits) // Counting by arithmetic is far quicker than making each clause.
		return
	}
	pair := make([]cnf.Lit, 2)
	for i, a := range lits {
		for _, b := range lits[i+1:] {
			pair[0], pair[1] = -a, -b
			s.AddClause(pair...)
		}
	}
}
