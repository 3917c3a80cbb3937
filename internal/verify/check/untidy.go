package check

import (
	"slices"

	"queens.test/queens.git/encode/cnf"
)

// untidy adds what is legal and changes no model, but what no encoding writes
// and a solver's parser may mishandle: repeated literals and tautologies.
type untidy struct{ *recorder }

func (u untidy) AddClause(lits ...cnf.Lit) {
	const every = 5
	if len(lits) == 0 || u.Len()%every != 0 {
		u.recorder.AddClause(lits...)
		return
	}
	u.recorder.AddClause(append(slices.Clip(lits), lits[0])...)
	u.recorder.AddClause(lits[0], -lits[0])
}
