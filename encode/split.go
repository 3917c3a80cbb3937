package encode

import (
	"slices"

	"queens.test/queens.git/encode/cnf"
)

// split is Marijn Heule's encoding: three literals and a new variable are at
// most one, and the variable's negation stands for them among the rest. It has
// 3k-6 clauses.
func split(s cnf.Sink, lits []cnf.Lit) {
	lits = slices.Clone(lits)
	for len(lits) > 4 {
		link := s.NewVar()
		pairwise(s, []cnf.Lit{lits[0], lits[1], lits[2], link})
		lits[2] = -link
		lits = lits[2:]
	}
	pairwise(s, lits)
}
