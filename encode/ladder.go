package encode

import "queens.test/queens.git/encode/cnf"

// ladder is Ian Gent and Peter Nightingale's ladder (2004). Rung i says that
// the true literal is number i or a later one, and literal i is true exactly
// where the rungs turn false. Both directions are stated, so the literals fix
// every rung. It has 4k-2 clauses.
func ladder(s cnf.Sink, lits []cnf.Lit) {
	rung := s.NewVar()
	for _, x := range lits[:len(lits)-1] {
		next := s.NewVar()
		s.AddClause(-next, rung)
		s.AddClause(-x, rung)
		s.AddClause(-x, -next)
		s.AddClause(x, -rung, next)
		rung = next
	}
	last := lits[len(lits)-1]
	s.AddClause(-last, rung)
	s.AddClause(last, -rung)
}
