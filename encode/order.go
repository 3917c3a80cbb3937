package encode

import "queens.test/queens.git/encode/cnf"

// unaryNumber is the order model of James Crawford and Andrew Baker (1994) and
// of Naoyuki Tamura et al. (2009): a row's variable i, from 0, says that its
// number is above i.
type unaryNumber struct{}

func (unaryNumber) variables(count int) int { return max(1, count-1) }

func (unaryNumber) domain(s cnf.Sink, first cnf.Lit, count int) {
	if count == 1 {
		s.AddClause(-first)
	}
	for above := first + 1; above < first+cnf.Lit(count-1); above++ {
		s.AddClause(-above, above-1)
	}
}

func (m unaryNumber) term(term []cnf.Lit, first cnf.Lit, number, count int) []cnf.Lit {
	above := first + cnf.Lit(number)
	if number > 0 {
		term = append(term, above-1)
	}
	if number < m.variables(count) {
		term = append(term, -above)
	}
	return term
}
