package encode

import "queens.test/queens.git/encode/cnf"

// network is the cardinality network of Roberto Asín, Robert Nieuwenhuis,
// Albert Oliveras and Enric Rodríguez-Carbonell (2009): comparators sort out
// the two largest inputs, and the second is forbidden. It has 6k-8 clauses.
func network(s cnf.Sink, lits []cnf.Lit) {
	s.AddClause(-topTwo(s, lits)[1])
}

// topTwo returns the largest and, if there are two inputs, the second largest.
func topTwo(s cnf.Sink, lits []cnf.Lit) []cnf.Lit {
	if len(lits) == 1 {
		return lits
	}
	left, right := topTwo(s, lits[:len(lits)/2]), topTwo(s, lits[len(lits)/2:])
	first, second := comparator(s, left[0], right[0])
	for _, side := range [][]cnf.Lit{left, right} {
		if len(side) == 2 {
			second, _ = comparator(s, second, side[1])
		}
	}
	return []cnf.Lit{first, second}
}

// comparator only pushes truth forward, which is all that an upper bound needs.
func comparator(s cnf.Sink, a, b cnf.Lit) (high, low cnf.Lit) {
	high, low = s.NewVar(), s.NewVar()
	s.AddClause(-a, high)
	s.AddClause(-b, high)
	s.AddClause(-a, -b, low)
	return high, low
}
