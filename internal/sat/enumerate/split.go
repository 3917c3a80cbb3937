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
	if p.last {
		return false
	}
	p.index = propagate.New(p.formula)
	values := p.index.Propagate()
	p.last = values == nil || p.openRows(values) <= openRows
	p.guarded = p.guarded || !p.last && p.guardsRows(values)
	return !p.last
}

// maxGuardCheck is the most squares for which guardsRows is worth its time.
const maxGuardCheck = 1024

// guardsRows reports whether, by unit propagation, each queen empties the rest of its row.
func (p *part) guardsRows(root propagate.Values) bool {
	if len(p.cells) > maxGuardCheck {
		return false
	}
	for _, queen := range p.cells {
		if root.Of(queen.lit) == propagate.False {
			continue
		}
		if slices.ContainsFunc(p.placed, func(s board.Square) bool { return s.Row == queen.square.Row }) {
			return false
		}
		values := p.index.Propagate(queen.lit)
		if values != nil && slices.ContainsFunc(p.cells, func(c cell) bool {
			return c.square.Row == queen.square.Row && c != queen && values.Of(c.lit) != propagate.False
		}) {
			return false
		}
	}
	return true
}

// rows returns the undecided literals of each row that has some and no queen.
func (p *part) rows(values propagate.Values) iter.Seq2[int, []cnf.Lit] {
	return func(yield func(int, []cnf.Lit) bool) {
		var open []cnf.Lit
		filled := false
		for i, c := range p.cells {
			switch values.Of(c.lit) {
			case propagate.Open:
				open = append(open, c.lit)
			case propagate.True:
				filled = true
			}
			if i+1 == len(p.cells) || p.cells[i+1].square.Row != c.square.Row {
				if !filled && len(open) > 0 && !yield(c.square.Row, open) {
					return
				}
				open, filled = open[:0], false
			}
		}
	}
}

func (p *part) openRows(values propagate.Values) (count int) {
	for range p.rows(values) {
		count++
	}
	return count
}

// cubes divides the assignments by the first queen of one line, or by its having
// none. They cover everything and do not overlap, whatever the formula says.
func (p *part) cubes() [][]cnf.Lit {
	values := p.index.Propagate()
	var line []cnf.Lit
	nearest := 0
	// The shortest line makes the fewest parts, and a queen near the middle attacks the most squares.
	better := func(number int, lits []cnf.Lit) bool {
		return line == nil || len(lits) < len(line) || len(lits) == len(line) && p.fromMiddle(number) < nearest
	}
	for row, lits := range p.rows(values) {
		if better(row, lits) {
			line, nearest = slices.Clone(lits), p.fromMiddle(row)
		}
	}
	columns := make([][]cnf.Lit, p.size)
	for _, c := range p.cells {
		if values.Of(c.lit) == propagate.Open {
			columns[c.square.Col] = append(columns[c.square.Col], c.lit)
		}
	}
	for col, lits := range columns {
		// A column serves only if the formula demands a queen in it, as with +cols.
		if len(lits) > 0 && better(col, lits) && p.index.Propagate(negated(lits)...) == nil {
			line, nearest = lits, p.fromMiddle(col)
		}
	}
	var cubes [][]cnf.Lit
	for i, lit := range line {
		cubes = append(cubes, append(negated(line[:i]), lit))
	}
	return append(cubes, negated(line))
}

func (p *part) fromMiddle(line int) int { return max(2*line+1-p.size, p.size-2*line-1) }

func negated(lits []cnf.Lit) []cnf.Lit {
	opposite := make([]cnf.Lit, len(lits), len(lits)+1)
	for i, l := range lits {
		opposite[i] = -l
	}
	return opposite
}
