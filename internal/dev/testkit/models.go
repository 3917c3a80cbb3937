package testkit

import (
	"slices"

	"queens.test/queens.git/encode/cnf"
)

// Formula returns the formula of literals written as in DIMACS, with a 0 after each clause.
func Formula(lits ...cnf.Lit) *cnf.Formula {
	f := new(cnf.Formula)
	for len(lits) > 0 {
		end := slices.Index(lits, 0)
		f.AddClause(lits[:end]...)
		lits = lits[end+1:]
	}
	return f
}

// Models lists the models of f that extend start, by plain backtracking that
// shares nothing with any solver.
func Models(f *cnf.Formula, start ...bool) (models []cnf.Model) {
	decided := func(l cnf.Lit) bool { return int(l.Var()) <= len(start) }
	for clause := range f.Clauses() {
		if !slices.ContainsFunc(clause, func(l cnf.Lit) bool { return !decided(l) || start[l.Var()-1] == (l > 0) }) {
			return nil
		}
	}
	if len(start) >= f.Variables() {
		return []cnf.Model{slices.Clone(start)}
	}
	return append(Models(f, append(start, false)...), Models(f, append(start, true)...)...)
}
