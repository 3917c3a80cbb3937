package encode

import (
	"slices"
	"sync"

	"queens.test/queens.git/encode/cnf"
)

// compact takes, for each length, whichever has the fewest clauses: pairwise,
// Heule's split at any place, or Chen's product on any grid, with the parts
// chosen in the same way.
func compact(s cnf.Sink, lits []cnf.Lit) {
	switch plan := cheapest(len(lits)); {
	case plan.cut > 0:
		link := s.NewVar()
		compact(s, append(slices.Clone(lits[:plan.cut]), link))
		compact(s, append(slices.Clone(lits[plan.cut:]), -link))
	case plan.width > 0:
		grid(s, lits, plan.width, compact)
	default:
		pairwise(s, lits)
	}
}

// A compactPlan with neither a cut nor a width is pairwise.
type compactPlan struct{ clauses, cut, width int }

var compactPlans struct {
	sync.Mutex
	byLength []compactPlan
}

func cheapest(length int) compactPlan {
	compactPlans.Lock()
	defer compactPlans.Unlock()
	plans := compactPlans.byLength
	for k := len(plans); k <= length; k++ {
		best := compactPlan{clauses: k * (k - 1) / 2}
		for a := 2; a <= k/2; a++ {
			if clauses := plans[a+1].clauses + plans[k-a+1].clauses; clauses < best.clauses {
				best = compactPlan{clauses: clauses, cut: a}
			}
			if clauses := 2*k + plans[a].clauses + plans[ceilDiv(k, a)].clauses; clauses < best.clauses {
				best = compactPlan{clauses: clauses, width: a}
			}
		}
		plans = append(plans, best)
	}
	compactPlans.byLength = plans
	return plans[length]
}
