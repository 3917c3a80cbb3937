package locate

import (
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
)

const (
	sampledSquares = 256 // about so many are probed
	trialSquares   = 16  // after which a hopeless numbering is given up
	fewPairs       = 40
)

// A fit is the evidence for a numbering. Pairs are counted from a sample of the squares.
type fit struct {
	numbering
	classic bool
	rows    int // that have a square

	separated int // pairs that attack each other, and that the formula separates
	guarded   int // those of them whose squares are both open
	unguarded int // pairs of open squares that attack each other, and that it does not separate
	inRows    int // those of them that share a row
	inCols    int // or a column
	spurious  int // pairs that it ties together, and that do not attack each other
	stuck     int // squares that showed no pairs, as they are fixed or contradict themselves
	demanded  int // rows or columns that one clause asks a queen of
	unused    int // open squares whose variable is in no clause
	agreeing  int // unit clauses that the problem explains
	differing int // and those that it does not
}

// score is the same for a whole board and its transpose, but for the unit clauses.
func (f fit) score() int {
	return f.separated - f.spurious + f.size*f.demanded + f.agreeing - f.differing
}

func (f fit) flawless() bool { return f.unguarded+f.spurious+f.unused+f.differing == 0 }

// rivals reports that the formula may be right under f although it is wrong under best.
func (f fit) rivals(best fit) bool {
	return 10*f.score() >= 9*best.score() && f.spurious <= best.spurious && f.demanded >= best.demanded
}

// mostlyDemanded reports that most rows are there as clauses. Of a pruned board, one or two may be by chance.
func (f fit) mostlyDemanded() bool {
	return 2*f.demanded > f.rows && (f.omitted == 0 || f.demanded > 2)
}

// scrambled reports that many pairs are tied in place of others, as they would
// be in a right formula whose squares are in another order. A formula that only
// lacks pairs, or only has too many, is right in no order.
func (f fit) scrambled() bool {
	if 20*min(f.unguarded, f.spurious) <= f.separated+f.unguarded {
		return false
	}
	if !f.classic || !f.mostlyDemanded() {
		return true
	}
	// These variables are the board, so in another order as many pairs would be
	// spurious as are unguarded, but for the rows or columns that counting guards.
	slack := 0
	if len(f.sample) < len(f.squares) {
		slack = f.spurious / 4
	}
	return f.spurious <= f.unguarded+slack && f.spurious+slack >= f.unguarded-max(f.inRows, f.inCols)
}

// evident reports that the clauses themselves show this numbering. The less
// usual it is, the more it takes: a few squares fit many variables by chance.
func (f fit) evident() bool {
	switch {
	case f.scrambled():
		return false
	case f.mostlyDemanded():
		return f.separated+f.stuck > 0 && 4*f.separated >= f.unguarded
	case f.standard():
		return f.separated >= min(fewPairs, len(f.squares)) && 4*f.guarded >= f.unguarded && 2*f.spurious <= f.separated
	}
	return f.guarded >= max(fewPairs, f.unguarded) && 10*f.spurious <= f.separated
}

// weigh gathers the evidence for a numbering.
func (s *survey) weigh(c numbering, t states) fit {
	defer s.focus(c.variables)()
	f := fit{numbering: c, classic: t.problem.Classic(), rows: len(c.lengths()), demanded: s.demanded(c)}
	f.agreeing, f.differing = s.countUnits(c, t, board.Identity)
	load := newLoad(c.size)
	for i, square := range c.squares {
		if !t.isOpen(square) {
			continue
		}
		load.add(square)
		if !s.uses(c.variables[i]) {
			f.unused++
		}
	}
	for probed, i := range c.sample {
		if probed == trialSquares && f.separated <= f.spurious/8 && !f.mostlyDemanded() {
			f.unguarded *= len(c.sample) / trialSquares
			f.spurious *= len(c.sample) / trialSquares
			break
		}
		informative := s.probe(c.variables[i], func(implied []cnf.Lit) { f.take(s, t, load, c.squares[i], implied) })
		if !informative {
			f.stuck++
		}
	}
	return f
}

