package encode

import (
	"slices"

	"queens.test/queens.git/encode/cnf"
)

// commander is Will Klieber and Gihwon Kwon's encoding (2007): each group is
// at most one and wakes its commander, and the commanders are encoded likewise.
func commander(size int) AtMostOne {
	return func(s cnf.Sink, lits []cnf.Lit) {
		for len(lits)-1 > size {
			var commanders []cnf.Lit
			for group := range slices.Chunk(lits, size) {
				commanders = append(commanders, command(s, group))
			}
			lits = commanders
		}
		pairwise(s, lits)
	}
}

func command(s cnf.Sink, group []cnf.Lit) cnf.Lit {
	if len(group) == 1 {
		return group[0]
	}
	c := s.NewVar()
	pairwise(s, group)
	for _, x := range group {
		s.AddClause(-x, c)
	}
	return c
}
