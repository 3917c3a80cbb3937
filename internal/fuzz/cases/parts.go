package cases

import (
	"context"
	"fmt"
	"math/big"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/sat/formula"
)

// countBits has the most bits of a count at each level. A counter that lists
// its models gets through the first few, and the last need more than a word.
var countBits = [Levels]int{5, 8, 11, 14, 20, 40, 70, 140}

// Parts sets small cases side by side, with free variables, so that the count is
// a product. Some parts come twice, for a counter's cache, and some formulas fall
// apart only once a variable is set.
func Parts(ctx context.Context, d Draw) (Case, error) {
	most := countBits[d.Level]
	if d.Lists {
		most = min(most, countBits[2])
	}
	whole := d
	whole.Projects = false
	var f formula.Formula
	count, parts := big.NewInt(1), 0
	var part Case
	for range 2 + 3*d.Level {
		if parts == 0 || !d.oneIn(3) {
			var err error
			part, err = pick(d, []Generator{Random, Random, Circuit, Boards})(ctx, whole.easier(d.Level-d.IntN(2)))
			if err != nil {
				return Case{}, err
			}
		}
		product := new(big.Int).Mul(count, part.Count)
		if parts == 0 || product.BitLen() < most && (part.Satisfiable || d.oneIn(20)) {
			f, count, parts = f.Beside(part.Formula), product, parts+1
		}
	}
	about := fmt.Sprint("independent parts: ", parts)
	if d.oneIn(3) {
		f, count, about = hinged(f), count.Add(count, big.NewInt(1)), about+", on a hinge"
	}
	free := d.IntN(max(2, most-count.BitLen()))
	if free > 0 {
		f.Variables += free
		count.Lsh(count, uint(free))
		about += fmt.Sprint(", free variables: ", free)
	}
	return counted(f.Shuffled(d.Rand), count, about), nil
}

// hinged holds where a new variable is true. Where it is false all others are, which is one more model.
func hinged(f formula.Formula) formula.Formula {
	g := f.With(nil)
	hinge := g.NewVar()
	for _, c := range f.Clauses {
		g.AddClause(append(c, -hinge)...)
	}
	for v := cnf.Lit(1); v < hinge; v++ {
		g.AddClause(hinge, -v)
	}
	return g
}
