package engine

import (
	"fmt"
	"maps"
	"time"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/sat/enumerate"
)

// A Built is a formula in memory, with the place of its board.
type Built struct {
	Formula  *cnf.Formula
	Layout   encode.Layout
	OneModel bool      // each board is known to have one model
	Stats    run.Stats // its size and how long it took to make, even beside an error
}

// SizeOf returns the numbers of variables, clauses and literals of f.
func SizeOf(f *cnf.Formula) run.Stats {
	size := run.Stats{Variables: int64(f.Variables()), Clauses: int64(f.Len())}
	for clause := range f.Clauses() {
		size.Literals += int64(len(clause))
	}
	return size
}

// Shuffled returns a copy of a formula, shuffled as an encode.Encoding's would be.
func (b Built) Shuffled(seed uint64) Built {
	start, shuffled := time.Now(), new(cnf.Formula)
	enumerate.DeclareBoard(b.Formula, b.Layout)
	b.Layout = b.Layout.Renamed(b.Formula.ShuffleTo(shuffled, seed))
	b.Formula = shuffled
	b.Stats.ShuffleTime += time.Since(start)
	return b
}

// Constrained takes a formula of the empty board, and returns a copy for p:
// with the clauses for its given queens and its forbidden squares.
func (b Built) Constrained(p board.Problem) (Built, error) {
	switch empty := b.Layout.Problem(); {
	case empty.Size() != p.Size() || empty.Constrained():
		return Built{}, fmt.Errorf("the formula is not that of the empty board of size %d", p.Size())
	case p.Unique() && !empty.Unique():
		return Built{}, run.Errorf(run.Unsupported, "a formula made elsewhere cannot be given symmetry breaking")
	case empty.Unique() && p.Constrained():
		return Built{}, run.Errorf(run.Unsupported, "the formula breaks symmetries of the empty board, which this problem may not have")
	}
	layout, err := encode.MappedLayout(p.WithUnique(b.Layout.Problem().Unique()), maps.Collect(b.Layout.Terms()))
	if err != nil {
		return Built{}, err
	}
	f := new(cnf.Formula)
	b.Formula.CopyTo(f)
	enumerate.DeclareBoard(f, layout)
	constrain(f, layout)
	b.Formula, b.Layout = f, layout
	b.Stats = SizeOf(f)
	return b, nil
}

func constrain(f *cnf.Formula, l encode.Layout) {
	p := l.Problem()
	impossible := len(l.Fixed()) > 0 // the formula can put no queen there
	for _, queen := range p.Constraints().Queens {
		for _, lit := range l.Term(queen) {
			f.AddClause(lit)
		}
	}
	for s, term := range l.Terms() {
		if !p.Forbids(s) {
			continue
		}
		if len(term) == 0 {
			impossible = true
			continue
		}
		clause := make([]cnf.Lit, len(term))
		for i, lit := range term {
			clause[i] = -lit
		}
		f.AddClause(clause...)
	}
	if impossible { // not every solver takes an empty clause
		v := f.NewVar()
		f.AddClause(v)
		f.AddClause(-v)
	}
}
