package fuzz

import (
	"slices"

	"queens.test/queens.git/backends"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat"
)

// untidy passes on the clauses of a listing with repeated literals and tautologies.
type untidy struct {
	backends.Solver
	passed int
}

func (u *untidy) AddClause(lits ...cnf.Lit) {
	const every = 5
	if len(lits) == 0 || u.passed%every != 0 {
		u.Solver.AddClause(lits...)
		u.passed++
		return
	}
	u.Solver.AddClause(append(slices.Clip(lits), lits[0])...)
	u.Solver.AddClause(lits[0], -lits[0])
	u.passed += 2
}

func (u *untidy) Close() error {
	sat.Close(u.Solver)
	return nil
}
