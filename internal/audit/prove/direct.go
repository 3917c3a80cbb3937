package prove

import (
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
	return withVariables(f, g.variables()), layout, err
}

// withVariables returns a copy of f that has at least so many variables.
func withVariables(f *cnf.Formula, variables int) *cnf.Formula {
	var out cnf.Formula
	f.CopyTo(&out)
	for out.Variables() < variables {
		out.NewVar()
	}
	return &out
}

// direct returns f with one literal for each square that can hold a queen.
//
// Where a square is a term of several literals, or a given queen that has none,
// a variable is defined to be true exactly if the term is. A clause that denies
// a whole term is then written with that variable. Neither step changes which
// boards are allowed, and each clause keeps its index.
func direct(f *cnf.Formula, l encode.Layout) (*cnf.Formula, *grid) {
	definitions, variables := definitionsOf(f, l)
	var cells []cell
	if l.Direct() {
		for s, lit := range l.Squares() {
			cells = append(cells, cell{s, lit})
		}
	} else {
		adopt(f, definitions, variables)
	}
	var defining []int
	for _, d := range definitions {
		cells = append(cells, d.cell)
		defining = append(defining, d.clauses...)
	}
	if len(definitions) > 0 {
		f = withDefinitions(f, definitions, variables)
	}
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

// definitionsOf returns a definition with a new variable for each square that
// needs one, and the number of variables with those.
func definitionsOf(f *cnf.Formula, l encode.Layout) (definitions []definition, variables int) {
	variables = f.Variables()
	for _, lit := range l.Lits() {
		variables = max(variables, int(lit.Var()))
	}
	define := func(s board.Square, term []cnf.Lit) {
		variables++
		definitions = append(definitions, definition{cell: cell{s, cnf.Lit(variables)}, term: term})
	}
	for _, s := range l.Fixed() {
		define(s, nil)
	}
	if !l.Direct() {
		for s, term := range l.Terms() {
			define(s, term)
		}
	}
	return definitions, variables
}

func (d definition) addTo(f *cnf.Formula) {
	ifAllHold := []cnf.Lit{d.lit}
	for _, l := range d.term {
		f.AddClause(-d.lit, l)
		ifAllHold = append(ifAllHold, -l)
	}
	f.AddClause(ifAllHold...)
}

// adopt replaces the new variable of a definition by the formula's own, if the
// formula has one that is equivalent to the term. It needs a clause that says
// "the term implies it", and for each literal of the term one that says "it implies this".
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
	pairs := make(map[[2]cnf.Lit]int) // the binary clauses that have one variable of a term
	terms := newTermIndex(definitions, variables)
	first := cnf.Lit(variables - len(definitions) + 1) // of the new variables
	for i := 0; i < f.Len() && len(taken) < f.Variables(); i++ {
		clause := f.Clause(i)
		short := terms.abbreviate(clause)
		if len(short) == 2 && -short[0] >= first && short[1].Var() < first {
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
				d.lit, d.clauses = o.lit, clauses
				taken[o.lit.Var()] = true
				break
			}
		}
	}
}

// withDefinitions returns f with its denied terms abbreviated, and with the definitions that it lacks.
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
		if defining[i] { // A definition must not be rewritten by itself.
			out.AddClause(f.Clause(i)...)
		} else {
			out.AddClause(terms.abbreviate(f.Clause(i))...)
		}
	}
	for _, d := range definitions {
		if d.clauses == nil {
			d.addTo(&out)
		}
	}
	return &out
}
