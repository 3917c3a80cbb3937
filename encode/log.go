package encode

import (
	"math/bits"

	"queens.test/queens.git/encode/cnf"
)

// binaryNumber is the log model of Kazuo Iwama and Shuichi Miyazaki (1994): a
// row's variables are the bits of its number, lowest first.
type binaryNumber struct{}

func (binaryNumber) variables(count int) int { return max(1, bits.Len(uint(count-1))) }

// domain forbids what is past the last number: a bit that it lacks, with all
// of its higher ones.
func (m binaryNumber) domain(s cnf.Sink, first cnf.Lit, count int) {
	var higher []cnf.Lit
	for place := m.variables(count) - 1; place >= 0; place-- {
		with := append(higher, -(first + cnf.Lit(place)))
		if (count-1)>>place&1 == 1 {
			higher = with
		} else {
			s.AddClause(with...)
		}
	}
}

func (m binaryNumber) term(term []cnf.Lit, first cnf.Lit, number, count int) []cnf.Lit {
	for place := range m.variables(count) {
		bit := first + cnf.Lit(place)
		if number>>place&1 == 0 {
			bit = -bit
		}
		term = append(term, bit)
	}
	return term
}
