// Package cnf holds formulas in conjunctive normal form: their literals, their
// models, and their DIMACS files. It knows nothing of queens.
//
// Start at [Formula] and [Sink].
package cnf

// MaxVar is the largest variable that a formula may have.
const MaxVar = 1 << 28

// A Lit is a literal as DIMACS writes it: variable v is v, and its negation
// is -v. Variables count from 1.
type Lit int32

// Var returns the variable of l, as a positive literal.
func (l Lit) Var() Lit { return max(l, -l) }

// A Sink receives a formula. A [Formula], a [Writer] and a solver each are one.
type Sink interface {
	// NewVar declares the next variable: 1, then 2, and so on.
	NewVar() Lit
	// AddClause adds the disjunction of lits. It neither keeps nor changes the slice.
	AddClause(lits ...Lit)
}

// A Model assigns every variable: Model[v-1] is the value of variable v.
// Variables past its end are false.
type Model []bool

// Holds reports whether l is true.
func (m Model) Holds(l Lit) bool {
	i := uint(l.Var() - 1)
	return (i < uint(len(m)) && m[i]) == (l > 0)
}

// HoldsAll reports whether every literal of term is true.
func (m Model) HoldsAll(term []Lit) bool {
	for _, l := range term {
		if !m.Holds(l) {
			return false
		}
	}
	return true
}

// Satisfies reports whether some literal of clause is true.
func (m Model) Satisfies(clause []Lit) bool {
	for _, l := range clause { // a method value would cost a call for each literal
		if m.Holds(l) {
			return true
		}
	}
	return false
}

// A FallibleSink is a Sink that can fail. Whatever feeds it stops soon after
// Err returns an error.
type FallibleSink interface {
	Sink
	Err() error
}

// A LineSink is a Sink that [Read] tells where its clauses stand in the file.
type LineSink interface {
	Sink
	// StartClause gives the line on which the next clause starts.
	StartClause(line int)
}
