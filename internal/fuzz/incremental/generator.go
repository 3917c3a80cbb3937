package incremental

import (
	"context"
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
	editsPerRow        = 5
	maxListed          = 12 // boards in a row that are found and forbidden
)

// A generator chooses the calls of one case.
type generator struct {
	rng      *rand.Rand
	avoid    func(clause []cnf.Lit) bool // may be nil
	formula  cnf.Formula                 // the encoding's clauses; it also numbers the switches
	board    *knownBoard
	driver   *driver
	assumed  []cnf.Lit
	switches []cnf.Lit
	found    []cnf.Lit // the queens of the solver's last model
}

func newGenerator(rng *rand.Rand, number int, avoid func([]cnf.Lit) bool) (*generator, error) {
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
	g := &generator{rng: rng, avoid: avoid}
	layout, err := encoding.Encode(&g.formula, p)
	if err != nil {
		return nil, err
	}
	g.board, err = newKnownBoard(layout)
	return g, err
}

func (g *generator) oneIn(n int) bool { return g.rng.IntN(n) == 0 }

func (g *generator) run(ctx context.Context, d *driver) error {
	g.driver = d
	if err := g.open(ctx); err != nil {
		return err
	}
	for range editsPerRow * g.board.size {
		if err := g.step(ctx); err != nil {
			return err
		}
	}
	return g.finish(ctx)
}

// open hands over the encoding. Some cases solve a part of it first, so that
// the rest brings variables that are new, and others that the solver may have eliminated.
func (g *generator) open(ctx context.Context) error {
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
		g.driver.add(g.formula.Clause(i))
	}
	return nil
}

// step makes one edit, and asks what has come of it.
func (g *generator) step(ctx context.Context) error {
	if g.driver.state == unsatisfiable && !g.oneIn(4) {
		g.lift()
	}
	switch g.rng.IntN(10) {
	case 0: // the last call's assumptions must be forgotten
		return g.ask(ctx, nil)
	case 1:
		return g.list(ctx)
	case 2: // assumptions must outlast a clause that follows them
		g.driver.assume(g.assumed)
		g.addClause()
		return g.ask(ctx, nil)
	}
	edits[g.rng.IntN(len(edits))](g)
	return g.ask(ctx, g.assumed)
}

// list finds boards and forbids each, as a user does who wants them all.
func (g *generator) list(ctx context.Context) error {
	for range 1 + g.rng.IntN(min(maxListed, 1+len(g.board.solutions)/4)) {
		err := g.ask(ctx, g.assumed)
		if err != nil || g.driver.state != satisfiable {
			return err
		}
		g.forbidFound()
	}
	return nil
}

// finish adds clauses until no solution is left, and goes on asking.
func (g *generator) finish(ctx context.Context) error {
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
	for _, edit := range []func(*generator){(*generator).place, (*generator).addClause, (*generator).clear} {
		edit(g)
		if err := g.ask(ctx, g.assumed); err != nil {
			return err
		}
	}
	return nil
}

// ask solves, and reads the whole answer.
func (g *generator) ask(ctx context.Context, assumed []cnf.Lit) error {
	d := g.driver
	d.assume(assumed)
	if err := d.solve(ctx); err != nil {
		return err
	}
	if d.state == unsatisfiable {
		if g.oneIn(5) { // the next call must not depend on it
			return nil
		}
		return d.failed(ctx, d.assumed)
	}
	variables := slices.Sorted(maps.Keys(d.known))
	if err := d.val(ctx, variables); err != nil {
		return err
	}
	g.found = slices.DeleteFunc(slices.Clone(g.board.queens), func(l cnf.Lit) bool { return d.values[l.Var()] != l })
	return d.val(ctx, negated(variables))
}

func negated(lits []cnf.Lit) []cnf.Lit {
	opposite := make([]cnf.Lit, len(lits))
	for i, l := range lits {
		opposite[i] = -l
	}
	return opposite
}
