package cases

import (
	"context"
	"fmt"
	"slices"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/formula"
)

// paddingBits says for each level how many bits are too few for the padding's variables.
var paddingBits = [Levels]int{8, 10, 12, 14, 15, 16, 16, 16}

// Padded sets a small, hard formula beside more variables than fit in 8, 15 or
// 16 bits. That shows a variable, a decision level, a place on the trail or the
// size of a clause that is kept in too narrow an integer. The padding takes no search.
func Padded(ctx context.Context, d Draw) (Case, error) {
	hard, err := smallAndHard(ctx, d)
	// Most such faults lose a model, so the first cases of the high levels must have one.
	for err == nil && !hard.Satisfiable && d.Index < Levels {
		hard, err = smallAndHard(ctx, d)
	}
	if err != nil {
		return hard, err
	}
	length := 1<<paddingBits[d.Level] + d.between(1, 100)
	c := Case{Satisfiable: hard.Satisfiable}
	// The kinds of padding take turns, so that each comes early. Solvers differ in the
	// end at which they start to decide, so the free variables stand on either side.
	switch d.Index % 4 {
	case 0:
		c.Formula, c.About = d.dominoes(length).Beside(hard.Formula), fmt.Sprintf("after %d implications", length)
	case 1:
		c.Formula, c.About = hard.Beside(decisions(length)), fmt.Sprintf("before variables for %d decisions", length)
	case 2:
		c.Formula, c.About = decisions(length).Beside(hard.Formula), fmt.Sprintf("after variables for %d decisions", length)
	default:
		long := oneLongClause(length)
		c.Formula, c.About = long.Beside(hard.Formula), fmt.Sprintf("after a clause of %d literals", length)
		c.Oddity, c.Control = veryLongClauses, shortened(long).Beside(hard.Formula)
	}
	c.About = hard.About + ", " + c.About
	return c, nil
}

// dominoes is a chain of implications, which a unit clause at the end of the file sets off.
func (d Draw) dominoes(length int) (f formula.Formula) {
	first := d.sign(1)
	for previous, v := first, cnf.Lit(2); int(v) <= length; v++ {
		next := d.sign(v)
		f.AddClause(-previous, next)
		previous = next
	}
	f.AddClause(first)
	return f
}

// decisions returns a formula on which a solver makes at least so many decisions
// without a conflict. It consists of square grids of variables, in which every row
// has a true one and every column a false one. Few values follow from others, and
// the resolvents are too long for variable elimination.
func decisions(count int) (f formula.Formula) {
	const side = 16
	const decidedInGrid = side*side - 2*side // each clause may imply one value
	for range count/decidedInGrid + 1 {
		first := cnf.Lit(f.Variables + 1)
		for i := range cnf.Lit(side) {
			var row, column [side]cnf.Lit
			for j := range cnf.Lit(side) {
				row[j], column[j] = first+side*i+j, -(first + side*j + i)
			}
			f.AddClause(row[:]...)
			f.AddClause(column[:]...)
		}
	}
	return f
}

// oneLongClause has a clause that only its last literal can satisfy. The others
// are made false from the back, or a solver's search for a new watch would take quadratic time.
func oneLongClause(length int) formula.Formula {
	f := formula.Formula{Variables: length}
	lits := f.All()
	f.AddClause(lits...)
	for _, l := range slices.Backward(lits[:length-1]) {
		f.AddClause(-l)
	}
	return f
}
