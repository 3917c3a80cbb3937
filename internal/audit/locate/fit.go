package locate

import (
	"context"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/geometry"
)

// An evidence is what the formula itself shows of a numbering.
type evidence int

const (
	noEvidence   evidence = iota
	squaresShown          // the literals are the squares, in some order
	orderShown            // and each stands for the square that the numbering says
)

// fewSquares is the number below which a part of a board fits some variables of almost any formula.
const fewSquares = 16

// A fit is a numbering, held against the graph of its literals.
type fit struct {
	numbering
	graph    *graph
	evidence evidence

	// A line is whole if its first square is a neighbour of all its others.
	wholeLines int
	whole      int // directions in which most squares lie on a whole line
	asked      int // directions in which most squares lie on a line that is a clause

	attacks, strays int  // neighbours of the lines' first squares that a queen attacks, and others
	exact           bool // every line is whole, and there is no stray
}

// A tally sorts the neighbours of a square by the line that they share with it.
type tally struct {
	onLine [geometry.Directions]int
	strays int // those that share none
}

func (f fit) squaresByVertex() []board.Square {
	squareOf := make([]board.Square, len(f.lits))
	for i, l := range f.lits {
		squareOf[f.graph.vertex(l)] = f.squares[i]
	}
	return squareOf
}

// tallier returns a function that tallies the neighbours of square i.
func (f fit) tallier() func(i int) tally {
	squareOf := f.squaresByVertex()
	return func(i int) (t tally) {
		for _, other := range f.graph.neighboursOf(f.graph.vertex(f.lits[i])) {
			if d, shared := geometry.Shared(f.squares[i], squareOf[other]); shared {
				t.onLine[d]++
			} else {
				t.strays++
			}
		}
		return t
	}
}

// measure holds a numbering against its graph. It looks only at the first
// square of each line, which is enough: a literal in the wrong place is missed
// by the first square of one of its lines.
func measure(ctx context.Context, c numbering, g *graph) fit {
	f := fit{numbering: c, graph: g}
	tallyOf, lengths := f.tallier(), c.lineLengths()
	seen, whole := make([]bool, len(lengths)), make([]bool, len(lengths))
	brokenLines := 0
	for i, s := range c.squares {
		for d := range geometry.Directions {
			line := geometry.Line(c.size, d, s)
			if seen[line] || ctx.Err() != nil {
				continue
			}
			t := tallyOf(i)
			f.attacks += len(g.neighboursOf(g.vertex(c.lits[i]))) - t.strays
			f.strays += t.strays
			seen[line], whole[line] = true, t.onLine[d] == lengths[line]-1
			if !whole[line] {
				brokenLines++
			} else if lengths[line] > 1 {
				f.wholeLines++
			}
		}
	}
	f.exact = brokenLines == 0 && f.strays == 0
	f.whole, f.asked = c.directionsOf(whole), c.directionsOf(f.linesThatAreClauses())
	return f
}

// linesThatAreClauses marks the lines that one clause asks a queen of. It marks
// none if most such clauses are no lines, as in the log model, where two rows'
// bits make a clause too.
func (f fit) linesThatAreClauses() []bool {
	squareOf, lengths := f.squaresByVertex(), f.lineLengths()
	isClause, others := make([]bool, len(lengths)), 0
	for _, clause := range f.graph.atLeastOne {
		first := squareOf[clause[0]]
		d, _ := geometry.Shared(first, squareOf[clause[len(clause)-1]])
		line := geometry.Line(f.size, d, first)
		offLine := func(v int32) bool { return geometry.Line(f.size, d, squareOf[v]) != line }
		if slices.ContainsFunc(clause, offLine) {
			others++
		} else if len(clause) == lengths[line] {
			isClause[line] = true
		}
	}
	if 2*others > len(f.graph.atLeastOne) {
		clear(isClause)
	}
	return isClause
}

// directionsOf counts the directions in which most squares lie on a marked line.
// A line of one square says nothing, and is left out.
func (s shape) directionsOf(marked []bool) int {
	lengths, directions := s.lineLengths(), 0
	for d := range geometry.Directions {
		onMarked, onAny := 0, 0
		for line, end := geometry.Span(s.size, d); line < end; line++ {
			if lengths[line] > 1 {
				onAny += lengths[line]
			}
			if lengths[line] > 1 && marked[line] {
				onMarked += lengths[line]
			}
		}
		if 2*onMarked > onAny {
			directions++
		}
	}
	return directions
}

