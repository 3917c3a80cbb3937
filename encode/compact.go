package encode

import (
	"slices"
	"sync"

	"queens.test/queens.git/encode/cnf"
)

// compact takes, for each length, whichever has the fewest clauses: pairwise,
// Heule's split at any place, or Chen's product on any grid, with the parts
// chosen in the same way.
func compact(s cnf.Sink, lits []cnf.Lit) { withoutGraphs.atMostOne(s, lits) }

var withoutGraphs planner

// A planner finds the cheapest plan for each length, and remembers it.
type planner struct {
	graphs bool // a plan may be a multipartite graph

	mu       sync.Mutex
	byLength []plan
}

// A plan with neither a cut, a width nor a graph is pairwise.
type plan struct {
	clauses, cut, width int
	graph               graph
}

func (p *planner) atMostOne(s cnf.Sink, lits []cnf.Lit) {
	switch best := p.cheapest(len(lits)); {
	case best.cut > 0:
		link := s.NewVar()
		p.atMostOne(s, append(slices.Clone(lits[:best.cut]), link))
		p.atMostOne(s, append(slices.Clone(lits[best.cut:]), -link))
	case best.width > 0:
		grid(s, lits, best.width, p.atMostOne)
	case best.graph.parts > 0:
		best.graph.encode(s, lits, p.atMostOne)
	default:
		pairwise(s, lits)
	}
}

func (p *planner) cheapest(length int) plan {
	p.mu.Lock()
	defer p.mu.Unlock()
	for len(p.byLength) <= length {
		p.byLength = append(p.byLength, p.next())
	}
	return p.byLength[length]
}

// next plans the first length that has no plan yet.
func (p *planner) next() plan {
	plans, k := p.byLength, len(p.byLength)
	best := plan{clauses: k * (k - 1) / 2}
	for a := 2; a <= k/2; a++ {
		if clauses := plans[a+1].clauses + plans[k-a+1].clauses; clauses < best.clauses {
			best = plan{clauses: clauses, cut: a}
		}
		if clauses := 2*k + plans[a].clauses + plans[ceilDiv(k, a)].clauses; clauses < best.clauses {
			best = plan{clauses: clauses, width: a}
		}
	}
	for parts := 3; p.graphs && parts <= min(maxParts, k/4); parts++ {
		g := smallestGraph(parts, k)
		if clauses := g.clauses(k, plans); clauses < best.clauses {
			best = plan{clauses: clauses, graph: g}
		}
	}
	return best
}