// take counts the pairs of one square, by what a queen there implies.
func (f *fit) take(s *survey, t states, open load, from board.Square, implied []cnf.Lit) {
	unguarded, inRow, inCol := open.attackers(from), open.rows[from.Row]-1, open.cols[from.Col]-1
	for _, l := range implied {
		place := s.square[l.Var()]
		if place == 0 {
			continue
		}
		to := f.squares[place-1]
		if l > 0 || !attack(from, to) {
			f.spurious++
			continue
		}
		if f.separated++; !t.isOpen(to) {
			continue
		}
		if unguarded--; to.Row == from.Row {
			inRow--
		} else if to.Col == from.Col {
			inCol--
		}
	}
	if t.isOpen(from) {
		f.guarded += open.attackers(from) - unguarded
		f.unguarded, f.inRows, f.inCols = f.unguarded+unguarded, f.inRows+inRow, f.inCols+inCol
	}
}

// demanded counts the rows that one clause asks a queen of, or the columns if they are more.
func (s *survey) demanded(c numbering) int {
	lengths := newLoad(c.size)
	for _, square := range c.squares {
		lengths.add(square)
	}
	rows, cols := make(map[int]bool), make(map[int]bool)
	for _, clause := range s.demands {
		if slices.ContainsFunc(clause, func(v cnf.Lit) bool { return s.square[v] == 0 }) {
			continue
		}
		first := c.squares[s.square[clause[0]]-1]
		inRow, inCol := len(clause) == lengths.rows[first.Row], len(clause) == lengths.cols[first.Col]
		for _, v := range clause {
			square := c.squares[s.square[v]-1]
			inRow, inCol = inRow && square.Row == first.Row, inCol && square.Col == first.Col
		}
		if inRow {
			rows[first.Row] = true
		}
		if inCol {
			cols[first.Col] = true
		}
	}
	return max(len(rows), len(cols))
}

// countUnits holds the unit clauses on squares against the problem, with the board turned by a symmetry.
func (s *survey) countUnits(c numbering, t states, turn board.Symmetry) (agreeing, differing int) {
	for _, l := range s.units {
		place := s.square[l.Var()]
		if place == 0 {
			continue
		}
		if state := t.of(turn.Square(c.size, c.squares[place-1])); state != open && (state == given) == (l > 0) {
			agreeing++
		} else {
			differing++
		}
	}
	return agreeing, differing
}

// fitsTurned reports that the unit clauses fit the problem only if the board is turned or mirrored.
func (s *survey) fitsTurned(f fit, t states) bool {
	if f.differing == 0 || f.omitted != 0 {
		return false
	}
	defer s.focus(f.variables)()
	return slices.ContainsFunc(board.Symmetries(), func(turn board.Symmetry) bool {
		agreeing, differing := s.countUnits(f.numbering, t, turn)
		c := t.problem.Constraints()
		return differing == 0 && agreeing >= len(c.Queens)+len(c.Blocked)
	})
}

// A load counts squares on each line.
type load struct{ rows, cols, rising, falling []int }

func newLoad(n int) load {
	return load{make([]int, n), make([]int, n), make([]int, 2*n), make([]int, 2*n)}
}

func (l load) add(s board.Square) {
	l.rows[s.Row]++
	l.cols[s.Col]++
	l.rising[s.Row+s.Col]++
	l.falling[s.Row-s.Col+len(l.rows)]++
}

// attackers counts the other squares on the lines of s, which has been added.
func (l load) attackers(s board.Square) int {
	return l.rows[s.Row] + l.cols[s.Col] + l.rising[s.Row+s.Col] + l.falling[s.Row-s.Col+len(l.rows)] - 4
}
