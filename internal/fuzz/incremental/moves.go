package incremental

import (
	"slices"

	"queens.test/queens.git/encode/cnf"
)

// moves are what a user may do between two calls. Each is as likely as it is frequent here.
var moves = []func(*game){
	(*game).place, (*game).place, (*game).place,
	(*game).placeAnywhere, (*game).placeAnywhere,
	(*game).setUp, (*game).setUp,
	(*game).block,
	(*game).lift,
	(*game).clear,
	(*game).reorder,
	(*game).assumeAgain,
	(*game).addClause,
	(*game).addSwitched,
	(*game).flipSwitch,
	(*game).forbidFound,
	func(*game) {}, // the same question again
}

func (g *game) pick(lits []cnf.Lit) cnf.Lit { return lits[g.rng.IntN(len(lits))] }

func (g *game) signed(l cnf.Lit) cnf.Lit { return g.pick([]cnf.Lit{l, -l}) }

func (g *game) anySolution(assumed []cnf.Lit) (queens []cnf.Lit, exists bool) {
	return g.board.fittingFrom(g.rng.IntN(1+len(g.board.solutions)), assumed)
}

// place assumes a queen that leaves a solution, if there is one to leave.
func (g *game) place() {
	queens, exists := g.anySolution(g.assumed)
	if !exists {
		queens = g.board.queens
	}
	g.assumed = append(g.assumed, g.pick(queens))
}

func (g *game) placeAnywhere() { g.assumed = append(g.assumed, g.pick(g.board.queens)) }

// setUp starts again with many assumptions: some queens of a solution and some
// of its empty squares. One more, anywhere among them, may be at odds with those.
func (g *game) setUp() {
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
func (g *game) block() {
	squares := g.found
	if len(squares) == 0 {
		squares = g.board.queens
	}
	g.assumed = append(g.assumed, -g.pick(squares))
}

// lift takes back one assumption or two.
func (g *game) lift() {
	for range min(1+g.rng.IntN(2), len(g.assumed)) {
		i := g.rng.IntN(len(g.assumed))
		g.assumed = slices.Delete(g.assumed, i, i+1)
	}
}

func (g *game) clear() { g.assumed = nil }

func (g *game) reorder() {
	g.rng.Shuffle(len(g.assumed), func(i, j int) { g.assumed[i], g.assumed[j] = g.assumed[j], g.assumed[i] })
}

// assumeAgain repeats an assumption or contradicts it.
func (g *game) assumeAgain() {
	if len(g.assumed) > 0 {
		g.assumed = append(g.assumed, g.signed(g.pick(g.assumed)))
	}
}

func (g *game) add(clause ...cnf.Lit) {
	g.board.added = append(g.board.added, clause)
	g.referee.add(clause)
}

// addUnlessFinal keeps the last solution for the end of the game, since without one every answer is the same.
func (g *game) addUnlessFinal(clause []cnf.Lit) {
	if _, left := g.board.fitting(nil); !left || g.board.survives(clause) {
		g.add(clause...)
	}
}

// randomClause is about squares. Some have a literal twice, or in both signs.
func (g *game) randomClause() (clause []cnf.Lit) {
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

func (g *game) addClause() { g.addUnlessFinal(g.randomClause()) }

// addSwitched adds a clause that holds only while a new variable is assumed,
// which is how users take clauses back. Some switches have no clause at all.
func (g *game) addSwitched() {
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
func (g *game) flipSwitch() {
	switch {
	case len(g.switches) == 0:
	case g.oneIn(3):
		g.add(-g.pick(g.switches))
	default:
		g.assumed = append(g.assumed, g.signed(g.pick(g.switches)))
	}
}

func (g *game) forbidFound() {
	if len(g.found) > 0 {
		g.addUnlessFinal(negated(g.found))
	}
}

// takeAway adds a clause for the end of a game, given the queens of a solution that is left.
func (g *game) takeAway(queens []cnf.Lit) {
	switch {
	case g.oneIn(20):
		g.add()
	case g.oneIn(2):
		g.add(g.pick(queens))
	default:
		g.add(-g.pick(queens))
	}
}
