package incremental

import (
	"slices"

	"queens.test/queens.git/encode/cnf"
)

// edits are what a user may do between two solves. One that is listed twice is twice as likely.
var edits = []func(*generator){
	(*generator).place, (*generator).place, (*generator).place,
	(*generator).placeAnywhere, (*generator).placeAnywhere,
	(*generator).setUp, (*generator).setUp,
	(*generator).block,
	(*generator).lift,
	(*generator).clear,
	(*generator).reorder,
	(*generator).assumeAgain,
	(*generator).addClause,
	(*generator).addSwitched,
	(*generator).flipSwitch,
	(*generator).forbidFound,
	func(*generator) {}, // the same question again
}

func (g *generator) pick(lits []cnf.Lit) cnf.Lit { return lits[g.rng.IntN(len(lits))] }

func (g *generator) signed(l cnf.Lit) cnf.Lit { return g.pick([]cnf.Lit{l, -l}) }

func (g *generator) anySolution(assumed []cnf.Lit) (queens []cnf.Lit, exists bool) {
	return g.board.fittingFrom(g.rng.IntN(1+len(g.board.solutions)), assumed)
}

// place assumes a queen that leaves a solution, if there is one to leave.
func (g *generator) place() {
	queens, exists := g.anySolution(g.assumed)
	if !exists {
		queens = g.board.queens
	}
	g.assumed = append(g.assumed, g.pick(queens))
}

func (g *generator) placeAnywhere() { g.assumed = append(g.assumed, g.pick(g.board.queens)) }

// setUp starts again with many assumptions: some queens of a solution and some
// of its empty squares. One more, anywhere among them, may be at odds with those.
func (g *generator) setUp() {
	g.assumed = nil
	queens, _ := g.anySolution(nil)
	for _, l := range g.board.queens {
		switch queen := slices.Contains(queens, l); {
		case queen && g.oneIn(3):
			g.assumed = append(g.assumed, l)
		case !queen && g.oneIn(g.board.size):
			g.assumed = append(g.assumed, -l)
		}
	}
	g.assumed = append(g.assumed, g.signed(g.pick(g.board.queens)))
	g.reorder()
}

// block assumes that a square is empty, and prefers one where the solver had a queen.
func (g *generator) block() {
	squares := g.found
	if len(squares) == 0 {
		squares = g.board.queens
	}
	g.assumed = append(g.assumed, -g.pick(squares))
}

// lift takes back one assumption or two.
func (g *generator) lift() {
	for range min(1+g.rng.IntN(2), len(g.assumed)) {
		i := g.rng.IntN(len(g.assumed))
		g.assumed = slices.Delete(g.assumed, i, i+1)
	}
}

func (g *generator) clear() { g.assumed = nil }

func (g *generator) reorder() {
	g.rng.Shuffle(len(g.assumed), func(i, j int) { g.assumed[i], g.assumed[j] = g.assumed[j], g.assumed[i] })
}

// assumeAgain repeats an assumption or contradicts it.
func (g *generator) assumeAgain() {
	if len(g.assumed) > 0 {
		g.assumed = append(g.assumed, g.signed(g.pick(g.assumed)))
	}
}

func (g *generator) add(clause ...cnf.Lit) {
	if g.avoid != nil && g.avoid(clause) {
		return
	}
	g.board.added = append(g.board.added, clause)
	g.driver.add(clause)
}

// addUnlessFinal keeps the last solution for the end of the case, since without one every answer is the same.
func (g *generator) addUnlessFinal(clause []cnf.Lit) {
	if _, left := g.board.fitting(nil); !left || g.board.survives(clause) {
		g.add(clause...)
	}
}

// randomClause is about squares. Some have a literal twice, or in both signs.
func (g *generator) randomClause() (clause []cnf.Lit) {
	for range 1 + g.rng.IntN(4) {
		clause = append(clause, g.pick(g.board.queens))
	}
	if len(g.found) > 0 && g.oneIn(2) { // against the last model, which the solver must let go of
		clause[0] = -g.pick(g.found)
	} else {
		clause[0] = -clause[0]
	}
	if g.oneIn(6) {
		clause = append(clause, g.signed(g.pick(clause)))
	}
	return clause
}

func (g *generator) addClause() { g.addUnlessFinal(g.randomClause()) }

// addSwitched adds a clause that holds only while a new variable is assumed,
// which is how users take clauses back. Some switches have no clause at all.
func (g *generator) addSwitched() {
	if g.oneIn(4) { // a gap, for a solver that grows its tables one variable at a time
		for range g.rng.IntN(maxGap) {
			g.formula.NewVar()
		}
	}
	on := g.formula.NewVar()
	g.switches, g.assumed = append(g.switches, on), append(g.assumed, on)
	for range g.rng.IntN(3) {
		g.add(append(g.randomClause(), -on)...)
	}
}

// flipSwitch assumes an old switch on or off, or turns it off for good.
func (g *generator) flipSwitch() {
	switch {
	case len(g.switches) == 0:
	case g.oneIn(3):
		g.add(-g.pick(g.switches))
	default:
		g.assumed = append(g.assumed, g.signed(g.pick(g.switches)))
	}
}

func (g *generator) forbidFound() {
	if len(g.found) > 0 {
		g.addUnlessFinal(negated(g.found))
	}
}

// takeAway adds a clause for the end of a case, given the queens of a solution that is left.
func (g *generator) takeAway(queens []cnf.Lit) {
	switch {
	case g.oneIn(20):
		g.add()
	case g.oneIn(2):
		g.add(g.pick(queens))
	default:
		g.add(-g.pick(queens))
	}
}
