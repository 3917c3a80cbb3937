package cases

import "slices"

// An Oddity is something in a formula or its file that DIMACS allows, but that encoders seldom write.
type Oddity string

// The oddities of a formula.
const (
	noClauses        Oddity = "no clauses"
	emptyClause      Oddity = "an empty clause"
	unusedVariables  Oddity = "unused variables"
	repeatedLiterals Oddity = "repeated literals"
	tautologies      Oddity = "tautologies"
	repeatedClauses  Oddity = "repeated clauses"
	veryLongClauses  Oddity = "very long clauses"
)

// SomeLayout is the oddity of a user's file that fails as it is written, and not as plain DIMACS.
const SomeLayout Oddity = "the way the file is laid out"

// IsLayout reports whether o changes only how the file is written. The solver
// then has the same clauses with and without it, so only its reader can be at fault.
func (o Oddity) IsLayout() bool {
	return o == SomeLayout || slices.ContainsFunc(layouts, func(l layout) bool { return l.oddity == o })
}

// MayBeRefused reports whether o is outside the format of the SAT Competition,
// where comments come first, each clause is one plain line, and the "p" line
// counts exactly the variables that occur. A solver need not take such a file.
func (o Oddity) MayBeRefused() bool {
	if o.IsLayout() {
		return o != leadingComments
	}
	return o == noClauses || o == unusedVariables
}
