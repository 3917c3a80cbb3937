package locate

import (
	"context"
	"slices"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/deduce"
)

// maxEdges bounds the memory of a whole graph. It is enough for N=330.
const maxEdges = 120_000_000

// A graph has a vertex for each literal that is taken to be a square. Two
// squares are neighbours if a queen on one empties the other by unit
// propagation, or if one clause asks for a queen on either. The second kind
// of edge is there because a formula may leave at-most-one on rows to counting.
// The graph of a right formula whose at-most-ones propagate is the queens graph.
type graph struct {
	lits     []cnf.Lit // by vertex, in rising order
	vertexOf []int32   // by variable: 1 more than its vertex, or 0
	fixed    []state   // by vertex: what the unit clauses say

	atLeastOne [][]int32 // the clauses that ask for a queen, as vertices
	askedBy    [][]int32 // by vertex: which of those clauses have it

	// exclusions propagates without the clauses that ask for a queen. With them, a
	// queen on a small board would force other queens, and seem to attack their squares.
	exclusions *deduce.Solver
	neighbours [][]int32 // by vertex; nil until it is asked for
	edges      int       // in neighbours, each counted from both ends

	joined  []bool    // scratch, by vertex
	implied []cnf.Lit // scratch
}

// newGraph returns the graph of some literals, which must be sorted, on a board of size n.
func newGraph(f *cnf.Formula, lits []cnf.Lit, n int) *graph {
	variables := f.Variables()
	for _, l := range lits {
		variables = max(variables, int(l.Var()))
	}
	g := &graph{
		lits: lits, vertexOf: make([]int32, variables+1), fixed: make([]state, len(lits)),
		askedBy: make([][]int32, len(lits)), neighbours: make([][]int32, len(lits)), joined: make([]bool, len(lits)),
	}
	for v, l := range lits {
		g.vertexOf[l.Var()] = int32(v + 1)
	}
	var exclusions cnf.Formula
	for clause := range f.Clauses() {
		queens, empties := g.count(clause)
		switch {
		case len(clause) == 0:
		case len(clause) == 1 && queens == 1:
			g.fixed[g.vertex(clause[0])] = given
		case len(clause) == 1 && empties == 1:
			g.fixed[g.vertex(clause[0])] = forbidden
		case queens == len(clause) && len(clause) <= n:
			g.addAtLeastOne(clause)
		case queens == 0, len(clause) == 2 && queens+empties == 1: // The second ties a square to an auxiliary variable.
			exclusions.AddClause(clause...)
		}
	}
	g.exclusions = deduce.New(&exclusions, variables)
	for v, l := range lits {
		if g.exclusions.Holds(l) {
			g.fixed[v] = given
		} else if g.exclusions.Holds(-l) {
			g.fixed[v] = forbidden
		}
	}
	return g
}

// vertex returns the vertex of a literal's variable, or -1.
func (g *graph) vertex(l cnf.Lit) int32 { return g.vertexOf[l.Var()] - 1 }

// count returns how many literals of a clause say that a square has a queen, and how many that it is empty.
func (g *graph) count(clause []cnf.Lit) (queens, empties int) {
	for _, l := range clause {
		switch v := g.vertex(l); {
		case v < 0:
		case g.lits[v] == l:
			queens++
		default:
			empties++
		}
	}
	return queens, empties
}

func (g *graph) addAtLeastOne(clause []cnf.Lit) {
	vertices := make([]int32, len(clause))
	for i, l := range clause {
		vertices[i] = g.vertex(l)
		g.askedBy[vertices[i]] = append(g.askedBy[vertices[i]], int32(len(g.atLeastOne)))
	}
	g.atLeastOne = append(g.atLeastOne, vertices)
}

// neighboursOf returns the neighbours of a vertex. The caller must not change them.
func (g *graph) neighboursOf(v int32) []int32 {
	if g.neighbours[v] != nil {
		return g.neighbours[v]
	}
	found := make([]int32, 0, len(g.implied)/2)
	join := func(other int32) {
		if other >= 0 && other != v && !g.joined[other] {
			g.joined[other] = true
			found = append(found, other)
		}
	}
	g.implied, _ = g.exclusions.Implied(g.implied[:0], g.lits[v])
	for _, l := range g.implied {
		if other := g.vertex(l); other >= 0 && g.lits[other] == -l {
			join(other)
		}
	}
	for _, clause := range g.askedBy[v] {
		for _, other := range g.atLeastOne[clause] {
			join(other)
		}
	}
	for _, other := range found {
		g.joined[other] = false
	}
	g.neighbours[v] = append([]int32{}, found...)
	g.edges += len(found)
	return g.neighbours[v]
}

// complete works out the neighbours of all vertices. It returns false if there are too many.
func (g *graph) complete(ctx context.Context) bool {
	for v := range g.lits {
		g.neighboursOf(int32(v))
		if g.edges > maxEdges || ctx.Err() != nil {
			return false
		}
	}
	return true
}

// without returns the vertices whose state, by the formula's own unit clauses, is not omitted.
func (g *graph) without(omitted state) []int32 {
	states := slices.Clone(g.fixed)
	for v, s := range g.fixed {
		if s != given {
			continue
		}
		for _, other := range g.neighboursOf(int32(v)) {
			if states[other] == 0 {
				states[other] = attacked
			}
		}
	}
	var kept []int32
	for v, s := range states {
		if s&omitted == 0 {
			kept = append(kept, int32(v))
		}
	}
	return kept
}
