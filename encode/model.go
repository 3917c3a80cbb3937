package encode

import "queens.test/queens.git/encode/cnf"

// A model gives each row a number in place of a variable for each square: which
// of its open squares holds the queen, from 0. A row's variables start at first.
type model interface {
	// variables returns how many it takes to choose among count squares: one or more.
	variables(count int) int
	// domain leaves each number below count one assignment, and allows no other.
	domain(s cnf.Sink, first cnf.Lit, count int)
	// term appends the literals that together spell the number.
	term(term []cnf.Lit, first cnf.Lit, number, count int) []cnf.Lit
}

func (b *builder) numberRows() {
	b.firsts = []cnf.Lit{1}
	for row := range b.problem.Size() {
		next := b.firsts[row]
		if _, count := b.open.inRow(row); count > 0 {
			next += cnf.Lit(b.model.variables(count))
		}
		b.firsts = append(b.firsts, next)
	}
}

// numberedRows adds the clauses of a model: one against each pair of squares
// in a column or a diagonal. A row has one queen by being one number.
func (b *builder) numberedRows() {
	exclude := b.excludePairs
	if c, counting := b.sink.(*counter); counting {
		exclude = b.pairCounter(c) // Counting by arithmetic is far quicker than making each clause.
	}
	for l := range b.lines() {
		if l.kind != rows {
			exclude(l)
		}
	}
	offset := cnf.Lit(b.boardVariables())
	if b.has(Cols) || b.problem.Unique() {
		b.nameSquares()
	}
	for l := range b.lines() {
		if !b.needsQueen(l) {
			continue
		}
		b.lits = b.open.along(l, b.lits[:0])
		if l.kind == rows && len(b.lits) > 0 {
			b.model.domain(b.sink, b.firsts[l.start.Row], len(b.lits))
			continue
		}
		for i := range b.lits {
			b.lits[i] += offset
		}
		b.atLeastOne(b.lits)
	}
	b.constraints()
	if b.open.pruned && !b.has(Cols) && !b.problem.Unique() { // Otherwise nameSquares has used every variable.
		b.useIdleRows()
	}
	b.breakSymmetry(offset)
}

// useIdleRows gives a clause to variables that might be in none, which the SAT
// Competition forbids. They are those of a row that has all its open columns to
// itself. With two such columns, one stays empty and there is no solution. So
// any clause is sound.
func (b *builder) useIdleRows() {
	inColumn := make([]int, b.problem.Size())
	for s := range b.open.all() {
		inColumn[s.Col]++
	}
	sharesColumn := make([]bool, b.problem.Size())
	for s := range b.open.all() {
		sharesColumn[s.Row] = sharesColumn[s.Row] || inColumn[s.Col] > 1
	}
	for row, shares := range sharesColumn {
		if _, count := b.open.inRow(row); count > 1 && !shares {
			for v := b.firsts[row]; v < b.firsts[row+1]; v++ {
				b.sink.AddClause(v)
			}
		}
	}
}

// nameSquares defines a variable for each open square, since a clause cannot
// hold a term. It is defined both ways, so that a board keeps its one model.
func (b *builder) nameSquares() {
	for s, number := range b.open.all() {
		if b.failedAt(number) {
			return
		}
		name := b.sink.NewVar()
		b.lits = b.term(b.lits[:0], s)
		for _, lit := range b.lits {
			b.sink.AddClause(-name, lit)
		}
		b.lits = append(negate(b.lits), name)
		b.sink.AddClause(b.lits...)
	}
}

func (b *builder) excludePairs(l line) {
	var all row // the negated terms, as if the line were a row
	for i := range l.length {
		if s := l.square(i); b.open.number(s) != 0 {
			b.lits = negate(b.term(b.lits[:0], s))
			all.add(i, b.lits...)
		}
	}
	for i := range all.cells {
		for j := i + 1; j < len(all.cells); j++ {
			b.lits = append(append(b.lits[:0], all.term(i)...), all.term(j)...)
			b.sink.AddClause(b.lits...)
		}
	}
}

// pairCounter returns what counts the clauses of excludePairs.
func (b *builder) pairCounter(c *counter) func(line) {
	// Rows with as many open squares have terms of the same shapes, so each
	// column remembers the last one that it has seen.
	type shape struct{ number, count, literals, negative int }
	shapes := make([]shape, b.problem.Size())
	return func(l line) {
		var squares, literals, negative int64
		for i := range l.length {
			s := l.square(i)
			number, count := b.open.placeInRow(s)
			if number < 0 {
				continue
			}
			known := &shapes[s.Col]
			if known.number != number || known.count != count {
				b.lits = b.term(b.lits[:0], s)
				*known = shape{number, count, len(b.lits), 0}
				for _, lit := range b.lits {
					if lit > 0 { // The clause holds the negation of each literal of the term.
						known.negative++
					}
				}
			}
			squares, literals, negative = squares+1, literals+int64(known.literals), negative+int64(known.negative)
		}
		c.add(counter{clauses: squares * (squares - 1) / 2, literals: literals * (squares - 1), negative: negative * (squares - 1)})
	}
}
