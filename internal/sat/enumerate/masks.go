package enumerate

import "queens.test/queens.git/encode/cnf"

// maskVariables is how many variables fit a word. The smallest parts, which
// have nearly all the models, seldom have more unless they have auxiliary ones.
const maskVariables = 64

// masks are the first clauses of a formula, with a bit for each literal.
type masks []mask

type mask struct{ positive, negative uint64 }

// falsified is f.Falsified, several times as fast for a formula that fits.
// Between calls, f may only gain clauses.
func (ms *masks) falsified(f *cnf.Formula, m cnf.Model) int {
	if f.Variables() > maskVariables {
		return f.Falsified(m)
	}
	for i := len(*ms); i < f.Len(); i++ {
		var positive, negative uint64
		for _, l := range f.Clause(i) {
			if l > 0 {
				positive |= 1 << (l - 1)
			} else {
				negative |= 1 << (-l - 1)
			}
		}
		*ms = append(*ms, mask{positive, negative})
	}
	var values uint64
	for i, value := range m[:min(len(m), maskVariables)] {
		if value {
			values |= 1 << i
		}
	}
	for i, clause := range *ms {
		if clause.positive&values|clause.negative&^values == 0 {
			return i
		}
	}
	return -1
}
