package encode

import (
	"slices"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/run"
)

// An AtMostOne adds clauses that can be satisfied exactly when at most one of
// lits is true. It is called for two literals or more, may declare variables
// of its own, and must not keep or change the slice.
type AtMostOne func(s cnf.Sink, lits []cnf.Lit)

// New returns an encoding that uses the caller's own at-most-one constraint.
// Encoding with it fails if it is nil, or if a clause holds 0 or a variable
// that is neither a square's nor declared in the same call.
func New(name string, atMostOne AtMostOne) Encoding {
	return Encoding{name: name, atMostOne: [...]AtMostOne{atMostOne, atMostOne, atMostOne}, own: true}
}

// A fence keeps malformed clauses from the solver, which would be blamed for them.
type fence struct {
	cnf.Sink
	encoding    string
	squares     cnf.Lit // the variables up to here are squares
	first, last cnf.Lit // those of the call in hand
	err         error
}

func (f *fence) around(atMostOne AtMostOne) AtMostOne {
	return func(_ cnf.Sink, lits []cnf.Lit) {
		f.first, f.last = 0, 0
		atMostOne(f, lits)
	}
}

func (f *fence) NewVar() cnf.Lit {
	f.last = f.Sink.NewVar()
	if f.first == 0 {
		f.first = f.last
	}
	return f.last
}

func (f *fence) AddClause(lits ...cnf.Lit) {
	stray := slices.IndexFunc(lits, func(l cnf.Lit) bool {
		v := l.Var()
		return v <= 0 || v > f.squares && (v < f.first || v > f.last)
	})
	switch {
	case f.err != nil:
	case stray < 0:
		f.Sink.AddClause(lits...)
	case lits[stray] == 0:
		f.err = run.Errorf(run.Setup, "the encoding %s adds the clause %v, but 0 is no literal; a clause needs no closing 0", f.encoding, lits)
	default:
		f.err = run.Errorf(run.Setup, "the encoding %s adds the clause %v, but this call has not declared %d with NewVar", f.encoding, lits, lits[stray].Var())
	}
}
