package encode

import "queens.test/queens.git/encode/cnf"

// multipartite is the encoding of Krapivin, Przybocki and Subercaseaux (2026),
// as a fourth choice among those of compact.
func multipartite(s cnf.Sink, lits []cnf.Lit) { withGraphs.atMostOne(s, lits) }

var withGraphs = planner{graphs: true}

// maxParts is where "at most two parts", by its triples, has long ceased to pay.
const maxParts = 12

// A graph is a complete multipartite one, whose parts differ by a vertex at most.
type graph struct{ parts, vertices int }

// smallestGraph returns the graph of so many parts that has enough edges.
func smallestGraph(parts, edges int) graph {
	g := graph{parts: parts}
	for found := 0; found < edges; g.vertices++ {
		found += g.vertices - g.vertices/parts // a new vertex meets those of the other parts
	}
	return g
}

func (g graph) partSize(part int) int { return (g.vertices + g.parts - 1 - part) / g.parts }

// clauses counts what encode adds for k literals, given the plans for shorter lines.
func (g graph) clauses(k int, plans []plan) int {
	clauses := 2*k + g.parts*(g.parts-1)*(g.parts-2)/6
	for part := range g.parts {
		clauses += plans[g.partSize(part)+1].clauses
	}
	return clauses
}

// encode makes each literal an edge, which implies both its ends. Two edges
// have three ends or more, but a part has at most one true vertex, and at most
// two parts have any.
func (g graph) encode(s cnf.Sink, lits []cnf.Lit, atMostOne AtMostOne) {
	used := newVars(s, g.parts)
	var earlier []cnf.Lit
	for part := range g.parts {
		vertices := newVars(s, g.partSize(part))
		for _, a := range earlier {
			for _, b := range vertices[:min(len(vertices), len(lits))] {
				s.AddClause(-lits[0], a)
				s.AddClause(-lits[0], b)
				lits = lits[1:]
			}
		}
		earlier = append(earlier, vertices...)
		atMostOne(s, append(vertices, -used[part]))
	}
	for i, a := range used {
		for j, b := range used[:i] {
			for _, c := range used[:j] {
				s.AddClause(-a, -b, -c)
			}
		}
	}
}
