package encode

import (
	"math/bits"

	"queens.test/queens.git/encode/cnf"
)

// bitwise is Alan Frisch and Timothy Peugniez's binary encoding (2001): a true
// literal writes its own index into log k shared bits.
func bitwise(s cnf.Sink, lits []cnf.Lit) {
	code := newVars(s, bits.Len(uint(len(lits)-1)))
	for i, x := range lits {
		spell(s, x, i, code)
	}
}

// spell makes x force the bits of code to the number, lowest bit first.
func spell(s cnf.Sink, x cnf.Lit, number int, code []cnf.Lit) {
	for place, bit := range code {
		if number>>place&1 == 0 {
			bit = -bit
		}
		s.AddClause(-x, bit)
	}
}

func newVars(s cnf.Sink, count int) []cnf.Lit {
	vars := make([]cnf.Lit, count)
	for i := range vars {
		vars[i] = s.NewVar()
	}
	return vars
}
