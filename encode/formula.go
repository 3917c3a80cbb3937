package encode

import (
	"cmp"
	"iter"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/run"
)

// Encode sends the formula of p to a sink that has no variables yet. The
// error of a [cnf.FallibleSink] stops the encoding.
func (e Encoding) Encode(s cnf.Sink, p board.Problem) (Layout, error) {
	b, err := e.builder(p)
	if err != nil {
		return Layout{}, err
	}
	if !e.shuffled {
		return b.layout(), b.build(s)
	}
	var f cnf.Formula
	if err := b.build(&f); err != nil {
		return Layout{}, err
	}
	return b.layout().Renamed(f.ShuffleTo(s, e.seed)), sinkError(s)
}

// Layout returns what Encode would, and holds no clauses to find it.
func (e Encoding) Layout(p board.Problem) (Layout, error) {
	b, err := e.builder(p)
	if err != nil {
		return Layout{}, err
	}
	if !e.shuffled {
		return b.layout(), nil
	}
	var f variablesOnly // the new names depend on nothing else
	if err := b.build(&f); err != nil {
		return Layout{}, err
	}
	return b.layout().Renamed(f.ShuffleTo(new(counter), e.seed)), nil
}

type variablesOnly struct{ cnf.Formula }

func (*variablesOnly) AddClause(...cnf.Lit) {}

func sinkError(s cnf.Sink) error {
	if failing, ok := s.(cnf.FallibleSink); ok {
		return failing.Err()
	}
	return nil
}

// A builder makes one formula.
type builder struct {
	Encoding
	problem board.Problem
	open    *openSquares
	// firsts has the first variable of each row, and then the one after the
	// last row's. It is nil in the direct model.
	firsts []cnf.Lit

	sink    cnf.Sink
	lits    []cnf.Lit
	refuted bool
}

func (e Encoding) builder(p board.Problem) (*builder, error) {
	if e.own && e.atMostOne[rows] == nil {
		return nil, run.Errorf(run.Setup, "the encoding %s has no function", e)
	}
	if err := checkSize(p); err != nil {
		return nil, err
	}
	b := &builder{Encoding: e.orDefault(), problem: p.WithUnique(p.Unique() || e.has(Unique)), open: allSquares(p.Size())}
	if e.has(Prune) && p.Constrained() {
		b.open = prunedSquares(p)
	}
	if !e.Direct() {
		b.numberRows()
	}
	return b, nil
}

// boardVariables returns how many variables the terms of the squares have.
func (b *builder) boardVariables() int {
	if b.Direct() {
		return b.open.count
	}
	return int(b.firsts[b.problem.Size()] - 1)
}

// term appends the literals that mean a queen on an open square.
func (b *builder) term(term []cnf.Lit, s board.Square) []cnf.Lit {
	if b.Direct() {
		return append(term, b.open.number(s))
	}
	number, count := b.open.placeInRow(s)
	return b.model.term(term, b.firsts[s.Row], number, count)
}

func (b *builder) layout() Layout {
	l := Layout{problem: b.problem, shared: !b.Direct()}
	if b.Direct() && !b.open.pruned {
		return l
	}
	l.rows = make([]row, b.problem.Size())
	for s := range b.open.all() {
		b.lits = b.term(b.lits[:0], s)
		l.rows[s.Row].add(s.Col, b.lits...)
	}
	return l
}

func (b *builder) build(s cnf.Sink) error {
	b.sink = s
	declare(s, b.boardVariables())
	if !b.Direct() {
		b.numberedRows()
		return sinkError(s)
	}
	guard := fence{Sink: s, encoding: b.name, squares: cnf.Lit(b.open.count)}
	for l := range b.lines() {
		b.lits = b.open.along(l, b.lits[:0])
		if b.needsQueen(l) {
			b.atLeastOne(b.lits)
		}
		atMostOne := b.atMostOne[l.kind]
		if b.own {
			atMostOne = guard.around(atMostOne)
		}
		if len(b.lits) > 1 {
			atMostOne(s, b.lits)
		}
	}
	b.constraints()
	b.breakSymmetry(0)
	return cmp.Or(guard.err, sinkError(s))
}

// lines returns the rows, the columns and the diagonals, until the sink fails.
func (b *builder) lines() iter.Seq[line] {
	return func(yield func(line) bool) {
		for _, l := range allLines(b.problem.Size()) {
			if sinkError(b.sink) != nil || !yield(l) {
				return
			}
		}
	}
}

// failedAt lets a loop over the open squares ask now and then whether the sink has failed.
func (b *builder) failedAt(number cnf.Lit) bool { return number%256 == 1 && sinkError(b.sink) != nil }

// needsQueen reports whether the formula demands a queen on an open square of l.
func (b *builder) needsQueen(l line) bool {
	return (l.kind == rows || l.kind == columns && b.has(Cols)) && !b.open.filled(l)
}

func (b *builder) atLeastOne(lits []cnf.Lit) {
	if len(lits) == 0 {
		b.refute()
	} else {
		b.sink.AddClause(lits...)
	}
}

// constraints adds the given queens and the forbidden squares.
func (b *builder) constraints() {
	p := b.problem
	if !p.Constrained() || sinkError(b.sink) != nil {
		return
	}
	if b.open.pruned {
		if p.Conflict() != nil {
			b.refute()
		}
		return
	}
	c := p.Constraints()
	for _, q := range c.Queens {
		for _, lit := range b.term(nil, q) {
			b.sink.AddClause(lit)
		}
	}
	if len(c.Blocked)+len(c.Excluded) == 0 {
		return
	}
	for s := range b.open.all() {
		if p.Forbids(s) {
			b.lits = negate(b.term(b.lits[:0], s))
			b.sink.AddClause(b.lits...)
		}
	}
}

// negate turns a term into the clause that forbids it.
func negate(lits []cnf.Lit) []cnf.Lit {
	for i := range lits {
		lits[i] = -lits[i]
	}
	return lits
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
