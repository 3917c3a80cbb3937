package prove

import (
	"slices"

	"queens.test/queens.git/encode/cnf"
)

// A termIndex finds the terms that a clause denies. Written with the squares'
// own variables, the attack clauses of a log or an order model are plain pairs.
type termIndex struct {
	variables int
	starting  []*termNode // by literal
	marks     []mark      // by literal
	clause    []cnf.Lit
	pending   []*termNode // the stack of match
}

// A termNode is a term, or the start of longer ones.
type termNode struct {
	lit     cnf.Lit
	defined cnf.Lit // by the term, or 0
	shorter *termNode
	longer  []*termNode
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
		node.defined = d.lit
	}
	return x
}

func (n *termNode) followedBy(l cnf.Lit) *termNode {
	for _, next := range n.longer {
		if next.lit == l {
			return next
		}
	}
	next := &termNode{lit: l, shorter: n}
	n.longer = append(n.longer, next)
	return next
}

func (x *termIndex) slot(l cnf.Lit) int { return x.variables + int(l) }

// abbreviate writes each term that the clause denies as the literal that it
// defines, and those first. The result is valid until the next call.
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

// match takes the denied terms that start at a node. It keeps a stack of its
// own, because a term from a user's map can be millions of literals long.
func (x *termIndex) match(first *termNode) {
	x.pending = append(x.pending[:0], first)
	for len(x.pending) > 0 {
		last := len(x.pending) - 1
		n := x.pending[last]
		x.pending = x.pending[:last]
		if n.defined != 0 {
			x.clause = append(x.clause, -n.defined)
			for part := n; part != nil; part = part.shorter {
				x.marks[x.slot(part.lit)] = replaced
			}
		}
		for _, next := range slices.Backward(n.longer) {
			if x.marks[x.slot(next.lit)] != absent {
				x.pending = append(x.pending, next)
			}
		}
	}
}
