package formula

import (
	"math/rand/v2"
	"slices"

	"queens.test/queens.git/encode/cnf"
)

// Assume returns the clauses that are left once lits are true. Their variables stay declared.
func (f Formula) Assume(lits ...cnf.Lit) Formula {
	assumed := make([]cnf.Lit, f.Variables+1)
	for _, l := range lits {
		assumed[l.Var()] = l
	}
	isTrue := func(l cnf.Lit) bool { return assumed[l.Var()] == l }
	isFalse := func(l cnf.Lit) bool { return assumed[l.Var()] == -l }
	rest := make([]Clause, 0, len(f.Clauses))
	for _, clause := range f.Clauses {
		switch {
		case slices.ContainsFunc(clause, isTrue):
		case slices.ContainsFunc(clause, isFalse):
			rest = append(rest, slices.Clip(slices.DeleteFunc(slices.Clone(clause), isFalse)))
		default:
			rest = append(rest, clause)
		}
	}
	return f.With(rest)
}

// Rename puts the literal to(v) in place of each variable v. The result has
// that many variables. One that is renamed to 0 must be in no clause.
func (f Formula) Rename(variables int, to func(v cnf.Lit) cnf.Lit) Formula {
	renamed := Formula{Variables: variables, Clauses: make([]Clause, len(f.Clauses))}
	room := make([]cnf.Lit, f.Size().Literals) // one allocation for all clauses
	for i, clause := range f.Clauses {
		renamed.Clauses[i], room = room[:len(clause):len(clause)], room[len(clause):]
		for j, l := range clause {
			if l > 0 {
				renamed.Clauses[i][j] = to(l)
			} else {
				renamed.Clauses[i][j] = -to(-l)
			}
		}
	}
	for _, v := range f.Onto {
		if l := to(v); l != 0 {
			renamed.Onto = append(renamed.Onto, l.Var())
		}
	}
	slices.Sort(renamed.Onto)
	renamed.Onto = slices.Compact(renamed.Onto)
	return renamed
}

// Only numbers the variables of keep from 1, and drops the rest, which must be in no clause.
func (f Formula) Only(keep []cnf.Lit) Formula {
	to := make([]cnf.Lit, f.Variables+1)
	for i, v := range slices.Sorted(slices.Values(keep)) {
		to[v] = cnf.Lit(i + 1)
	}
	return f.Rename(len(keep), func(v cnf.Lit) cnf.Lit { return to[v] })
}

// Compact drops the variables that are in no clause.
func (f Formula) Compact() Formula {
	used, unused := f.Occurring()
	if len(unused) == 0 {
		return f.With(f.Clauses)
	}
	return f.Only(used)
}

// Shuffled permutes the variables, the clauses and their literals, and flips signs.
func (f Formula) Shuffled(rng *rand.Rand) Formula {
	order := rng.Perm(f.Variables)
	to := make([]cnf.Lit, f.Variables+1)
	for i, place := range order {
		to[i+1] = cnf.Lit(place+1) * cnf.Lit(1-2*rng.IntN(2))
	}
	g := f.Rename(f.Variables, func(v cnf.Lit) cnf.Lit { return to[v] })
	Shuffle(rng, g.Clauses)
	for _, clause := range g.Clauses { // they are new, and not yet shared
		Shuffle(rng, clause)
	}
	return g
}

// Shuffle permutes items.
func Shuffle[T any](rng *rand.Rand, items []T) {
	rng.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
}

// Beside returns the conjunction of f and g, with g on new variables. Neither's projection is kept.
func (f Formula) Beside(g Formula) Formula {
	moved := g.Rename(f.Variables+g.Variables, func(v cnf.Lit) cnf.Lit { return v + cnf.Lit(f.Variables) })
	return Formula{Variables: moved.Variables, Clauses: slices.Concat(f.Clauses, moved.Clauses)}
}

// Tidy drops repeated literals and tautologies.
func (f Formula) Tidy() Formula {
	tidy := make([]Clause, 0, len(f.Clauses))
	seen := make([]cnf.Lit, f.Variables+1) // by variable, its literal in the present clause
	var distinct Clause
	for _, clause := range f.Clauses {
		tautology := false
		for _, l := range clause {
			switch seen[l.Var()] {
			case 0:
				seen[l.Var()], distinct = l, append(distinct, l)
			case -l:
				tautology = true
			}
		}
		if len(distinct) < len(clause) {
			clause = slices.Clip(slices.Clone(distinct))
		}
		if !tautology {
			tidy = append(tidy, clause)
		}
		for _, l := range distinct {
			seen[l.Var()] = 0
		}
		distinct = distinct[:0]
	}
	return f.With(tidy)
}

// Values returns the literals of the variables that are true in m.
func Values(m cnf.Model, variables []cnf.Lit) []cnf.Lit {
	lits := slices.Clone(variables)
	for i, v := range lits {
		if !m.Holds(v) {
			lits[i] = -v
		}
	}
	return lits
}
