package encode

import (
	"math/bits"

	"queens.test/queens.git/encode/cnf"
)

// bimander is Van-Hau Nguyen and Son Thai Mai's encoding (2015): pairwise
// within each group, and bitwise between groups.
func bimander(groups int) AtMostOne {
	return func(s cnf.Sink, lits []cnf.Lit) {
		groups := min(groups, len(lits))
		code := newVars(s, bits.Len(uint(groups-1)))
		for g := range groups {
			group := lits[g*len(lits)/groups : (g+1)*len(lits)/groups]
			pairwise(s, group)
			// The top bit is needless where no other group shares the lower ones.
			own := code
			if top := 1 << len(code) >> 1; g < top && g+top >= groups {
				own = code[:len(code)-1]
			}
			for _, x := range group {
				spell(s, x, g, own)
			}
		}
	}
}

func bimanderInPairs(s cnf.Sink, lits []cnf.Lit) { bimander(ceilDiv(len(lits), 2))(s, lits) }
