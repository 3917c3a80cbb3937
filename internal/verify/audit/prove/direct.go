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

// direct returns f with a variable of its own for each square that can hold a
// queen. New variables are defined by new clauses, so the boards stay the same,
// and each clause keeps its index and its meaning.
func direct(f *cnf.Formula, l encode.Layout) (*cnf.Formula, *grid) {
	variables := cnf.Lit(f.Variables())
	for _, lit := range l.Lits() {
		variables = max(variables, lit.Var())
	}
	var cells []cell
	var definitions []definition
	define := func(s board.Square, term []cnf.Lit) {
		variables++
		cells = append(cells, cell{s, variables})
		definitions = append(definitions, definition{variables, slices.Clone(term)})
	}
	for _, s := range l.Fixed() {
		define(s, nil)
	}
	isDirect := l.Direct()
	for s, term := range l.Terms() {
		if isDirect {
			cells = append(cells, cell{s, term[0]})
		} else {
			define(s, term)
		}
	}
	n := l.Problem().Size()
	slices.SortFunc(cells, func(a, b cell) int { return (a.Row-b.Row)*n + a.Col - b.Col })
	if len(definitions) > 0 {
		f = withDefinitions(f, definitions, int(variables))
	}
	return f, newGrid(n, cells, int(variables))
}

// A definition makes a variable true exactly where all literals of a term are.
type definition struct {
	variable cnf.Lit
	term     []cnf.Lit
}

func withDefinitions(f *cnf.Formula, definitions []definition, variables int) *cnf.Formula {
	var out cnf.Formula
	terms := newTermIndex(definitions, variables)
	for clause := range f.Clauses() {
		out.AddClause(terms.abbreviate(clause)...)
	}
	for _, d := range definitions {
		implied := []cnf.Lit{d.variable}
		for _, l := range d.term {
			out.AddClause(-d.variable, l)
			implied = append(implied, -l)
		}
		out.AddClause(implied...)
	}
	return &out
}

// A termIndex finds the terms that a clause denies. Written with the squares'
// own variables, the attack clauses of a log or an order model are plain pairs.
type termIndex struct {
	variables int
	starting  []*termNode // by literal
	marks     []mark      // by literal
	clause    []cnf.Lit
}

// A termNode is a term, or the start of longer ones.
type termNode struct {
	lit      cnf.Lit
	variable cnf.Lit // that the term defines, or 0
	longer   []*termNode
}

type mark uint8

const (
	absent   mark = iota
	denied        // the clause has the literal's negation
	replaced      // and a term that stands for it
)

func newTermIndex(definitions []definition, variables int) *termIndex {
	x := &termIndex{variables: variables, starting: make([]*termNode, 2*variables+1), marks: make([]mark, 2*variables+1)}
	for _, d := range definitions {
		if len(d.term) == 0 {
			continue
		}
		first := &x.starting[x.slot(d.term[0])]
		if *first == nil {
			*first = &termNode{lit: d.term[0]}
		}
		node := *first
		for _, l := range d.term[1:] {
			node = node.followedBy(l)
		}
		node.variable = d.variable
	}
	return x
}

func (n *termNode) followedBy(l cnf.Lit) *termNode {
	for _, next := range n.longer {
		if next.lit == l {
			return next
		}
	}
	next := &termNode{lit: l}
	n.longer = append(n.longer, next)
	return next
}

func (x *termIndex) slot(l cnf.Lit) int { return x.variables + int(l) }

// abbreviate writes each term that the clause denies as its variable. The result is valid until the next call.
func (x *termIndex) abbreviate(clause []cnf.Lit) []cnf.Lit {
	x.clause = x.clause[:0]
	for _, l := range clause {
		x.marks[x.slot(-l)] = denied
	}
	for _, l := range clause {
		if node := x.starting[x.slot(-l)]; node != nil {
			x.match(node)
		}
	}
	for _, l := range clause {
		if x.marks[x.slot(-l)] == denied {
			x.clause = append(x.clause, l)
		}
		x.marks[x.slot(-l)] = absent
	}
	return x.clause
}

// match takes the denied terms that go through a node, and reports whether there is one.
func (x *termIndex) match(n *termNode) (found bool) {
	if x.marks[x.slot(n.lit)] == absent {
		return false
	}
	if found = n.variable != 0; found {
		x.clause = append(x.clause, -n.variable)
	}
	for _, next := range n.longer {
		found = x.match(next) || found
	}
	if found {
		x.marks[x.slot(n.lit)] = replaced
	}
	return found
}
