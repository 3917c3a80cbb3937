package cases

import (
	"bytes"
	"maps"
	"regexp"
	"slices"

	"queens.test/queens.git/internal/sat/formula"
)

// An Oddity is something in a formula or its file that DIMACS allows, but that
// encoders seldom write. Its text is stored in bundles.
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

// The oddities of a file's layout.
const (
	splitClauses   Oddity = "a clause over several lines"
	joinedClauses  Oddity = "several clauses on a line"
	innerComments  Oddity = "comments between clauses"
	longComments   Oddity = "empty and long comments"
	whitespace     Oddity = "tabs, spaces and blank lines"
	noFinalNewline Oddity = "no newline at the end"

	// SomeLayout is the oddity of a user's file that fails as it is written, and not as plain DIMACS.
	SomeLayout Oddity = "the way the file is laid out"
)

// oddityNames are the words that --skip takes.
var oddityNames = map[Oddity]string{
	noClauses: "no-clauses", emptyClause: "empty-clause", unusedVariables: "unused-variables", repeatedLiterals: "repeated-literals",
	tautologies: "tautologies", repeatedClauses: "repeated-clauses", veryLongClauses: "long-clauses",
	splitClauses: "split-clauses", joinedClauses: "joined-clauses", innerComments: "inner-comments",
	longComments: "long-comments", whitespace: "whitespace", noFinalNewline: "no-final-newline",
}

// Name returns the word for o that --skip takes.
func (o Oddity) Name() string { return oddityNames[o] }

// OddityNames returns the names of all oddities.
func OddityNames() []string { return slices.Sorted(maps.Values(oddityNames)) }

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
		return o != longComments
	}
	return o == noClauses || o == unusedVariables
}

var leadingComments = regexp.MustCompile(`\A(c.*\n)*`)

// OutsideCompetitionFormat returns an oddity for which a solver may refuse a
// user's file, with the nearest formula that it must take. The oddity is empty if there is none.
func OutsideCompetitionFormat(f formula.Formula) (o Oddity, control formula.Formula) {
	plain := f.With(f.Clauses)
	switch {
	case noClauses.isIn(f):
		return noClauses, formula.New(clause{1})
	case unusedVariables.isIn(f):
		return unusedVariables, plain.Compact()
	case f.Text != nil && !bytes.Equal(leadingComments.ReplaceAll(f.Text, nil), leadingComments.ReplaceAll(plain.DIMACS(), nil)):
		return SomeLayout, plain
	}
	return "", formula.Formula{}
}

// Oddities are those that a user has waived.
type Oddities []Oddity

// OdditiesNamed returns the oddities among names.
func OdditiesNamed(names []string) (named Oddities) {
	for o, name := range oddityNames {
		if slices.Contains(names, name) {
			named = append(named, o)
		}
	}
	return named
}

// AnyIn reports whether the case has one of the oddities, on purpose or by chance.
func (list Oddities) AnyIn(c Case) bool {
	return slices.ContainsFunc(list, func(o Oddity) bool { return o == c.Oddity || o.isIn(c.Formula) })
}

// AnyInClause is [Oddities.AnyIn] for one clause.
func (list Oddities) AnyInClause(lits clause) bool {
	return slices.ContainsFunc(list, func(o Oddity) bool { return o.isInClause(lits) })
}

// isIn is false for a layout, which no formula has by chance.
func (o Oddity) isIn(f formula.Formula) bool {
	switch o {
	case noClauses:
		return len(f.Clauses) == 0
	case unusedVariables:
		_, unused := f.Occurring()
		return len(unused) > 0
	case repeatedClauses:
		sorted := make([]clause, len(f.Clauses))
		for i, c := range f.Clauses {
			sorted[i] = slices.Sorted(slices.Values(c))
		}
		slices.SortFunc(sorted, slices.Compare)
		return len(slices.CompactFunc(sorted, slices.Equal)) < len(f.Clauses)
	}
	return slices.ContainsFunc(f.Clauses, o.isInClause)
}

// longestOrdinaryClause is below the shortest of the very long clauses of the edge cases.
const longestOrdinaryClause = 127

func (o Oddity) isInClause(lits clause) bool {
	distinct := func() clause { return slices.Compact(slices.Sorted(slices.Values(lits))) }
	switch o {
	case emptyClause:
		return len(lits) == 0
	case veryLongClauses:
		return len(lits) > longestOrdinaryClause
	case repeatedLiterals:
		return len(distinct()) < len(lits)
	case tautologies:
		return len(variablesOf(lits)) < len(distinct())
	}
	return false
}
