package incremental

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
)

const (
	casesPerSize = 8 // before larger boards join in
	// Without +cols, a board that has lost a column is a pigeonhole formula.
	maxSizeWithoutCols = 7
	maxGap             = 150 // variables that are skipped
	movesPerRow        = 5
	maxListed          = 12 // boards in a row that are found and forbidden
)

// A game is one case: a board on which queens come and go by assumptions, while clauses take its solutions away.
type game struct {
	rng      *rand.Rand
	encoding encode.Encoding
	formula  cnf.Formula // the encoding's clauses; it also numbers the switches
	board    *knownBoard
	referee  *referee
	assumed  []cnf.Lit
	switches []cnf.Lit
	found    []cnf.Lit // the queens of the solver's last model
}

func newGame(rng *rand.Rand, number int) (*game, error) {
	largest := min(5+number/casesPerSize, maxSize)
	n := 4 + rng.IntN(largest-3)
	if number > 0 && rng.IntN(20) == 0 {
		n = 1 + rng.IntN(3)
	}
	builtins := encode.Builtins()
	encoding, err := encode.Parse(builtins[rng.IntN(len(builtins))].Name)
	if err != nil {
		return nil, err
	}
	if n > maxSizeWithoutCols || rng.IntN(2) == 0 {
		encoding = encoding.With(encode.Cols)
	}
	if rng.IntN(2) == 0 {
		encoding = encoding.Shuffled(rng.Uint64N(1e6))
	}
	p, err := board.New(n, board.Constraints{})
	if err != nil {
		return nil, err
	}
	g := &game{rng: rng, encoding: encoding}
	layout, err := encoding.Encode(&g.formula, p)
	if err != nil {
		return nil, err
	}
	g.board, err = newKnownBoard(layout)
	return g, err
}

func (g *game) String() string {
	text := fmt.Sprintf("N=%d, %v", g.board.size, g.encoding)
	if seed, shuffled := g.encoding.Seed(); shuffled {
		text += fmt.Sprintf(", shuffle %d", seed)
	}
	return text
}

func (g *game) oneIn(n int) bool { return g.rng.IntN(n) == 0 }

func (g *game) play(ctx context.Context, r *referee) error {
	g.referee = r
	if err := g.open(ctx); err != nil {
		return err
	}
	for range movesPerRow * g.board.size {
		if err := g.turn(ctx); err != nil {
			return err
		}
	}
	return g.finish(ctx)
}

// open hands over the encoding. Some games solve a part of it first, so that
// the rest brings variables that are new, and others that the solver may have eliminated.
func (g *game) open(ctx context.Context) error {
	pause := -1
	if len(g.board.solutions) > 0 && g.oneIn(3) { // only then is the answer to a part known
		pause = g.rng.IntN(g.formula.Len())
	}
	for i := range g.formula.Len() {
		if i == pause {
			if err := g.ask(ctx, nil); err != nil {
				return err
			}
		}
		g.referee.add(g.formula.Clause(i))
	}
	return nil
}

// turn makes a move, and asks what has come of it.
func (g *game) turn(ctx context.Context) error {
	if g.referee.state == unsatisfiable && !g.oneIn(4) {
		g.lift()
	}
	switch g.rng.IntN(10) {
	case 0: // the last call's assumptions must be forgotten
		return g.ask(ctx, nil)
	case 1:
		return g.list(ctx)
	case 2: // assumptions must outlast a clause that follows them
		g.referee.assume(g.assumed)
		g.addClause()
		return g.ask(ctx, nil)
	}
	moves[g.rng.IntN(len(moves))](g)
	return g.ask(ctx, g.assumed)
}

// list finds boards and forbids each, as a user does who wants them all.
func (g *game) list(ctx context.Context) error {
	for range 1 + g.rng.IntN(min(maxListed, 1+len(g.board.solutions)/4)) {
		if err := g.ask(ctx, g.assumed); err != nil || g.referee.state != satisfiable {
			return err
		}
		g.forbidFound()
	}
	return nil
}

// finish adds clauses until no solution is left, and goes on asking.
func (g *game) finish(ctx context.Context) error {
	for {
		queens, exists := g.anySolution(nil)
		if !exists {
			break
		}
		g.takeAway(queens)
		if err := g.ask(ctx, nil); err != nil {
			return err
		}
	}
	for _, move := range []func(*game){(*game).place, (*game).addClause, (*game).clear} {
		move(g)
		if err := g.ask(ctx, g.assumed); err != nil {
			return err
		}
	}
	return nil
}

// ask solves, and reads the whole answer.
func (g *game) ask(ctx context.Context, assumed []cnf.Lit) error {
	r := g.referee
	r.assume(assumed)
	if err := r.solve(ctx); err != nil {
		return err
	}
	if r.state == unsatisfiable {
		if g.oneIn(5) { // the next call must not depend on it
			return nil
		}
		return r.failed(ctx, r.assumed)
	}
	variables := slices.Sorted(maps.Keys(r.known))
	if err := r.val(ctx, variables); err != nil {
		return err
	}
	r.tally.Satisfiable++
	g.found = slices.DeleteFunc(slices.Clone(g.board.queens), func(l cnf.Lit) bool { return r.values[l.Var()] != l })
	return r.val(ctx, negated(variables))
}

func negated(lits []cnf.Lit) []cnf.Lit {
	opposite := make([]cnf.Lit, len(lits))
	for i, l := range lits {
		opposite[i] = -l
	}
	return opposite
}