// linesShowSquares reports whether enough lines are there to call the literals the squares.
func (f fit) linesShowSquares() bool {
	if len(f.squares) < fewSquares || !f.fixesLoneSquares() {
		return false
	}
	if slices.Min(f.lits) < 0 { // Many clauses of auxiliary variables look like rows with negated squares.
		return f.exact
	}
	// One direction alone turns up among auxiliary variables, unless it is clauses on the first variables.
	if f.asked >= 1 && (f.origin == fromFirst || f.origin == fromProjection) {
		return true
	}
	// A few rows of a large board make whole lines on a small one too, but with many strays.
	return f.asked >= 2 || f.whole >= 2 && 8*f.strays <= f.attacks
}

// leavesNoDoubtOfSquares reports that so many lines of a whole board are there that no other literals need be tried.
func (f fit) leavesNoDoubtOfSquares() bool {
	const largeSize = 16
	return f.omitted == 0 && f.linesShowSquares() && (f.whole > 2 || f.size >= largeSize)
}

// fixesLoneSquares reports whether a unit clause puts a queen on each square
// that attacks no other. Any variable at all would fit such a square otherwise.
func (f fit) fixesLoneSquares() bool {
	lengths := f.lineLengths()
	for i, s := range f.squares {
		lone := true
		for d := range geometry.Directions {
			lone = lone && lengths[geometry.Line(f.size, d, s)] == 1
		}
		if lone && f.graph.fixed[f.graph.vertex(f.lits[i])] != given {
			return false
		}
	}
	return true
}

// anchored reports whether the formula's diagonals show the numbering but for
// a slip. A square that is only numbered otherwise keeps two of its lines at the
// most, and its other neighbours are strays. So each square must keep three
// lines, or its row and column with hardly a stray. And a quarter of the
// diagonal edges must be there, since rows and columns fit in any order.
func (f fit) anchored(ctx context.Context) bool {
	if 2*f.pairs() > maxEdges || !f.graph.complete(ctx) {
		return false
	}
	tallyOf, lengths := f.tallier(), f.lineLengths()
	diagonalEdges, diagonalAttacks := 0, 0
	for i, s := range f.squares {
		t := tallyOf(i)
		var keeps [geometry.Directions]bool
		kept := 0
		for d := range geometry.Directions {
			others := lengths[geometry.Line(f.size, d, s)] - 1
			keeps[d] = others == 0 || 2*t.onLine[d] > others
			if keeps[d] {
				kept++
			}
			if d > geometry.Columns {
				diagonalEdges, diagonalAttacks = diagonalEdges+t.onLine[d], diagonalAttacks+others
			}
		}
		onlyLacks := keeps[geometry.Rows] && keeps[geometry.Columns] && t.onLine[geometry.Rows] > 0 && t.strays <= f.size/8
		// A square on which a queen is a conflict shows no lines, and it does not matter where it is.
		if kept < 3 && !onlyLacks && f.graph.exclusions.Admits(f.lits[i]) {
			return false
		}
	}
	return 4*diagonalEdges >= diagonalAttacks
}

// unitsAgree reports whether the formula fixes the squares of an image just as the problem does.
func (f fit) unitsAgree(image numbering, stateOf func(board.Square) state) bool {
	for i, l := range image.lits {
		inProblem, inFormula := stateOf(image.squares[i]), f.graph.fixed[f.graph.vertex(l)]
		optional := inProblem == attacked && inFormula != given
		if inProblem != inFormula && !optional {
			return false
		}
	}
	return true
}

// images returns the mirror images of the numbering under which the formula
// may be right, the likeliest first. The graph cannot tell them apart.
func (f fit) images(p board.Problem) []numbering {
	allAlike := !p.Constrained() && !p.Unique()
	if allAlike && f.origin != fromGraph {
		return []numbering{f.numbering}
	}
	var all []numbering
	for _, symmetry := range board.Symmetries() {
		if image := f.image(symmetry); slices.Equal(image.squares, f.squares) {
			all = append(all, image)
		}
	}
	if f.origin == fromGraph { // Most authors begin at the top left, so the earliest variables go there.
		slices.SortFunc(all, func(a, b numbering) int { return slices.Compare(a.lits, b.lits) })
	}
	if allAlike {
		return all[:1]
	}
	// The unit clauses usually settle it. They need not, as longer clauses can fix a square too.
	stateOf := statesOf(p)
	if i := slices.IndexFunc(all, func(c numbering) bool { return f.unitsAgree(c, stateOf) }); i > 0 {
		all[0], all[i] = all[i], all[0]
	}
	return all
}
