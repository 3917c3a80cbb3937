// Package formula holds a formula as a value, from which other formulas are
// derived: with literals assumed, variables renamed, or clauses dropped. Fuzzing
// and shrinking make thousands of those. Start reading at [Formula].
package formula

import (
	"cmp"
	"slices"

	"queens.test/queens.git/encode/cnf"
)

// A Clause is never changed in place, so formulas may share it.
type Clause = []cnf.Lit

// A Formula is what one call gives to an engine. A pointer to it is a cnf.Sink.
// Copies share memory, so only one of them may get more clauses. [Formula.With] makes a copy that is free of that.
type Formula struct {
	Variables int
	Clauses   []Clause
	Onto      []cnf.Lit // the variables that a count is projected onto; all, if it is empty
	Text      []byte    // the file that a program gets, if that is not plain DIMACS

	room []cnf.Lit // for the next clauses, so that they need no allocation each
}

// New returns the formula of the clauses.
func New(clauses ...Clause) (f Formula) {
	for _, clause := range clauses {
		f.AddClause(clause...)
	}
	return f
}

// NewVar declares the next variable.
func (f *Formula) NewVar() cnf.Lit {
	f.Variables++
	return cnf.Lit(f.Variables)
}

// AddClause appends a clause, and declares any variable of it that is new.
func (f *Formula) AddClause(lits ...cnf.Lit) {
	for _, l := range lits {
		f.Variables = max(f.Variables, int(l.Var()))
	}
	if len(f.Clauses) == cap(f.Clauses) { // append alone grows a long list in small steps, and copies it five times over
		f.Clauses = slices.Grow(f.Clauses, len(f.Clauses))
	}
	if len(f.room) < len(lits) {
		f.room = make([]cnf.Lit, len(lits)+min(len(f.Clauses), 4096))
	}
	n := copy(f.room, lits)
	f.Clauses, f.room = append(f.Clauses, f.room[:n:n]), f.room[n:]
}

// CopyTo sends f to a sink that has no variables yet.
func (f Formula) CopyTo(s cnf.Sink) {
	for range f.Variables {
		s.NewVar()
	}
	for _, clause := range f.Clauses {
		s.AddClause(clause...)
	}
}

// CNF returns the clauses in the form that the rest of the project takes.
func (f Formula) CNF() *cnf.Formula {
	packed := new(cnf.Formula)
	f.CopyTo(packed)
	return packed
}

// With returns a formula of other clauses on the same variables.
func (f Formula) With(clauses []Clause) Formula {
	return Formula{Variables: f.Variables, Clauses: slices.Clip(clauses), Onto: f.Onto}
}

// Falsified returns the first clause that m leaves false, if there is one.
func (f Formula) Falsified(m cnf.Model) (clause Clause, found bool) {
	for _, clause := range f.Clauses {
		if !m.Satisfies(clause) {
			return clause, true
		}
	}
	return nil, false
}

// SatisfiedBy reports whether m is a model.
func (f Formula) SatisfiedBy(m cnf.Model) bool {
	_, falsified := f.Falsified(m)
	return !falsified
}

// HasEmptyClause reports whether some clause has no literal.
func (f Formula) HasEmptyClause() bool {
	return slices.ContainsFunc(f.Clauses, func(c Clause) bool { return len(c) == 0 })
}

// All returns the variables in order.
func (f Formula) All() []cnf.Lit {
	all := make([]cnf.Lit, f.Variables)
	for i := range all {
		all[i] = cnf.Lit(i + 1)
	}
	return all
}

// Occurring returns the variables that are in some clause, and the others, both in order.
func (f Formula) Occurring() (used, unused []cnf.Lit) {
	occurs := make([]bool, f.Variables+1)
	for _, clause := range f.Clauses {
		for _, l := range clause {
			occurs[l.Var()] = true
		}
	}
	used = make([]cnf.Lit, 0, f.Variables)
	for v := cnf.Lit(1); int(v) <= f.Variables; v++ {
		if occurs[v] {
			used = append(used, v)
		} else {
			unused = append(unused, v)
		}
	}
	return used, unused
}

// A Size orders formulas: by clauses first, then literals, variables and bytes of text.
type Size struct{ Clauses, Literals, Variables, Text int }

// Size returns the size of f.
func (f Formula) Size() Size {
	s := Size{Clauses: len(f.Clauses), Variables: f.Variables, Text: len(f.Text)}
	for _, clause := range f.Clauses {
		s.Literals += len(clause)
	}
	return s
}

// Less reports whether s is the smaller.
func (s Size) Less(t Size) bool {
	return cmp.Or(s.Clauses-t.Clauses, s.Literals-t.Literals, s.Variables-t.Variables, s.Text-t.Text) < 0
}
