package prove

import (
	"math/big"
	"math/bits"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/geometry"
)

const (
	// placementSteps bounds the search for queens that leave a clause false, past one step for each of its lines.
	placementSteps = 200
	fewLines       = 8
)

// rules shows cheaply that every solution satisfies a clause. It looks at where
// the queens of some rows and columns would have to stand for the clause to be
// false, and finds that they cannot. If it fails to, nothing is concluded.
//
// The clause may have cells, and auxiliary variables that have been given a value
// for each solution. Solutions with a queen on a square that is no cell, or on a
// cell that the formula empties, are left out here: they lie in regions of their own.
type rules struct {
	*grid
	live      []bool    // by cell: a solution may have a queen there
	liveInRow []int     // how many live cells each row has
	places    [][2]int  // by cell: its place in its row, and in its column
	open      []big.Int // by row and column: the places of the live cells, as bits

	functions map[cnf.Lit]function // by variable

	// These are for --unique; see missing_lex.go.
	lex        []lexRule
	prefixes   []prefixVariable // by variable
	hypothesis hypothesis
	supposed   []truth // by cell, under that hypothesis

	// These describe the boards that falsify the last clause.
	narrowed []int     // the rows and columns that it speaks of
	isNarrow []bool    // by row and column: it is among those
	allowed  []big.Int // by row and column: the places that are left for its queen
}

// A function is a variable whose value follows from where the queen of one row or column is.
type function struct {
	line   int
	trueAt *big.Int // the places of the queen at which it is true, as bits
}

func (p *prover) newRules() *rules {
	g := p.grid
	r := &rules{
		grid: g, live: slices.Repeat([]bool{true}, len(g.cells)), liveInRow: make([]int, g.size), places: make([][2]int, len(g.cells)),
		open: make([]big.Int, 2*g.size), allowed: make([]big.Int, 2*g.size), isNarrow: make([]bool, 2*g.size),
		functions: make(map[cnf.Lit]function),
	}
	for line, cells := range g.lines[:2*g.size] {
		for place, c := range cells {
			r.places[c][geometry.DirectionOf(g.size, line)] = place
			r.open[line].SetBit(&r.open[line], place, 1)
		}
	}
	for row := range g.size {
		r.liveInRow[row] = len(g.lines[row])
	}
	if !p.problem.Constrained() {
		return r
	}
	for i, c := range g.cells {
		if p.problem.Forbids(c.Square) {
			r.exclude(int32(i))
		}
	}
	for _, given := range p.problem.Constraints().Queens {
		r.place(given)
	}
	r.placeForced()
	return r
}

// addLexLeaders restricts the solutions to the canonical ones.
func (r *rules) addLexLeaders(checks []lexCheck) {
	for _, check := range checks {
		r.lex = append(r.lex, newLexRule(check.steps, len(r.cells)))
	}
	r.prefixes, r.supposed = make([]prefixVariable, len(r.cellOf)), make([]truth, len(r.cells))
}

// exclude has the rules take the cells to be empty from now on. Either no solution
// has a queen there, or the caller deals with the solutions that have.
func (r *rules) exclude(cells ...int32) {
	for _, c := range cells {
		if !r.live[c] {
			continue
		}
		r.live[c] = false
		r.liveInRow[r.cells[c].Row]--
		for _, d := range rowsAndColumns {
			open := &r.open[r.line(d, r.cells[c].Square)]
			open.SetBit(open, r.places[c][d], 0)
		}
	}
}

// place kills the cells that a queen attacks.
func (r *rules) place(queen board.Square) {
	for d := range geometry.Directions {
		for _, c := range r.lines[r.line(d, queen)] {
			if r.cells[c].Square != queen {
				r.exclude(c)
			}
		}
	}
}

// placeForced places the queen of each row and column that has one cell left.
func (r *rules) placeForced() {
	placed := make([]bool, len(r.open))
	for again := true; again; {
		again = false
		for line := range r.open {
			if c := r.only(line, &r.open[line]); c != noCell && !placed[line] {
				r.place(r.cells[c].Square)
				placed[line], again = true, true
			}
		}
	}
}

// only returns the cell at the one place of a set, or noCell if it has more or none.
func (r *rules) only(line int, places *big.Int) int32 {
	if last := places.BitLen() - 1; last >= 0 && int(places.TrailingZeroBits()) == last {
		return r.lines[line][last]
	}
	return noCell
}

