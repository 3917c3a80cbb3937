package analysis

import "slices"

// A Duel is two contenders that a scatter plot holds against each other.
type Duel struct {
	X, Y   int       // indices into the plan's contenders
	Shared Dimension // what they have in common, if there are several duels
}

// Duels returns the pairs that two names from [ContenderNames] mean. Two engines
// meet with each encoding, and two encodings meet on each engine.
func (a *Analysis) Duels(names []string) []Duel {
	if len(names) != 2 {
		return nil
	}
	xs, ys := a.named(names[0]), a.named(names[1])
	var all []Duel
	for _, x := range xs {
		for _, y := range ys {
			first, second := a.Plan.Contenders[x], a.Plan.Contenders[y]
			switch {
			case slices.Contains(xs, y) || slices.Contains(ys, x):
			case len(xs) == 1 && len(ys) == 1:
				all = append(all, Duel{X: x, Y: y})
			case first.Engine == second.Engine:
				all = append(all, Duel{x, y, Engine})
			case first.Encoding == second.Encoding:
				all = append(all, Duel{x, y, Encoding})
			}
		}
	}
	return all
}
