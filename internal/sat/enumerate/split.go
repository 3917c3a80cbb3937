package enumerate

import (
	"iter"
	"slices"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/propagate"
)

// splittable reports whether one more queen can be placed in p, and readies p for that.
func (p *part) splittable(openRows int) bool {
	p.last = p.last || p.rowsWithCells() <= openRows
	if p.last {
		return false
	}
	p.index = propagate.New(p.formula)
	p.root = p.index.Propagate()
	p.last = p.root == nil || p.openRows(p.root) <= openRows
	if p.last {
		return false
	}
	p.guarded = p.guarded || p.guardsRows()
	p.fillsColumns = p.fillsColumns || p.demandsColumns()
	return true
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
	filled := make(map[int]bool)
	for _, queen := range p.placed {
		filled[queen.Row] = true
	}
	if len(p.cells) > maxGuardCheck || len(filled) < len(p.placed) {
		return false
	}
	for row := range p.rows() {
		for _, queen := range row {
			values := p.index.Propagate(queen.term...)
			if values == nil {
				continue
			}
			besideOpen := slices.ContainsFunc(row, func(c cell) bool {
				return c.square != queen.square && values.OfAll(c.term) != propagate.False
			})
			if besideOpen || filled[queen.square.Row] {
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

// openRows counts the rows that have an undecided cell and no queen.
func (p *part) openRows(values propagate.Values) (count int) {
	for row := range p.rows() {
		queen := propagate.False
		for _, c := range row {
			queen = max(queen, values.OfAll(c.term))
		}
		if queen == propagate.Open {
			count++
		}
	}
	return count
}

// demandsColumns reports whether, by unit propagation, no column may stay empty, as with +cols.
func (p *part) demandsColumns() bool {
	if !p.direct {
		return false
	}
	empty := make([][]cnf.Lit, p.size)
	for _, c := range p.cells {
		empty[c.square.Col] = append(empty[c.square.Col], -c.term[0])
	}
	return !slices.ContainsFunc(empty, func(column []cnf.Lit) bool { return column != nil && p.index.Propagate(column...) != nil })
}

// cubes divides the assignments by the first queen of one line, or by its having
// none. They are the leaves of a decision tree, so they cover everything and do
// not overlap, whatever the formula and its terms say.
func (p *part) cubes() (cubes [][]cnf.Lit) {
	values := make(propagate.Values, p.formula.Variables()+1)
	copy(values, p.root)
	line := p.bestLine(values)
	most := 2 * len(line) // If terms share variables, the tree of cubes could grow without bound.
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
