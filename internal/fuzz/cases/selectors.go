package cases

import (
	"context"
	"fmt"
	"slices"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/formula"
)

// selectorCounts has the most selectors at each level.
var selectorCounts = [Levels]int{45, 60, 100, 200, 400, 700, 1200, 2000}

// Selectors makes a solver learn very long clauses, in which one literal matters.
//
// It takes a formula without a model, and adds selectors to each clause: literals
// that would satisfy it. A learned clause collects the selectors of all clauses
// that it comes from. All selectors but one are false in the end, because each
// implies a second formula without a model. So a solver that loses the one from a
// learned clause says "unsatisfiable".
func Selectors(_ context.Context, d Draw) (Case, error) {
	// Clauses of this many selectors are too wide for variable elimination.
	const perClause = 22
	small := d
	small.Level = d.between(1, 3)
	core, deadEnd := parities(small), majorities(small)
	f := core.Beside(deadEnd.Formula)
	trap := f.NewVar()
	selectors := make([]cnf.Lit, d.between(selectorCounts[d.Level]*2/3, selectorCounts[d.Level]))
	for i := range selectors {
		selectors[i] = f.NewVar()
	}
	formula.Shuffle(d.Rand, selectors)
	wayOut, selectors := selectors[0], selectors[1:]

	model, satisfiable := d.nearModel(core.Formula), !d.oneIn(5)
	for i, c := range f.Clauses {
		if i >= len(core.Clauses) {
			f.Clauses[i] = append(slices.Clip(c), -trap)
			continue
		}
		if satisfiable && !model.Satisfies(c) {
			c = append(slices.Clip(c), wayOut)
		}
		first := d.IntN(len(selectors) - perClause)
		f.Clauses[i] = slices.Concat(c, selectors[first:first+perClause])
	}
	for _, s := range selectors {
		f.AddClause(-s, trap)
	}
	f.AddClause(-wayOut, -trap) // or the way out would be a pure literal

	// A solver that began by setting a selector would refute the trap first, and never
	// see the selectors again. Solvers differ in the value that they try first.
	if d.oneIn(2) {
		f = f.Rename(f.Variables, func(v cnf.Lit) cnf.Lit { return -v })
	}
	about := fmt.Sprintf("%s, with %d selectors in its clauses", core.About, len(selectors))
	return Case{Formula: f, Satisfiable: satisfiable, About: about}, nil
}
