package locate

import (
	"cmp"
	"slices"

	"queens.test/queens.git/encode/cnf"
)

// A survey is a formula, indexed to ask what its variables exclude. Nothing is
// proved by it: it only weighs numberings.
type survey struct {
	formula    *cnf.Formula
	variables  cnf.Lit // declared
	projection []cnf.Lit
	used       []cnf.Lit   // the variables that some clause has, ascending
	demands    [][]cnf.Lit // the clauses without a negative literal, each sorted, by their last variable
	units      []cnf.Lit
	refuted    bool // a clause is empty
	mixed      bool // a clause has both signs, as none of the plainest encoding has

	starts, occurrences []int32 // the clauses of each literal, by its slot
	holds               []bool  // by slot
	trail               []cnf.Lit
	square              []int32 // for each variable, 1 + its place in the numbering that is being weighed, or 0
}

func slot(l cnf.Lit) int {
	if l < 0 {
		return int(-2*l + 1)
	}
	return int(2 * l)
}

func newSurvey(f *cnf.Formula, declared int, projection []cnf.Lit) *survey {
	slots := 2*f.Variables() + 2
	s := &survey{
		formula: f, variables: cnf.Lit(max(min(declared, f.Variables()+maxSpare), f.Variables())), projection: projection,
		starts: make([]int32, slots+1), holds: make([]bool, slots), square: make([]int32, f.Variables()+1),
	}
	for clause := range f.Clauses() {
		s.note(clause)
	}
	for v := cnf.Lit(1); int(v) <= f.Variables(); v++ {
		if s.starts[slot(v)]+s.starts[slot(-v)] > 0 {
			s.used = append(s.used, v)
		}
	}
	for i := range slots {
		s.starts[i+1] += s.starts[i]
	}
	s.occurrences = make([]int32, s.starts[slots])
	for i := f.Len() - 1; i >= 0; i-- { // each start moves down from its end
		for _, l := range f.Clause(i) {
			s.starts[slot(l)]--
			s.occurrences[s.starts[slot(l)]] = int32(i)
		}
	}
	slices.SortStableFunc(s.demands, func(a, b []cnf.Lit) int { return cmp.Compare(a[len(a)-1], b[len(b)-1]) })
	return s
}

func (s *survey) note(clause []cnf.Lit) {
	for _, l := range clause {
		s.starts[slot(l)]++
	}
	if len(clause) == 0 {
		s.refuted = true
		return
	}
	if len(clause) == 1 {
		s.units = append(s.units, clause[0])
	}
	if slices.Min(clause) > 0 {
		s.demands = append(s.demands, slices.Sorted(slices.Values(clause)))
	} else if slices.Max(clause) > 0 {
		s.mixed = true
	}
}

func (s *survey) clausesOf(l cnf.Lit) []int32 {
	if int(l.Var()) > s.formula.Variables() {
		return nil
	}
	return s.occurrences[s.starts[slot(l)]:s.starts[slot(l)+1]]
}

func (s *survey) uses(v cnf.Lit) bool { return len(s.clausesOf(v))+len(s.clausesOf(-v)) > 0 }

// probe makes l true, and shows see what follows by unit propagation. It
// returns false instead if l is fixed or contradicts itself, which shows nothing.
func (s *survey) probe(l cnf.Lit, see func(implied []cnf.Lit)) bool {
	if !s.uses(l) {
		see(nil)
		return true
	}
	if s.holds[slot(l)] || s.holds[slot(-l)] {
		return false
	}
	before := len(s.trail)
	defer s.undo(before)
	if !s.imply(l) {
		return false
	}
	see(s.trail[before+1:])
	return true
}

// imply propagates l through the auxiliary variables, and stops at the squares:
// what an emptied square leads to is no direct exclusion. It returns false on a conflict.
func (s *survey) imply(l cnf.Lit) bool {
	first := len(s.trail)
	s.assign(l)
	for next := first; next < len(s.trail); next++ {
		from := s.trail[next]
		if next > first && s.square[from.Var()] != 0 {
			continue
		}
		for _, i := range s.clausesOf(-from) {
			switch last, several := s.lastHope(s.formula.Clause(int(i))); {
			case several:
			case last == 0:
				return false
			case !s.holds[slot(last)] && !s.holds[slot(-last)]:
				s.assign(last)
			}
		}
	}
	return true
}

// lastHope returns the literal of a clause that is not false, unless there are
// several or none. An emptied square does not count as false.
func (s *survey) lastHope(clause []cnf.Lit) (last cnf.Lit, several bool) {
	for _, l := range clause {
		if s.holds[slot(-l)] && (s.square[l.Var()] == 0 || l < 0) {
			continue
		}
		if last != 0 {
			return 0, true
		}
		last = l
	}
	return last, false
}

func (s *survey) assign(l cnf.Lit) {
	s.holds[slot(l)] = true
	s.trail = append(s.trail, l)
}

func (s *survey) undo(length int) {
	for _, l := range s.trail[length:] {
		s.holds[slot(l)] = false
	}
	s.trail = s.trail[:length]
}

// focus takes the variables for the squares, and sets the auxiliary variables
// that unit clauses fix. It returns the function that undoes both.
func (s *survey) focus(variables []cnf.Lit) (unfocus func()) {
	mark := func(place func(i int) int32) {
		for i, v := range variables {
			if int(v) < len(s.square) {
				s.square[v] = place(i)
			}
		}
	}
	mark(func(i int) int32 { return int32(i + 1) })
	for _, l := range s.units {
		if s.square[l.Var()] == 0 && !s.holds[slot(l)] && !s.holds[slot(-l)] {
			s.imply(l)
		}
	}
	return func() {
		s.undo(0)
		mark(func(int) int32 { return 0 })
	}
}
