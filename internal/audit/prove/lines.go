package prove

import (
	"context"
	"encoding/binary"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/deduce"
)

// lineConflicts bounds a search for two queens on a line, which the whole formula may settle instead.
const lineConflicts = 10_000

// A shape is what the clauses of one line say of its open cells, whatever their names.
type shape struct {
	atMostOne bool
	needsOne  bool  // they cannot be satisfied with every cell empty
	refused   []int // the places at which they refuse a lone queen
}

// checkLines tries the clauses of each line on all that a solution can show
// them: a queen on one cell, or none. Lines of the same shape share the work.
func (p *prover) checkLines(ctx context.Context) error {
	shapes := make(map[string]shape)
	renaming := renaming{names: make([]cnf.Lit, len(p.grid.cellOf))}
	for line, clauses := range p.partition.onLine {
		open, queens := p.openCells(line)
		renaming.restart(open)
		for _, i := range clauses {
			renaming.add(p.partition, p.formula.Clause(int(i)))
		}
		s, seen := shapes[string(renaming.key)]
		if !seen {
			var err error
			if s, err = examine(ctx, &renaming.formula, len(open)); err != nil {
				return err
			}
			shapes[string(renaming.key)] = s
		}
		if line < len(p.grid.lines) {
			p.guarded[line] = queens == 0 && s.atMostOne || queens == 1 && len(open) == 0
			p.demanded[line] = queens > 0 || s.needsOne
		}
		if s.needsOne {
			p.residue = append(p.residue, open)
		}
		for _, place := range s.refused {
			p.residue = append(p.residue, []cnf.Lit{-open[place]})
		}
	}
	return nil
}

// openCells returns the literals of a line that the formula does not fix, and how many it fixes true.
func (p *prover) openCells(line int) (open []cnf.Lit, queens int) {
	if line == len(p.grid.lines) {
		return nil, 0
	}
	for _, c := range p.grid.lines[line] {
		switch l := p.grid.cells[c].lit; p.partition.value(l) {
		case 0:
			open = append(open, l)
		case 1:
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
	names   []cnf.Lit // by variable
	named   []cnf.Lit
	clause  []cnf.Lit
}

func (r *renaming) restart(cells []cnf.Lit) {
	for _, v := range r.named {
		r.names[v] = 0
	}
	r.formula.Reset()
	r.named, r.key = r.named[:0], binary.AppendVarint(r.key[:0], int64(len(cells)))
	for _, l := range cells {
		r.name(l)
	}
}

func (r *renaming) name(l cnf.Lit) cnf.Lit {
	sign := l / l.Var()
	if r.names[l.Var()] == 0 {
		r.names[l.Var()], r.named = sign*r.formula.NewVar(), append(r.named, l.Var())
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

// examine finds the shape of a formula whose first variables are the cells of a line.
func examine(ctx context.Context, f *cnf.Formula, length int) (s shape, err error) {
	solver := deduce.New(f, length)
	cells, lone := make([]cnf.Lit, length), make([]cnf.Lit, length)
	for i := range cells {
		cells[i], lone[i] = cnf.Lit(i+1), -cnf.Lit(i+1)
	}
	empty, err := solver.Solve(ctx, deduce.NoLimit, lone...)
	if err != nil {
		return s, err
	}
	s.needsOne, s.atMostOne = empty == nil, true
	for i, queen := range cells {
		if err := ctx.Err(); err != nil {
			return s, err
		}
		root := solver.Mark()
		possible := solver.Assume(queen)
		partners := notEmptied(solver, cells[i+1:], possible)
		lone[i] = queen
		allowed := possible && solver.Assume(lone...) && solver.Guess() != nil
		solver.Undo(root)
		if !allowed {
			m, err := solver.Solve(ctx, deduce.NoLimit, lone...)
			if err != nil {
				return s, err
			}
			if m == nil {
				s.refused = append(s.refused, i)
			}
		}
		lone[i] = -queen
		for j := 0; j < len(partners) && s.atMostOne; j++ {
			m, err := solver.Solve(ctx, lineConflicts, queen, partners[j])
			s.atMostOne = m == nil && err == nil
		}
	}
	return s, nil
}

// notEmptied returns the cells that the solver's assumptions do not make empty, if those are possible.
func notEmptied(solver *deduce.Solver, cells []cnf.Lit, possible bool) (rest []cnf.Lit) {
	for i := 0; i < len(cells) && possible; i++ {
		if !solver.Holds(-cells[i]) {
			rest = append(rest, cells[i])
		}
	}
	return rest
}
