package encode

import "queens.test/queens.git/encode/cnf"

// totalizer is Olivier Bailleux and Yacine Boufkhad's tree of unary adders
// (2003), cut off at two, with the root's "two" forbidden. It has 4k-4 clauses.
func totalizer(s cnf.Sink, lits []cnf.Lit) {
	_, two := total(s, lits)
	s.AddClause(-two)
}

// total returns literals that one and two true lits imply. A single literal
// has no "two", and returns 0 for it.
func total(s cnf.Sink, lits []cnf.Lit) (one, two cnf.Lit) {
	if len(lits) == 1 {
		return lits[0], 0
	}
	leftOne, leftTwo := total(s, lits[:len(lits)/2])
	rightOne, rightTwo := total(s, lits[len(lits)/2:])
	one, two = s.NewVar(), s.NewVar()
	s.AddClause(-leftOne, one)
	s.AddClause(-rightOne, one)
	s.AddClause(-leftOne, -rightOne, two)
	for _, below := range []cnf.Lit{leftTwo, rightTwo} {
		if below != 0 {
			s.AddClause(-below, two)
		}
	}
	return one, two
}
