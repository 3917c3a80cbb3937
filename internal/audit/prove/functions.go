package prove

import (
	"context"
	"math/big"
	"slices"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/deduce"
)

// giveValues finds the auxiliary variables of the spanning clauses whose values a solution evidently sets.
func (q *lostQuestion) giveValues(ctx context.Context) {
	var auxiliaries []cnf.Lit
	listed := make([]bool, len(q.grid.cellOf))
	for clause := range q.partition.spanning.Clauses() {
		for _, l := range clause {
			if v := l.Var(); !listed[v] && q.grid.cellOf[v] == noCell {
				listed[v], auxiliaries = true, append(auxiliaries, v)
			}
		}
	}
	if len(auxiliaries) == 0 {
		return
	}
	tied := q.findTies(ctx, q.spanning(), auxiliaries)
	if len(tied) > 0 {
		q.answer.use(Induction)
	}
	q.findFunctions(ctx, q.spanning(), func(v cnf.Lit) bool { return !tied[q.partition.groups.find(int32(v))] })
}

// findFunctions gives their values to the auxiliary variables that propagation
// sets wherever the queen of one row or column is: the bits of its number, say.
func (q *lostQuestion) findFunctions(ctx context.Context, solver *deduce.Solver, eligible func(v cnf.Lit) bool) {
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

func (q *lostQuestion) functionsOf(solver *deduce.Solver, line int, eligible func(v cnf.Lit) bool) (candidates []candidate) {
	cells := q.grid.lines[line]
	lone, root, started := q.grid.emptying(cells), solver.Mark(), false
	for place, c := range cells {
		lone[place] = -lone[place]
		if q.rules.live[c] && solver.Assume(lone...) {
			if !started {
				for _, l := range solver.Since(nil, root) {
					if !q.rules.knows(l.Var()) && eligible(l.Var()) {
						candidates = append(candidates, candidate{l.Var(), new(big.Int)})
					}
				}
			}
			started = true
			candidates = slices.DeleteFunc(candidates, func(f candidate) bool { return !solver.Holds(f.variable) && !solver.Holds(-f.variable) })
			for _, f := range candidates {
				if solver.Holds(f.variable) {
					f.trueAt.SetBit(f.trueAt, place, 1)
				}
			}
		}
		solver.Undo(root)
		if lone[place] = -lone[place]; started && len(candidates) == 0 {
			break
		}
	}
	return candidates
}
