// Package propagate does unit propagation on a formula that does not change.
// It keeps no state between calls, so goroutines can share it. Start at [Index].
//
// Everything that is no proof uses this one. The audit and the proof checker
// each have their own, so that no mistake is shared with what they judge.
package propagate

import "queens.test/queens.git/encode/cnf"

// Values is a partial assignment, indexed by variable.
type Values []Value

// A Value is the state of a variable or a literal.
type Value int8

// The values. Negating one gives the value of the negated literal.
const (
	False Value = iota - 1
	Open
	True
)

// Of returns the value of l.
func (v Values) Of(l cnf.Lit) Value {
	if l < 0 {
		return -v[-l]
	}
	return v[l]
}

// OfAll returns the value of a conjunction.
func (v Values) OfAll(term []cnf.Lit) Value {
	all := True
	for _, l := range term {
		all = min(all, v.Of(l))
	}
	return all
}

// An Index lists the clauses of each literal. It holds no assignment, so
// goroutines may share it.
type Index struct {
	formula *cnf.Formula
	starts  []uint32 // by slot, into clauses
	clauses []uint32
	units   []cnf.Lit
	refuted bool
}

func slot(l cnf.Lit) int {
	if l < 0 {
		return int(-2*l + 1)
	}
	return int(2 * l)
}

// New indexes f, which must not change afterwards.
func New(f *cnf.Formula) *Index {
	x := &Index{formula: f, starts: make([]uint32, 2*f.Variables()+3)}
	for clause := range f.Clauses() {
		x.refuted = x.refuted || len(clause) == 0
		if len(clause) == 1 {
			x.units = append(x.units, clause[0])
		}
		for _, l := range clause {
			x.starts[slot(l)]++
		}
	}
	for s := 1; s < len(x.starts); s++ {
		x.starts[s] += x.starts[s-1]
	}
	x.clauses = make([]uint32, x.starts[len(x.starts)-1])
	for i := range f.Len() {
		for _, l := range f.Clause(i) {
			x.starts[slot(l)]--
			x.clauses[x.starts[slot(l)]] = uint32(i)
		}
	}
	return x
}

// Propagate returns all that follows from the assumed literals, or nil if
// they lead to a conflict.
func (x *Index) Propagate(assumed ...cnf.Lit) Values {
	values := make(Values, x.formula.Variables()+1)
	trail := append(append(make([]cnf.Lit, 0, 64), x.units...), assumed...)
	for _, l := range trail {
		if values.Of(l) == False {
			return nil
		}
		values.Set(l)
	}
	for next := 0; next < len(trail); next++ {
		s := slot(-trail[next])
		for _, i := range x.clauses[x.starts[s]:x.starts[s+1]] {
			switch unit, skip := values.onlyOpen(x.formula.Clause(int(i))); {
			case skip:
			case unit == 0:
				return nil
			default:
				values.Set(unit)
				trail = append(trail, unit)
			}
		}
	}
	if x.refuted {
		return nil
	}
	return values
}

// Set makes l true.
func (v Values) Set(l cnf.Lit) {
	if l < 0 {
		v[-l] = False
	} else {
		v[l] = True
	}
}

// onlyOpen returns the only literal of clause that is not false, or 0 if all
// are. It reports skip where the clause is true already or has a choice.
func (v Values) onlyOpen(clause []cnf.Lit) (unit cnf.Lit, skip bool) {
	for _, l := range clause {
		if value := v.Of(l); value == True || value == Open && unit != 0 {
			return 0, true
		} else if value == Open {
			unit = l
		}
	}
	return unit, false
}
