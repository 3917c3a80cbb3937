package locate

import (
	"context"
	"slices"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/geometry"
)

// maxChoices bounds the search for a match. A whole board takes one choice or
// two, and a small part of one may take one for each square.
const maxChoices = 200

// A matcher looks for an isomorphism between some vertices of a graph and the
// queens graph on a shape. It refines colours on both sides, after Weisfeiler
// and Leman (1968): a square's next colour stands for its own and its
// neighbours'. Where that leaves several squares alike, it pairs two of them by
// a new colour and goes on. At the end, equal colours are the same square.
type matcher struct {
	shape    shape
	graph    *graph
	vertices []int32
	choices  int
}

// A colouring has a colour for each of the matcher's vertices, and for each square.
type colouring struct{ vertices, squares []uint64 }

// match returns a numbering of the shape under which the graph is the queens graph, if it finds one.
func match(ctx context.Context, sh shape, g *graph) (numbering, bool) {
	m := matcher{shape: sh, graph: g, vertices: g.without(sh.omitted)}
	if len(g.lits) == len(sh.squares) { // An open square may have a unit clause, if it is alone in its row.
		m.vertices = g.without(0)
	}
	if len(m.vertices) != len(sh.squares) || 2*sh.pairs() > maxEdges || !g.complete(ctx) {
		return numbering{}, false
	}
	c, found := m.search(ctx, colouring{make([]uint64, len(sh.squares)), make([]uint64, len(sh.squares))})
	if !found {
		return numbering{}, false
	}
	litOf := make(map[uint64]cnf.Lit, len(m.vertices))
	for i, v := range m.vertices {
		litOf[c.vertices[i]] = g.lits[v]
	}
	lits := make([]cnf.Lit, len(sh.squares))
	for i, colour := range c.squares {
		lits[i] = litOf[colour]
	}
	return numbering{sh, lits, fromGraph}, true
}

// search refines a colouring until no two squares are alike, or shows that it cannot.
func (m *matcher) search(ctx context.Context, c colouring) (colouring, bool) {
	c, same := m.refine(ctx, c)
	if !same {
		return c, false
	}
	colour, alike := commonest(c.squares)
	if alike <= 1 {
		return c, true
	}
	square := slices.Index(c.squares, colour)
	for i := range c.vertices {
		if c.vertices[i] != colour || m.choices == maxChoices {
			continue
		}
		m.choices++
		paired := colouring{slices.Clone(c.vertices), slices.Clone(c.squares)}
		paired.vertices[i], paired.squares[square] = ^colour, ^colour
		if result, found := m.search(ctx, paired); found {
			return result, true
		}
	}
	return c, false
}

// refine recolours until the classes stop splitting. It reports whether both sides have the same colours.
func (m *matcher) refine(ctx context.Context, c colouring) (colouring, bool) {
	for classes := 0; ctx.Err() == nil; {
		c = colouring{m.recolourVertices(c.vertices), m.recolourSquares(c.squares)}
		colours := slices.Sorted(slices.Values(c.squares))
		if !slices.Equal(colours, slices.Sorted(slices.Values(c.vertices))) {
			break
		}
		before := classes
		classes = len(slices.Compact(colours))
		if classes == before {
			return c, true
		}
	}
	return c, false
}

func (m *matcher) recolourVertices(colours []uint64) []uint64 {
	weights := make([]uint64, len(m.graph.lits)) // A vertex that is left out weighs nothing.
	for i, v := range m.vertices {
		weights[v] = scramble(colours[i])
	}
	next := make([]uint64, len(colours))
	for i, v := range m.vertices {
		var sum uint64
		for _, other := range m.graph.neighboursOf(v) {
			sum += weights[other]
		}
		next[i] = scramble(weights[v]) + sum
	}
	return next
}

// recolourSquares needs no edges: the neighbours of a square are the rest of its four lines.
func (m *matcher) recolourSquares(colours []uint64) []uint64 {
	n := m.shape.size
	lineWeights := make([]uint64, geometry.Lines(n))
	for i, s := range m.shape.squares {
		for d := range geometry.Directions {
			lineWeights[geometry.Line(n, d, s)] += scramble(colours[i])
		}
	}
	next := make([]uint64, len(colours))
	for i, s := range m.shape.squares {
		weight := scramble(colours[i])
		next[i] = scramble(weight)
		for d := range geometry.Directions {
			next[i] += lineWeights[geometry.Line(n, d, s)] - weight
		}
	}
	return next
}

// scramble is the SplitMix64 hash. A sum of such hashes stands for a multiset of colours.
func scramble(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// commonest returns a colour that occurs most often, and how often.
func commonest(colours []uint64) (colour uint64, most int) {
	counts := make(map[uint64]int, len(colours))
	for _, c := range colours {
		counts[c]++
		if counts[c] > most {
			colour, most = c, counts[c]
		}
	}
	return colour, most
}