// knows reports whether a variable has a value in each solution.
func (r *rules) knows(v cnf.Lit) bool {
	_, isFunction := r.functions[v]
	isPrefix := r.prefixes != nil && r.prefixes[v].lit != 0
	return r.cellOf[v] != noCell || isFunction || isPrefix
}

// queenDenied returns the cell that l says is empty, or noCell.
func (r *rules) queenDenied(l cnf.Lit) int32 {
	if c := r.cellOf[l.Var()]; c != noCell && r.cells[c].lit == -l {
		return c
	}
	return noCell
}

// imply reports whether every solution evidently satisfies the known literals of a clause.
func (r *rules) imply(clause []cnf.Lit) bool {
	first := int32(noCell)
	for _, l := range clause { // Most clauses deny two queens that attack each other.
		switch c := r.queenDenied(l); {
		case c == noCell:
		case !r.live[c] || first != noCell && geometry.Attack(r.cells[first].Square, r.cells[c].Square):
			return true
		default:
			first = c
		}
	}
	if r.lexImplies(clause) {
		return true
	}
	r.narrow(clause)
	if slices.ContainsFunc(r.narrowed, func(line int) bool { return r.allowed[line].Sign() == 0 }) {
		return true
	}
	slices.SortStableFunc(r.narrowed, func(a, b int) int { return ones(&r.allowed[a]) - ones(&r.allowed[b]) })
	steps := len(r.narrowed) + placementSteps
	return !r.mayPlace(r.narrowed[:r.tight()], nil, &steps)
}

// tight returns on how many of the narrowed lines it is worth trying to place queens.
// Those are the first fewLines, and any further line with at most three places left.
// One queen can attack three squares of a line, so only such a line is easily left with none.
func (r *rules) tight() (count int) {
	for count < len(r.narrowed) && (count < fewLines || ones(&r.allowed[r.narrowed[count]]) <= 3) {
		count++
	}
	return count
}

// narrow finds where the queens of rows and columns must be to leave a clause false.
func (r *rules) narrow(clause []cnf.Lit) {
	for _, line := range r.narrowed {
		r.isNarrow[line] = false
	}
	r.narrowed = r.narrowed[:0]
	allowed := func(line int) *big.Int {
		if !r.isNarrow[line] {
			r.isNarrow[line], r.narrowed = true, append(r.narrowed, line)
			r.allowed[line].Set(&r.open[line])
		}
		return &r.allowed[line]
	}
	for _, l := range clause {
		c := r.cellOf[l.Var()]
		f, isFunction := r.functions[l.Var()]
		switch {
		case isFunction && l > 0:
			allowed(f.line).AndNot(allowed(f.line), f.trueAt)
		case isFunction:
			allowed(f.line).And(allowed(f.line), f.trueAt)
		case c == noCell:
		case r.cells[c].lit == l: // The cell is empty.
			for _, d := range rowsAndColumns {
				places := allowed(r.line(d, r.cells[c].Square))
				places.SetBit(places, r.places[c][d], 0)
			}
		default: // The cell has the queen of its row.
			places, place := allowed(r.cells[c].Row), r.places[c][geometry.Rows]
			was := places.Bit(place)
			places.SetBit(places.SetUint64(0), place, was)
		}
	}
}

// mayPlace returns false only if the narrowed lines cannot all have a queen that
// the chosen ones and each other leave in peace. It gives up with true after some steps.
func (r *rules) mayPlace(lines []int, chosen []board.Square, steps *int) bool {
	*steps--
	if len(lines) == 0 || *steps < 0 {
		return true
	}
	line := lines[0]
	places := &r.allowed[line]
	for place := int(places.TrailingZeroBits()); place < places.BitLen(); place++ {
		s := r.cells[r.lines[line][place]].Square
		if places.Bit(place) == 1 && !geometry.Attacked(s, chosen) && r.mayPlace(lines[1:], append(chosen, s), steps) {
			return true
		}
	}
	return false
}

// falsifying returns constraints that every solution meets which leaves a clause false.
func (r *rules) falsifying(clause []cnf.Lit) (c board.Constraints) {
	r.narrow(clause)
	for _, line := range r.narrowed {
		if only := r.only(line, &r.allowed[line]); only != noCell {
			c.Queens = append(c.Queens, r.cells[only].Square)
			continue
		}
		for place, cell := range r.lines[line] {
			if r.allowed[line].Bit(place) == 0 {
				c.Blocked = append(c.Blocked, r.cells[cell].Square)
			}
		}
	}
	return c
}

func ones(set *big.Int) (count int) {
	for _, word := range set.Bits() {
		count += bits.OnesCount(uint(word))
	}
	return count
}
