package prove

import (
	"context"
	"encoding/binary"
	"slices"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/deduce"
)

// lineConflicts bounds a search for two queens on a line. If it ends there, the whole formula is asked later.
const lineConflicts = 10_000

// lineFacts are what the groups on one line say of its open cells.
type lineFacts struct {
	atMostOne  bool
	atLeastOne bool
	refused    []int // the places at which they refuse a lone queen

	empties    bool // a queen empties the other cells by propagation
	placesLast bool // emptying all cells but one places a queen by propagation
}

// checkLines tries the groups of each line on all that a solution can show
// them: a queen on one cell, or none. That gives both the rules that they
// enforce, and the residue that they ask of a solution. Lines whose clauses are
// the same but for the names of their variables share the work.
func (p *prover) checkLines(ctx context.Context) error {
	known := make(map[string]lineFacts)
	renaming := renaming{names: make([]cnf.Lit, len(p.grid.cellOf))}
	p.lineFacts = make([]lineFacts, len(p.grid.lines))
	for line, clauses := range p.partition.onLine {
		open, fixedQueens := p.openCells(line)
		renaming.restart(open)
		for _, i := range clauses {
			renaming.add(p.partition, p.formula.Clause(int(i)))
		}
		facts, seen := known[string(renaming.key)]
		if !seen {
			var err error
			if facts, err = examine(ctx, &renaming.formula, len(open)); err != nil {
				return err
			}
			known[string(renaming.key)] = facts
		}
		if facts.atLeastOne {
			p.residue = append(p.residue, open)
		}
		for _, place := range facts.refused {
			p.residue = append(p.residue, []cnf.Lit{-open[place]})
		}
		if line == len(p.grid.lines) { // These are the groups without a cell.
			continue
		}
		p.atMostOne[line] = fixedQueens == 0 && facts.atMostOne || fixedQueens == 1 && len(open) == 0
		p.atLeastOne[line] = fixedQueens > 0 || facts.atLeastOne
		if fixedQueens == 0 {
			p.lineFacts[line] = facts
		}
	}
	return nil
}

// openCells returns the literals of a line that the formula does not fix, and how many it fixes true.
func (p *prover) openCells(line int) (open []cnf.Lit, queens int) {
	if line == len(p.grid.lines) {
		return nil, 0
	}
	for _, l := range p.grid.queensOn(p.grid.lines[line]) {
		switch p.partition.value(l) {
		case unknown:
			open = append(open, l)
		case isTrue:
			queens++
		}
	}
	return open, queens
}

// A renaming writes a line's clauses with its cells as the first variables,
// and the others numbered as they appear.
type renaming struct {
	formula cnf.Formula
	key     []byte    // equal only for equal formulas
	names   []cnf.Lit // by old variable: its new literal, or 0
	named   []cnf.Lit // the old variables that have one
	clause  []cnf.Lit // scratch
}

func (r *renaming) restart(cells []cnf.Lit) {
	for _, v := range r.named {
		r.names[v] = 0
	}
	r.formula.Reset()
	r.named = r.named[:0]
	r.key = binary.AppendVarint(r.key[:0], int64(len(cells)))
	for _, l := range cells {
		r.name(l)
	}
}

func (r *renaming) name(l cnf.Lit) cnf.Lit {
	sign := l / l.Var()
	if r.names[l.Var()] == 0 {
		r.names[l.Var()] = sign * r.formula.NewVar()
		r.named = append(r.named, l.Var())
	}
	return sign * r.names[l.Var()]
}

func (r *renaming) add(part *partition, clause []cnf.Lit) {
	r.clause, _ = part.simplify(r.clause[:0], clause)
	for i, l := range r.clause {
		r.clause[i] = r.name(l)
		r.key = binary.AppendVarint(r.key, int64(r.clause[i]))
	}
	r.key = append(r.key, 0)
	r.formula.AddClause(r.clause...)
}

// examine finds the facts of a formula whose first variables are the cells of a line.
func examine(ctx context.Context, f *cnf.Formula, length int) (facts lineFacts, err error) {
	solver := deduce.New(f, length)
	cells, assignment := make([]cnf.Lit, length), make([]cnf.Lit, length)
	for i := range cells {
		cells[i], assignment[i] = cnf.Lit(i+1), -cnf.Lit(i+1)
	}
	// All that propagation can do comes first, because the searches below learn clauses.
	if !solver.Admits(assignment...) {
		_, someUnplaced := firstUnplaced(solver, cells)
		facts.placesLast = !someUnplaced
	}
	facts.empties = true
	var doubtful []int // places at which no model of a lone queen was guessed
	for place, queen := range cells {
		if err := ctx.Err(); err != nil {
			return facts, err
		}
		assignment[place] = queen
		root := solver.Mark()
		possible := solver.Assume(queen)
		if possible && slices.ContainsFunc(assignment, func(l cnf.Lit) bool { return !solver.Holds(l) }) {
			facts.empties = false
		}
		if !possible || solver.GuessWith(assignment...) == nil {
			doubtful = append(doubtful, place)
		}
		solver.Undo(root)
		assignment[place] = -queen
	}

	emptyLine, err := solver.Solve(ctx, deduce.NoLimit, assignment...)
	if err != nil {
		return facts, err
	}
	facts.atLeastOne = emptyLine == nil
	for _, place := range doubtful {
		assignment[place] *= -1
		loneQueen, err := solver.Solve(ctx, deduce.NoLimit, assignment...)
		assignment[place] *= -1
		if err != nil {
			return facts, err
		}
		if loneQueen == nil {
			facts.refused = append(facts.refused, place)
		}
	}
	facts.atMostOne = facts.empties || refutesAllPairs(ctx, solver, cells)
	return facts, nil
}

// refutesAllPairs reports whether no two of the literals can be true together.
func refutesAllPairs(ctx context.Context, solver *deduce.Solver, lits []cnf.Lit) bool {
	for i, first := range lits {
		for _, second := range lits[i+1:] {
			m, err := solver.Solve(ctx, lineConflicts, first, second)
			if m != nil || err != nil || ctx.Err() != nil {
				return false
			}
		}
	}
	return true
}
