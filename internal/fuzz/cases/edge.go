package cases

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/oracle"
	"queens.test/queens.git/internal/sat/formula"
)

// Edges is the number of edge cases.
const Edges = 31

var edges = sync.OnceValue(newEdges)

// Edge returns one of a fixed list of files that DIMACS allows and that readers get wrong.
func Edge(ctx context.Context, d Draw) (Case, error) {
	c := edges()[d.Index]
	truth, err := oracle.Count(ctx, c.Formula)
	if err != nil {
		return c, err
	}
	if d.Counts && truth.Count.BitLen() > 10 { // many counters go through the models one by one
		return Edge(ctx, Draw{})
	}
	c.Satisfiable, c.Count = truth.Satisfiable, truth.Count
	if c.About == "" {
		c.About = string(c.Oddity)
	}
	return c, nil
}

type clause = formula.Clause

func newEdges() []Case {
	of := formula.New
	// Each clause of these matters, and each literal of the first.
	oneModel := of(clause{1, 2}, clause{-1, 2}, clause{1, -2}, clause{-2, 3, -4}, clause{-1, -3, -4}, clause{-1, 3, 4})
	noModel := of(append(slices.Clone(oneModel.Clauses), clause{-3, 4})...)
	list := []Case{
		{Formula: oneModel, About: "six plain clauses"},
		{Formula: noModel, About: "seven plain clauses"},
		{Formula: of(clause{1}), About: "one unit clause"},
		{Formula: of(clause{1}, clause{-1}), About: "two unit clauses"},
		{Formula: chain(120), About: "a chain of implications"},
	}
	add := func(oddity Oddity, control formula.Formula, formulas ...formula.Formula) {
		for _, f := range formulas {
			list = append(list, Case{Formula: f, Oddity: oddity, Control: control})
		}
	}
	add(noClauses, of(clause{1}), formula.Formula{}, formula.Formula{Variables: 3})
	add(emptyClause, of(clause{1}, clause{-1}), formula.Formula{Variables: 1, Clauses: []clause{{}}}, of(clause{1, 2}, clause{}, clause{-1, 2}))
	spread := func(f formula.Formula, step cnf.Lit) formula.Formula {
		return f.Rename(int(step)*(f.Variables+1), func(v cnf.Lit) cnf.Lit { return step * v })
	}
	add(unusedVariables, oneModel, spread(oneModel, 2), spread(oneModel, 60))
	add(unusedVariables, noModel, spread(noModel, 2))
	add(repeatedLiterals, of(clause{1}, clause{-1}), of(clause{1, 1}, clause{-1, -1}))
	add(repeatedLiterals, of(clause{1, 2}, clause{-1}), of(clause{1, 1, 2, 1}, clause{-1, -1, -1}))
	add(tautologies, of(clause{-1}, clause{2}), of(clause{1, -1}, clause{-2, 1, 2}, clause{-1}, clause{2}))
	add(repeatedClauses, oneModel, oneModel.With(slices.Repeat(oneModel.Clauses, 3)))
	for _, s := range layouts {
		for _, f := range []formula.Formula{oneModel, noModel} {
			spelt := f
			spelt.Text = []byte(fmt.Sprintf("%sp cnf %d %d\n", s.preamble, f.Variables, len(f.Clauses)) + s.body(lines(f)))
			add(s.oddity, f, spelt)
		}
	}
	for _, f := range []formula.Formula{longClauses(140, 1), longClauses(1100, 137), longClauses(5000, 5000)} {
		add(veryLongClauses, shortened(f), f)
	}
	return list
}

// A layout is an unusual way to write a formula's file.
type layout struct {
	oddity   Oddity
	preamble string                    // what goes before the "p" line
	body     func(plain string) string // rewrites the clauses, which it gets one on each line
}

var layouts = []layout{
	{splitClauses, "", func(s string) string { return strings.ReplaceAll(s, " ", "\n") }},
	{joinedClauses, "", func(s string) string { return strings.Replace(s, "\n", " ", strings.Count(s, "\n")-1) }},
	{innerComments, "", func(s string) string { return "c 1 0\n" + strings.ReplaceAll(s, "\n", "\nc -2 0\n") }},
	{longComments, "c\nc" + strings.Repeat(" -1 0", 2000) + "\n", func(s string) string { return s }},
	{whitespace, "", strings.NewReplacer(" 0\n", "  0 \n\n ", " ", "\t").Replace},
	{noFinalNewline, "", func(s string) string { return strings.TrimSuffix(s, "\n") }},
}

// lines returns the clauses as plain DIMACS.
func lines(f formula.Formula) string {
	_, body, _ := strings.Cut(string(f.DIMACS()), "\n")
	return body
}

// chain has one model, which unit propagation finds.
func chain(length cnf.Lit) (f formula.Formula) {
	for v := cnf.Lit(1); v < length; v++ {
		f.AddClause(-v, v+1)
	}
	f.AddClause(1)
	return f
}

// longClauses has a clause for every step'th place from the last, and only the
// literal in that place can satisfy it. The unit clauses that say so come
// last, so that a reader cannot use them.
func longClauses(length, step int) formula.Formula {
	f := formula.Formula{Variables: length}
	filler := make(clause, length)
	for i := range filler {
		filler[i] = cnf.Lit(i + 1)
	}
	for place := length - 1; place >= 0; place -= step {
		long := slices.Clone(filler)
		long[place] = f.NewVar()
		f.AddClause(long...)
	}
	for _, l := range filler {
		f.AddClause(-l)
	}
	return f
}

// shortened cuts each clause down to its highest literal.
func shortened(f formula.Formula) formula.Formula {
	short := f.With(nil)
	for _, c := range f.Clauses {
		short.AddClause(slices.Max(c))
	}
	return short
}
