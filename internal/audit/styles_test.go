package audit

import (
	"math/bits"
	"slices"
	"testing"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/audit/locate"
)

// A draft is a formula in the making, written as other people write theirs.
type draft struct {
	cnf.Formula
	n     int
	terms map[board.Square][]cnf.Lit
}

// styles are right encodings of the empty board that share no code with ours.
var styles = map[string]func(*draft){
	"rows by counting":    func(d *draft) { d.direct(); d.demand(d.rows()); d.guard(d.cols(), d.diagonals()) },
	"columns by counting": func(d *draft) { d.direct(); d.demand(d.cols()); d.guard(d.rows(), d.diagonals()) },
	"columns only full":   func(d *draft) { d.direct(); d.demand(d.rows(), d.cols()); d.guard(d.rows(), d.diagonals()) },
	"shared prefixes":     (*draft).sharedPrefixes,
	"supports":            (*draft).supports,
	"constant":            (*draft).constant,
	"parities":            (*draft).parities,
	"log":                 func(d *draft) { d.log(); d.guard(d.cols(), d.diagonals()) },
	"log by differences":  (*draft).logByDifferences,
	"order":               func(d *draft) { d.order(); d.guard(d.cols(), d.diagonals()) },
	"order by sides":      (*draft).orderBySides,
}

// written returns a style's formula for p.
func written(t testing.TB, style string, p board.Problem) Subject {
	t.Helper()
	d := newDraft(p.Size())
	styles[style](d)
	for _, s := range slices.Concat(d.rows()...) {
		if p.Forbids(s) {
			d.AddClause(d.denial(s)...)
		}
	}
	for _, s := range p.Constraints().Queens {
		for _, l := range d.terms[s] {
			d.AddClause(l)
		}
	}
	if p.Unique() {
		d.leadOneWay(p)
	}
	return d.subject(t, p)
}

func newDraft(n int) *draft { return &draft{n: n, terms: make(map[board.Square][]cnf.Lit)} }

func (d *draft) subject(t testing.TB, p board.Problem) Subject {
	t.Helper()
	layout, err := encode.MappedLayout(p, d.terms)
	if err != nil {
		t.Fatal(err)
	}
	return Subject{Formula: &d.Formula, Board: locate.Board{Layout: layout, Problem: p}}
}

func (d *draft) lines(count int, of func(board.Square) int) [][]board.Square {
	lines := make([][]board.Square, count)
	for i := range d.n * d.n {
		s := board.Square{Row: i / d.n, Col: i % d.n}
		lines[of(s)] = append(lines[of(s)], s)
	}
	return lines
}

func (d *draft) rows() [][]board.Square {
	return d.lines(d.n, func(s board.Square) int { return s.Row })
}
func (d *draft) cols() [][]board.Square {
	return d.lines(d.n, func(s board.Square) int { return s.Col })
}

func (d *draft) diagonals() [][]board.Square {
	return append(d.lines(2*d.n, func(s board.Square) int { return s.Row + s.Col }), d.lines(2*d.n, func(s board.Square) int { return s.Row - s.Col + d.n })...)
}

func (d *draft) variables(count int) (vars []cnf.Lit) {
	for range count {
		vars = append(vars, d.NewVar())
	}
	return vars
}

func (d *draft) lit(s board.Square) cnf.Lit { return d.terms[s][0] }

func (d *draft) denial(squares ...board.Square) (clause []cnf.Lit) {
	for _, s := range squares {
		for _, l := range d.terms[s] {
			clause = append(clause, -l)
		}
	}
	return clause
}

func (d *draft) direct() {
	for _, s := range slices.Concat(d.rows()...) {
		d.terms[s] = d.variables(1)
	}
}

func (d *draft) demand(families ...[][]board.Square) {
	for _, line := range slices.Concat(families...) {
		var clause []cnf.Lit
		for _, s := range line {
			clause = append(clause, d.lit(s))
		}
		d.AddClause(clause...)
	}
}

func (d *draft) guard(families ...[][]board.Square) {
	for _, line := range slices.Concat(families...) {
		for i, s := range line {
			for _, other := range line[:i] {
				d.AddClause(d.denial(other, s)...)
			}
		}
	}
}

// sharedPrefixes has one variable for "a queen lies before this square on its
// column or a diagonal", which joins all lines into one group.
func (d *draft) sharedPrefixes() {
	d.direct()
	d.demand(d.rows())
	attacked := d.variables(d.n * d.n)
	for _, line := range slices.Concat(d.cols(), d.diagonals()) {
		for i, seen := 1, d.variables(len(line)); i < len(line); i++ {
			d.AddClause(-d.lit(line[i-1]), seen[i])
			d.AddClause(-seen[i-1], seen[i])
			d.AddClause(-seen[i], attacked[line[i].Row*d.n+line[i].Col])
		}
	}
	for i, s := range slices.Concat(d.rows()...) {
		d.AddClause(-attacked[i], -d.lit(s))
	}
}

