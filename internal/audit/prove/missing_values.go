package prove

import (
	"context"
	"math/big"
	"slices"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/deduce"
)

// giveValues chooses a value in each solution for some auxiliary variables of
// the spanning groups. Those variables then need not be eliminated.
func (q *missingClaim) giveValues(ctx context.Context) {
	var auxiliaries []cnf.Lit
	listed := make([]bool, len(q.grid.cellOf))
	for clause := range q.partition.spanning.Clauses() {
		for _, l := range clause {
			if v := l.Var(); !listed[v] && q.grid.cellOf[v] == noCell {
				listed[v] = true
				auxiliaries = append(auxiliaries, v)
			}
		}
	}
	if len(auxiliaries) == 0 {
		return
	}
	lexGroups := q.findPrefixVariables(ctx, auxiliaries)
	if len(lexGroups) > 0 {
		q.answer.use(Induction)
	}
	eligible := func(v cnf.Lit) bool { return !lexGroups[q.partition.groups.find(int32(v))] }
	if slices.ContainsFunc(auxiliaries, eligible) {
		q.findFunctions(ctx, q.spanning(), eligible)
	}
}

// findFunctions gives their values to the auxiliary variables that propagation
// sets wherever the queen of one row or column is: the bits of its number, say.
func (q *missingClaim) findFunctions(ctx context.Context, solver *deduce.Solver, eligible func(v cnf.Lit) bool) {
	for line := 0; line < 2*q.grid.size && ctx.Err() == nil; line++ {
		for _, f := range q.functionsOf(solver, line, eligible) {
			q.rules.functions[f.variable] = function{line, f.trueAt}
			q.answer.use(Functions)
		}
	}
}

type candidate struct {
	variable cnf.Lit
	trueAt   *big.Int
}

// functionsOf puts a lone queen on each live cell of a line in turn, and returns
// the variables that propagation sets every time.
func (q *missingClaim) functionsOf(solver *deduce.Solver, line int, eligible func(v cnf.Lit) bool) []candidate {
	cells := q.grid.lines[line]
	assignment, root := q.grid.emptying(cells), solver.Mark()
	var candidates []candidate
	first := true
	for place, c := range cells {
		if !q.rules.live[c] {
			continue
		}
		assignment[place] *= -1
		possible := solver.Assume(assignment...)
		assignment[place] *= -1
		if possible && first {
			first = false
			for _, l := range solver.Since(nil, root) {
				if !q.rules.knows(l.Var()) && eligible(l.Var()) {
					candidates = append(candidates, candidate{l.Var(), new(big.Int)})
				}
			}
		}
		if possible {
			candidates = slices.DeleteFunc(candidates, func(f candidate) bool { return !solver.Holds(f.variable) && !solver.Holds(-f.variable) })
			for _, f := range candidates {
				if solver.Holds(f.variable) {
					f.trueAt.SetBit(f.trueAt, place, 1)
				}
			}
		}
		solver.Undo(root)
		if !first && len(candidates) == 0 {
			break
		}
	}
	return candidates
}
