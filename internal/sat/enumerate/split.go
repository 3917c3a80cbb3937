package enumerate

import (
	"iter"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/propagate"
)

// splittable reports whether one more queen can be placed in p, and readies p for that.
func (p *part) splittable(openRows int) bool {
	if p.last = p.last || p.rowsWithCells() <= openRows; p.last {
		return false
	}
	p.index = propagate.New(p.formula)
	p.root = p.index.Propagate()
	p.last = p.root == nil || p.openRows(p.root) <= openRows
	p.guarded = p.guarded || !p.last && p.guardsRows()
	return !p.last
}

func (p *part) rowsWithCells() (count int) {
	for range p.rows() {
		count++
	}
	return count
}

// maxGuardCheck is the most squares for which guardsRows is worth its time.
const maxGuardCheck = 1024

// guardsRows reports whether, by unit propagation, each queen empties the rest of its row.
func (p *part) guardsRows() bool {
	if len(p.cells) > maxGuardCheck {
		return false
	}
	for row := range p.rows() {
		for _, queen := range row {
			values := p.index.Propagate(queen.term...)
			if values == nil {
				continue
			}
			besidePlaced := slices.ContainsFunc(p.placed, func(s board.Square) bool { return s.Row == queen.square.Row })
			besideOpen := slices.ContainsFunc(row, func(c cell) bool {
				return c.square != queen.square && values.OfAll(c.term) != propagate.False
			})
			if besidePlaced || besideOpen {
				return false
			}
		}
	}
	return true
}

// rows returns the cells of each row that has some.
func (p *part) rows() iter.Seq[[]cell] {
	return func(yield func([]cell) bool) {
		start := 0
		for i, c := range p.cells {
			if i+1 == len(p.cells) || p.cells[i+1].square.Row != c.square.Row {
				if !yield(p.cells[start : i+1]) {
					return
				}
				start = i + 1
			}
		}
	}
}

// choices counts the undecided cells of a line, or is 0 if it has a queen.
func choices(line []cell, values propagate.Values) (count int) {
	for _, c := range line {
		switch values.OfAll(c.term) {
		case propagate.Open:
			count++
		case propagate.True:
			return 0
		}
	}
	return count
}

func (p *part) openRows(values propagate.Values) (count int) {
	for row := range p.rows() {
		count += min(1, choices(row, values))
	}
	return count
}

// bestLine returns the line to split by. The shortest makes the fewest parts,
// and a queen near the middle attacks the most squares.
func (p *part) bestLine() (best []cell) {
	var fewest, nearest int
	consider := func(line []cell, number int, serves func() bool) {
		count, distance := choices(line, p.root), max(2*number+1-p.size, p.size-2*number-1)
		better := best == nil || count < fewest || count == fewest && distance < nearest
		if count > 0 && better && serves() {
			best, fewest, nearest = line, count, distance
		}
	}
	for row := range p.rows() {
		consider(row, row[0].square.Row, func() bool { return true })
	}
	if !p.direct {
		return best
	}
	columns := make([][]cell, p.size)
	for _, c := range p.cells {
		columns[c.square.Col] = append(columns[c.square.Col], c)
	}
	for col, column := range columns {
		consider(column, col, func() bool { return p.demandsQueen(column) })
	}
	return best
}

// demandsQueen reports whether a line of a direct part cannot be empty, as a column with +cols.
func (p *part) demandsQueen(line []cell) bool {
	empty := make([]cnf.Lit, len(line))
	for i, c := range line {
		empty[i] = -c.term[0]
	}
	return p.index.Propagate(empty...) == nil
}

// cubes divides the assignments by the first queen of one line, or by its having
// none. They are the leaves of a decision tree, so they cover everything and do
// not overlap, whatever the formula and its terms say.
func (p *part) cubes() (cubes [][]cnf.Lit) {
	line, values := p.bestLine(), slices.Clone(p.root)
	most := 2 * len(line) // tangled terms could make a tree of any size
	var divide func(cube []cnf.Lit, line []cell)
	divide = func(cube []cnf.Lit, line []cell) {
		for len(line) > 0 && values.OfAll(line[0].term) == propagate.False {
			line = line[1:]
		}
		if len(line) == 0 || values.OfAll(line[0].term) == propagate.True || len(cubes) >= most {
			cubes = append(cubes, slices.Clone(cube))
			return
		}
		term := line[0].term
		next := term[slices.IndexFunc(term, func(l cnf.Lit) bool { return values.Of(l) == propagate.Open })]
		for _, l := range []cnf.Lit{next, -next} {
			values.Set(l)
			divide(append(cube, l), line)
		}
		values[next.Var()] = propagate.Open
	}
	divide(nil, line)
	return cubes
}
