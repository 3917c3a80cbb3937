package encode

import (
	"cmp"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/run"
)

// Encode sends the formula of p to a sink that has no variables yet. The
// error of a [cnf.FallibleSink] stops the encoding.
func (e Encoding) Encode(s cnf.Sink, p board.Problem) (Layout, error) {
	l, err := e.layout(p)
	if err != nil {
		return Layout{}, err
	}
	if !e.shuffled {
		return l, e.build(s, l)
	}
	var f cnf.Formula
	if err := e.build(&f, l); err != nil {
		return Layout{}, err
	}
	return l.renamed(f.ShuffleTo(s, e.seed)), sinkError(s)
}

// Layout returns what Encode would, and holds no clauses to find it.
func (e Encoding) Layout(p board.Problem) (Layout, error) {
	l, err := e.layout(p)
	if err != nil || !e.shuffled {
		return l, err
	}
	var f variablesOnly // the new names depend on nothing else
	if err := e.build(&f, l); err != nil {
		return Layout{}, err
	}
	return l.renamed(f.ShuffleTo(new(counter), e.seed)), nil
}

type variablesOnly struct{ cnf.Formula }

func (*variablesOnly) AddClause(...cnf.Lit) {}

func (e Encoding) layout(p board.Problem) (Layout, error) {
	if e.own && e.atMostOne == nil {
		return Layout{}, run.Errorf(run.Setup, "the encoding %s has no function", e)
	}
	p = p.WithUnique(p.Unique() || e.has(Unique))
	l, err := NewLayout(p, nil)
	if err == nil && e.has(Prune) && p.Constrained() {
		l = prunedLayout(p)
	}
	return l, err
}

func sinkError(s cnf.Sink) error {
	if failing, ok := s.(cnf.FallibleSink); ok {
		return failing.Err()
	}
	return nil
}

func (e Encoding) build(s cnf.Sink, l Layout) error {
	for range l.len() {
		s.NewVar()
	}
	b := builder{sink: s, layout: l, atMostOne: e.orDefault().atMostOne}
	guard := fence{Sink: s, encoding: e.name, squares: cnf.Lit(l.len())}
	if e.own {
		b.atMostOne = guard.around(b.atMostOne)
	}
	n := l.problem.Size()
	// Without a literal of its own, a given queen fills its lines all the same.
	filledRows, filledCols := make([]bool, n), make([]bool, n)
	for _, q := range l.Fixed() {
		filledRows[q.Row], filledCols[q.Col] = true, true
	}
	for i := range n {
		b.line(board.Square{Row: i}, 0, 1, !filledRows[i])
	}
	for i := range n {
		b.line(board.Square{Col: i}, 1, 0, e.has(Cols) && !filledCols[i])
	}
	for i := 1 - n; i < n; i++ {
		b.line(board.Square{Row: max(0, i), Col: n - 1 + min(0, i)}, 1, -1, false)
	}
	for i := 1 - n; i < n; i++ {
		b.line(board.Square{Row: max(0, i), Col: max(0, -i)}, 1, 1, false)
	}
	b.constraints()
	if l.problem.Unique() {
		b.breakSymmetry()
	}
	return cmp.Or(guard.err, sinkError(s))
}

type builder struct {
	sink      cnf.Sink
	layout    Layout
	atMostOne AtMostOne
	lits      []cnf.Lit
	refuted   bool
}

// line constrains the squares from start onward, in steps, to the board's edge.
func (b *builder) line(start board.Square, down, right int, atLeastOne bool) {
	if sinkError(b.sink) != nil {
		return
	}
	b.lits = b.layout.line(b.lits[:0], start, down, right)
	switch {
	case atLeastOne && len(b.lits) == 0:
		b.refute()
	case atLeastOne:
		b.sink.AddClause(b.lits...)
	}
	if len(b.lits) > 1 {
		b.atMostOne(b.sink, b.lits)
	}
}

func (b *builder) constraints() {
	p := b.layout.problem
	if !p.Constrained() {
		return
	}
	if pruned := b.layout.rows != nil; pruned {
		if p.Conflict() != nil {
			b.refute()
		}
		return
	}
	c := p.Constraints()
	for _, q := range c.Queens {
		b.sink.AddClause(b.layout.Lit(q))
	}
	if len(c.Blocked)+len(c.Excluded) == 0 {
		return
	}
	for s, lit := range b.layout.Squares() {
		if p.Forbids(s) {
			b.sink.AddClause(-lit)
		}
	}
}

// refute makes the formula unsatisfiable. Not every tool takes an empty clause.
func (b *builder) refute() {
	if !b.refuted {
		b.refuted = true
		v := b.sink.NewVar()
		b.sink.AddClause(v)
		b.sink.AddClause(-v)
	}
}