// supports says that a queen needs one that it does not attack in each other row.
func (d *draft) supports() {
	d.direct()
	rows := d.rows()
	d.demand(rows)
	d.guard(rows)
	for _, s := range slices.Concat(rows...) {
		for r, row := range rows {
			clause := d.denial(s)
			for _, other := range row {
				if apart := max(other.Col-s.Col, s.Col-other.Col); apart != 0 && apart != max(r-s.Row, s.Row-r) {
					clause = append(clause, d.lit(other))
				}
			}
			if r != s.Row {
				d.AddClause(clause...)
			}
		}
	}
}

// constant starts the chain of every line from one variable that is false, as circuit libraries do.
func (d *draft) constant() {
	d.direct()
	never := d.NewVar()
	d.AddClause(-never)
	for i, line := range slices.Concat(d.rows(), d.cols(), d.diagonals()) {
		seen := never
		for _, s := range line {
			next := d.NewVar()
			d.AddClause(-seen, -d.lit(s))
			d.AddClause(-seen, next)
			d.AddClause(-d.lit(s), next)
			d.AddClause(-next, seen, d.lit(s))
			seen = next
		}
		if i < d.n {
			d.AddClause(seen)
		}
	}
}

// parities keeps each pair apart by way of a free variable, which propagation does not see through.
func (d *draft) parities() {
	d.direct()
	d.demand(d.rows())
	for _, line := range slices.Concat(d.rows(), d.cols(), d.diagonals()) {
		a, b := d.NewVar(), d.NewVar()
		for i, s := range line {
			for _, other := range line[:i] {
				for _, free := range [][]cnf.Lit{{a, b}, {a, -b}, {-a, b}, {-a, -b}} {
					d.AddClause(append(d.denial(other, s), free...)...)
				}
			}
		}
	}
}

// log spells each row's column in binary, and returns the bits.
func (d *draft) log() (codes [][]cnf.Lit) {
	for row := range d.n {
		code := d.variables(bits.Len(uint(d.n - 1)))
		codes = append(codes, code)
		for col := range 1 << len(code) {
			s, term := board.Square{Row: row, Col: col}, slices.Clone(code)
			for place := range term {
				term[place] *= cnf.Lit(col>>place&1*2 - 1)
			}
			if d.terms[s] = term; col >= d.n {
				d.AddClause(d.denial(s)...)
				delete(d.terms, s)
			}
		}
	}
	return codes
}

// logByDifferences keeps the columns apart by saying that some bit differs.
func (d *draft) logByDifferences() {
	codes := d.log()
	d.guard(d.diagonals())
	for row, code := range codes {
		for _, other := range codes[:row] {
			differs := d.variables(len(code))
			d.AddClause(differs...)
			for place, v := range differs {
				d.AddClause(-v, code[place], other[place])
				d.AddClause(-v, -code[place], -other[place])
			}
		}
	}
}

// order has a variable for "the column is at least c", for c from 0 to N, and returns them.
func (d *draft) order() (atLeast [][]cnf.Lit) {
	for row := range d.n {
		from := d.variables(d.n + 1)
		atLeast = append(atLeast, from)
		d.AddClause(from[0])
		d.AddClause(-from[d.n])
		for col := range d.n {
			d.AddClause(-from[col+1], from[col])
			d.terms[board.Square{Row: row, Col: col}] = []cnf.Lit{from[col], -from[col+1]}
		}
	}
	return atLeast
}

// orderBySides writes each x ≠ y+k as x > y+k or x < y+k, as constraint compilers do.
func (d *draft) orderBySides() {
	atLeast := d.order()
	exceeds := func(side cnf.Lit, x, y []cnf.Lit, k int) {
		for c := range d.n {
			d.AddClause(-side, -y[c], x[max(0, min(d.n, c+k+1))])
		}
	}
	for row, x := range atLeast {
		for other, y := range atLeast[:row] {
			for _, k := range []int{0, row - other, other - row} {
				above := d.NewVar()
				exceeds(above, x, y, k)
				exceeds(-above, y, x, -k)
			}
		}
	}
}

// leadOneWay breaks symmetry with variables that only follow from equal squares.
func (d *draft) leadOneWay(p board.Problem) {
	queen := make(map[board.Square]cnf.Lit)
	for _, s := range slices.Concat(d.rows()...) {
		if queen[s] = d.NewVar(); len(d.terms[s]) == 1 {
			queen[s] = d.lit(s)
			continue
		}
		d.AddClause(append(d.denial(s), queen[s])...)
		for _, l := range d.terms[s] {
			d.AddClause(-queen[s], l)
		}
	}
	for _, symmetry := range p.Symmetries()[1:] {
		tied := d.NewVar()
		d.AddClause(tied)
		for _, s := range slices.Concat(d.rows()...) {
			x, y, same, next := queen[s], queen[symmetry.Square(d.n, s)], d.NewVar(), d.NewVar()
			d.AddClause(-tied, x, -y)
			d.AddClause(-x, -y, same)
			d.AddClause(x, y, same)
			d.AddClause(-tied, -same, next)
			tied = next
		}
	}
}
