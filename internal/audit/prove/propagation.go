package prove

import (
	"context"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/geometry"
	"queens.test/queens.git/internal/sat/deduce"
)

// Propagation says what unit propagation alone fails to conclude from a
// formula. Each field has the first example, or is nil if there is none. A
// conflict counts as a conclusion.
type Propagation struct {
	// Unemptied is a queen, and a square that it attacks and that is not emptied.
	Unemptied *[2]board.Square
	// These are squares that get no queen when the rest of their row, or of their column, is empty.
	UnplacedInRow, UnplacedInColumn *board.Square
}

// MeasurePropagation measures a formula without deciding it.
func MeasurePropagation(ctx context.Context, f *cnf.Formula, l encode.Layout) (*Propagation, error) {
	p := Job{Formula: f, Layout: l, Problem: l.Problem()}.newProver()
	err := p.prepare(ctx)
	if err == nil {
		err = p.measurePropagation(ctx)
	}
	return p.result.Propagation, err
}

// measurePropagation sets the result's Propagation. What the clauses of a line
// do on their own, the whole formula does too, so it tries only the other lines.
func (p *prover) measurePropagation(ctx context.Context) error {
	g, solver, facts := p.grid, p.solver, p.lineFacts
	if !p.job.Layout.Direct() { // The prover's formula has been rewritten, and propagates more than the job's.
		var f *cnf.Formula
		f, g = withPlainDefinitions(p.job.Formula, p.job.Layout)
		solver, facts = deduce.New(f, g.variables()), nil
	}
	if facts == nil {
		facts = make([]lineFacts, len(g.lines))
	}
	var measured Propagation
	for line, cells := range g.lines {
		if err := ctx.Err(); err != nil {
			return err
		}
		if measured.Unemptied == nil && !facts[line].empties {
			measured.Unemptied = g.unemptied(solver, cells)
		}
		switch d := geometry.DirectionOf(g.size, line); {
		case facts[line].placesLast:
		case d == geometry.Rows && measured.UnplacedInRow == nil:
			measured.UnplacedInRow = g.unplaced(solver, cells)
		case d == geometry.Columns && measured.UnplacedInColumn == nil:
			measured.UnplacedInColumn = g.unplaced(solver, cells)
		}
	}
	p.result.Propagation = &measured
	return nil
}

// unemptied returns two squares of a line such that a queen on the first does not empty the second, or nil.
func (g *grid) unemptied(solver *deduce.Solver, cells []int32) *[2]board.Square {
	queen, other, found := firstUnemptied(solver, g.queensOn(cells))
	if !found {
		return nil
	}
	return &[2]board.Square{g.cells[cells[queen]].Square, g.cells[cells[other]].Square}
}

// unplaced returns a square of a line that gets no queen when all the others are empty, or nil.
func (g *grid) unplaced(solver *deduce.Solver, cells []int32) *board.Square {
	last, found := firstUnplaced(solver, g.queensOn(cells))
	if !found {
		return nil
	}
	return &g.cells[cells[last]].Square
}

// firstUnemptied returns the places of two literals such that propagating the first does not falsify the second.
func firstUnemptied(solver *deduce.Solver, lits []cnf.Lit) (queen, other int, found bool) {
	root := solver.Mark()
	defer solver.Undo(root)
	for queen, l := range lits {
		consistent := solver.Assume(l)
		for other := 0; consistent && other < len(lits); other++ {
			if other != queen && !solver.Holds(-lits[other]) {
				return queen, other, true
			}
		}
		solver.Undo(root)
	}
	return 0, 0, false
}

// firstUnplaced returns the place of a literal that stays open when all the others are false.
func firstUnplaced(solver *deduce.Solver, lits []cnf.Lit) (last int, found bool) {
	root := solver.Mark()
	defer solver.Undo(root)
	var others []cnf.Lit
	for last, l := range lits {
		others = others[:0]
		for _, other := range lits {
			if other != l {
				others = append(others, -other)
			}
		}
		consistent := solver.Assume(others...)
		if consistent && !solver.Holds(l) && !solver.Holds(-l) {
			return last, true
		}
		solver.Undo(root)
	}
	return 0, false
}

// withPlainDefinitions returns f with a new variable for each square, which is
// true exactly if the square's term is. Unlike [direct], it rewrites no clause.
func withPlainDefinitions(f *cnf.Formula, l encode.Layout) (*cnf.Formula, *grid) {
	definitions, variables := definitionsOf(f, l)
	out := withVariables(f, variables)
	var cells []cell
	for _, d := range definitions {
		d.addTo(out)
		cells = append(cells, d.cell)
	}
	return out, newGrid(l.Problem().Size(), cells, variables)
}
