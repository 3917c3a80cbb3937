package prove

import (
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
)

// Direct returns a copy of the formula in which each square that can hold a
// queen has a variable of its own, and the layout of that copy.
func (j Job) Direct() (*cnf.Formula, encode.Layout, error) {
	f, g := direct(j.Formula, j.Layout)
	lits := make(map[board.Square]cnf.Lit, len(g.cells))
	for _, c := range g.cells {
		lits[c.Square] = c.lit
	}
	layout, err := encode.NewLayout(j.Layout.Problem(), lits)
	return declaring(f, len(g.cellOf)-1), layout, err
}

// declaring returns a copy of f that has at least so many variables.
func declaring(f *cnf.Formula, variables int) *cnf.Formula {
	var out cnf.Formula
	for f.CopyTo(&out); out.Variables() < variables; {
		out.NewVar()
	}
	return &out
}

// direct returns f with a literal of its own for each square that can hold a
// queen. New variables are defined by new clauses, so the boards stay the same,
// and each clause keeps its index and its meaning.
func direct(f *cnf.Formula, l encode.Layout) (*cnf.Formula, *grid) {
	variables := f.Variables()
	for _, lit := range l.Lits() {
		variables = max(variables, int(lit.Var()))
	}
	var cells []cell
	var definitions []definition
	for _, s := range l.Fixed() {
		definitions = append(definitions, definition{cell: cell{Square: s}})
	}
	for s, term := range l.Terms() {
		if l.Direct() {
			cells = append(cells, cell{s, term[0]})
		} else {
			definitions = append(definitions, definition{cell: cell{Square: s}, term: term})
		}
	}
	for i := range definitions {
		definitions[i].lit = cnf.Lit(variables + i + 1)
	}
	if variables += len(definitions); !l.Direct() {
		adopt(f, definitions, variables)
	}
	var defining []int
	for _, d := range definitions {
		cells, defining = append(cells, d.cell), append(defining, d.clauses...)
	}
	if len(definitions) > 0 {
		f = withDefinitions(f, definitions, variables)
	}
	slices.SortFunc(cells, func(a, b cell) int { return rowByRow(a.Square, b.Square) })
	g := newGrid(l.Problem().Size(), cells, variables)
	g.defining = defining
	return f, g
}

// A definition makes a cell's literal true exactly where all literals of a term are.
type definition struct {
	cell
	term    []cnf.Lit
	clauses []int // of the formula, if it says so itself
}

// adopt gives a definition, whose literal is new, the formula's own literal for its term if there is one.
func adopt(f *cnf.Formula, definitions []definition, variables int) {
	taken := make(map[cnf.Lit]bool)
	for _, d := range definitions {
		for _, l := range d.term {
			taken[l.Var()] = true
		}
	}
	type offer struct {
		lit    cnf.Lit // that the term implies
		clause int
	}
	offers := make([][]offer, len(definitions))
	pairs := make(map[[2]cnf.Lit]int) // the clauses of a term's variable and another
	terms, first := newTermIndex(definitions, variables), cnf.Lit(variables-len(definitions)+1)
	for i := 0; i < f.Len() && len(taken) < f.Variables(); i++ {
		clause := f.Clause(i)
		if short := terms.abbreviate(clause); len(short) == 2 && -short[0] >= first && short[1].Var() < first {
			offers[-short[0]-first] = append(offers[-short[0]-first], offer{short[1], i})
		}
		if len(clause) == 2 && taken[clause[0].Var()] != taken[clause[1].Var()] {
			pairs[[2]cnf.Lit(clause)], pairs[[2]cnf.Lit{clause[1], clause[0]}] = i, i
		}
	}
	for i := range definitions {
		d := &definitions[i]
		for _, o := range offers[i] {
			clauses := []int{o.clause}
			for _, l := range d.term {
				if pair, found := pairs[[2]cnf.Lit{-o.lit, l}]; found {
					clauses = append(clauses, pair)
				}
			}
			if len(clauses) > len(d.term) && !taken[o.lit.Var()] {
				d.lit, d.clauses, taken[o.lit.Var()] = o.lit, clauses, true
				break
			}
		}
	}
}

func withDefinitions(f *cnf.Formula, definitions []definition, variables int) *cnf.Formula {
	defining := make([]bool, f.Len())
	for _, d := range definitions {
		for _, i := range d.clauses {
			defining[i] = true
		}
	}
	var out cnf.Formula
	terms := newTermIndex(definitions, variables)
	for i := range f.Len() {
		if defining[i] { // it cannot be rewritten by what it says itself
			out.AddClause(f.Clause(i)...)
		} else {
			out.AddClause(terms.abbreviate(f.Clause(i))...)
		}
	}
	for _, d := range definitions {
		if d.clauses != nil {
			continue
		}
		implied := []cnf.Lit{d.lit}
		for _, l := range d.term {
			out.AddClause(-d.lit, l)
			implied = append(implied, -l)
		}
		out.AddClause(implied...)
	}
	return &out
}
