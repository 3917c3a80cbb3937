package prove

import (
	"math/big"
	"math/bits"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
)

const (
	// placementSteps bounds the search for queens that leave a clause false, past one step for each of its lines.
	placementSteps = 200
	fewLines       = 8
)

// rules tells cheaply that every solution satisfies a clause. The clause may
// have cells, and auxiliary variables that have been given a value for each
// solution. That value is a choice, so a poor one can fail a proof but not
// make a false one. Solutions with a queen off the cells are no concern here.
type rules struct {
	*grid
	live   []bool    // by cell: a solution may have a queen there
	places [][2]int  // by cell: its place in its row, and in its column
	open   []big.Int // by row and column: the places of the live cells

	functions map[cnf.Lit]function
	ties      map[cnf.Lit]tie
	orders    []order

	narrowed []int     // the lines that the last clause speaks of
	allowed  []big.Int // by row and column: where their queens leave it false
	isNarrow []bool
}

// A function is a variable whose value follows from where the queen of one row or column is.
type function struct {
	line   int
	trueAt *big.Int
}

func (p *prover) newRules() *rules {
	g := p.grid
	r := &rules{
		grid: g, live: slices.Repeat([]bool{true}, len(g.cells)), places: make([][2]int, len(g.cells)),
		open: make([]big.Int, 2*g.size), allowed: make([]big.Int, 2*g.size), isNarrow: make([]bool, 2*g.size),
		functions: make(map[cnf.Lit]function), ties: make(map[cnf.Lit]tie),
	}
	for line, cells := range g.lines[:2*g.size] {
		for place, c := range cells {
			r.places[c][line/g.size] = place
			r.open[line].SetBit(&r.open[line], place, 1)
		}
	}
	if !p.problem.Constrained() {
		return r
	}
	for i, c := range g.cells {
		if p.problem.Forbids(c.Square) {
			r.kill(int32(i))
		}
	}
	for _, given := range p.problem.Constraints().Queens {
		r.place(given)
	}
	r.placeForced()
	return r
}

func (r *rules) kill(cells ...int32) {
	for _, c := range cells {
		r.live[c] = false
		for _, f := range []family{rows, cols} {
			open := &r.open[r.line(f, r.cells[c].Square)]
			open.SetBit(open, r.places[c][f], 0)
		}
	}
}

// place kills the cells that a queen attacks.
func (r *rules) place(queen board.Square) {
	for f := range families {
		for _, c := range r.lines[r.line(f, queen)] {
			if r.live[c] && r.cells[c].Square != queen {
				r.kill(c)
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
	_, isTie := r.ties[v]
	return r.cellOf[v] != noCell || isFunction || isTie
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
	for _, l := range clause { // most clauses deny two queens that attack each other
		switch c := r.queenDenied(l); {
		case c == noCell:
		case !r.live[c] || first != noCell && attack(r.cells[first].Square, r.cells[c].Square):
			return true
		default:
			first = c
		}
	}
	r.narrow(clause)
	if slices.ContainsFunc(r.narrowed, func(line int) bool { return r.allowed[line].Sign() == 0 }) {
		return true
	}
	slices.SortStableFunc(r.narrowed, func(a, b int) int { return ones(&r.allowed[a]) - ones(&r.allowed[b]) })
	steps := len(r.narrowed) + placementSteps
	return !r.mayPlace(r.narrowed[:r.tight()], nil, &steps) || r.canonicalImply(clause)
}

// tight returns how many of the narrowed lines are worth placing: a few, and
// more while they have hardly a choice. A queen attacks three squares of another line.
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
		if f, isFunction := r.functions[l.Var()]; isFunction && l > 0 {
			allowed(f.line).AndNot(allowed(f.line), f.trueAt)
		} else if isFunction {
			allowed(f.line).And(allowed(f.line), f.trueAt)
		} else if c != noCell && r.cells[c].lit == l {
			for _, f := range []family{rows, cols} {
				places := allowed(r.line(f, r.cells[c].Square))
				places.SetBit(places, r.places[c][f], 0)
			}
		} else if c != noCell {
			places, place := allowed(r.cells[c].Row), r.places[c][rows]
			was := places.Bit(place)
			places.SetBit(places.SetUint64(0), place, was)
		}
	}
}

// mayPlace returns false only if some narrowed lines cannot all have a queen beside the chosen ones.
func (r *rules) mayPlace(lines []int, chosen []board.Square, steps *int) bool {
	if *steps--; len(lines) == 0 || *steps < 0 {
		return true
	}
	line := lines[0]
	places := &r.allowed[line]
	for place := int(places.TrailingZeroBits()); place < places.BitLen(); place++ {
		s := r.cells[r.lines[line][place]].Square
		if places.Bit(place) == 1 && !attacked(s, chosen) && r.mayPlace(lines[1:], append(chosen, s), steps) {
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

func attacked(s board.Square, queens []board.Square) bool {
	return slices.ContainsFunc(queens, func(queen board.Square) bool { return attack(s, queen) })
}

func ones(set *big.Int) (count int) {
	for _, word := range set.Bits() {
		count += bits.OnesCount(uint(word))
	}
	return count
}
