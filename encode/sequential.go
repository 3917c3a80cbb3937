package encode

import "queens.test/queens.git/encode/cnf"

// sequential is Carsten Sinz's sequential counter (2005): an auxiliary
// variable says that some literal so far is true. It has 3k-4 clauses.
func sequential(s cnf.Sink, lits []cnf.Lit) {
	seen := s.NewVar()
	s.AddClause(-lits[0], seen)
	for _, x := range lits[1 : len(lits)-1] {
		next := s.NewVar()
		s.AddClause(-x, -seen)
		s.AddClause(-x, next)
		s.AddClause(-seen, next)
		seen = next
	}
	s.AddClause(-lits[len(lits)-1], -seen)
}
