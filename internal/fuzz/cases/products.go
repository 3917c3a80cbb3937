package cases

import (
	"context"
	"fmt"
	"math/big"

	"queens.test/queens.git/internal/sat/formula"
)

// productBits has the fewest bits of a count at each level. They pass the precision
// of a float, of a double and of two words, and at last the range of a double.
var productBits = [Levels]int{4, 10, 33, 54, 65, 129, 300, 1030}

// Products sets single clauses side by side. Each has three or seven models, so
// the count is large and odd, and a counter that rounds or overflows gets it wrong.
// The formula is trivial for any counter that multiplies independent parts.
func Products(_ context.Context, d Draw) (Case, error) {
	var f formula.Formula
	count := big.NewInt(1)
	for count.BitLen() < productBits[d.Level] {
		lits := make(clause, d.between(2, 3))
		for i := range lits {
			lits[i] = f.NewVar()
		}
		f.AddClause(lits...)
		count.Mul(count, big.NewInt(1<<len(lits)-1))
	}
	return counted(f.Shuffled(d.Rand), count, fmt.Sprintf("a count of %d bits", count.BitLen())), nil
}
