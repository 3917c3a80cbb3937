package locate

import (
	"context"
	"iter"
	"slices"

	"queens.test/queens.git/encode/cnf"
)

// The sources of a numbering's variables.
const (
	fromProjection = "the variables of the projection comment"
	fromClauses    = "the variables of the clauses that ask for a queen"
	fromUse        = "the variables in use"
)

const (
	maxLayers  = 4  // of variables that each look like a board
	maxScanned = 32 // numberings that a scan proposes
	scanBudget = 30_000_000
)

// candidates yields the usual ways to number the squares of an order. Some repeat.
func (s *survey) candidates(o order) iter.Seq[numbering] {
	return func(yield func(numbering) bool) {
		count := len(o.squares)
		all := []numbering{o.strided(1, 1, 0)}
		if len(s.projection) == count {
			all = append(all, numbering{o, s.projection, fromProjection})
		}
		all = append(all, s.chains(o)...)
		if count > 0 && len(s.used) >= count {
			all = append(all, numbering{o, s.used[:count], fromUse}, numbering{o, s.used[len(s.used)-count:], fromUse})
		}
		if len(s.used) > 0 {
			all = append(all, o.strided(s.used[0], 1, 0), o.strided(s.variables-cnf.Lit(count)+1, 1, 0))
		}
		for _, c := range append(all, s.stridesOfDemands(o)...) {
			if s.declares(c) && !yield(c) {
				return
			}
		}
	}
}

// declares reports whether the variables of c are ascending, and all declared.
func (s *survey) declares(c numbering) bool {
	var last cnf.Lit
	for _, v := range c.variables {
		if v <= last || v > s.variables {
			return false
		}
		last = v
	}
	return true
}

// chains takes for the rows clauses that follow each other and have the rows' lengths.
func (s *survey) chains(o order) (all []numbering) {
	lengths := o.lengths()
	var variables []cnf.Lit
	var last cnf.Lit
	row := 0
	for _, clause := range s.demands {
		if len(lengths) == 0 || len(all) == maxLayers {
			break
		}
		if len(clause) != lengths[row] || clause[0] <= last {
			continue
		}
		variables, last = append(variables, clause...), clause[len(clause)-1]
		if row++; row == len(lengths) {
			all = append(all, numbering{o, variables, fromClauses})
			variables, row = nil, 0
		}
	}
	return all
}

// stridesOfDemands extends the first clauses that look like a row or a column
// to a whole board. That finds it even where one of those clauses is wrong.
func (s *survey) stridesOfDemands(o order) (all []numbering) {
	if o.omitted != 0 || o.size < 2 {
		return nil
	}
	var lines [][]cnf.Lit
	for _, clause := range s.demands {
		if len(clause) == o.size && len(lines) < 4 {
			lines = append(lines, clause)
		}
	}
	for i := 1; i < len(lines); i++ {
		base, along, across := lines[i-1][0], lines[i-1][1]-lines[i-1][0], lines[i][0]-lines[i-1][0]
		for _, start := range []cnf.Lit{base, base - across} {
			all = append(all, o.strided(start, min(along, across), max(along, across)))
		}
	}
	return all
}

// scan tries each variable for the first square, by what it excludes. It finds
// a board behind an offset or with a stride where no clause lists a row.
func (s *survey) scan(ctx context.Context, orders []order) (all []numbering) {
	signatures := make([][]cnf.Lit, len(orders))
	for i, o := range orders {
		signatures[i] = o.signature()
	}
	defer s.focus(nil)()
	work := 0
	for _, base := range s.used {
		if work > scanBudget || len(all) >= maxScanned || ctx.Err() != nil {
			break
		}
		s.probe(base, func(implied []cnf.Lit) {
			work += len(implied) + len(s.clausesOf(-base))
			for i, o := range orders {
				if s.excludesAll(base, signatures[i]...) {
					all = append(all, o.strided(base, 1, 0))
				}
				if o.omitted == 0 {
					all = append(all, s.stridesFrom(o, base, implied)...)
				}
			}
		})
	}
	return slices.DeleteFunc(all, func(c numbering) bool { return !s.declares(c) })
}

// signature returns the places of some squares in other rows that the first one attacks.
func (o order) signature() (places []cnf.Lit) {
	for i := len(o.squares) - 1; i > 0 && len(places) < 12; i-- {
		if a, b := o.squares[0], o.squares[i]; attack(a, b) && a.Row != b.Row && a.Col != b.Col {
			places = append(places, cnf.Lit(i))
		}
	}
	return places
}

// stridesFrom returns the numberings in which base, which has been probed, excludes the long diagonal.
func (s *survey) stridesFrom(o order, base cnf.Lit, implied []cnf.Lit) (all []numbering) {
	n := cnf.Lit(o.size)
	for _, l := range implied {
		stride := -l - base - 1 // if l empties the square (1,1)
		if l > 0 || stride <= n || n < 3 || int64(stride)*int64(n-1) > int64(s.variables) || len(all) == maxLayers {
			continue
		}
		if s.excludesAll(base, 2*(stride+1), n/2*(stride+1), (n-1)*(stride+1)) && !s.excludesAll(base, stride+2) {
			all = append(all, o.strided(base, 1, stride))
		}
	}
	return all
}

// excludesAll reports whether the variables at these distances from base are false, and there are some.
func (s *survey) excludesAll(base cnf.Lit, distances ...cnf.Lit) bool {
	for _, d := range distances {
		if v := base + d; int(v) > s.formula.Variables() || !s.holds[slot(-v)] {
			return false
		}
	}
	return len(distances) > 0
}
