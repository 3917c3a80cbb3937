package compare

import (
	"math/big"

	"queens.test/queens.git/board"
)

// The solutions of the empty board from N=1: OEIS A000170, and A002562 for the
// classes. They check the reference, and are never given as a result.
var (
	publishedAll = []int64{
		1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184,
		14772512, 95815104, 666090624, 4968057848, 39029188884, 314666222712, 2691008701644,
		24233937684440, 227514171973736, 2207893435808352, 22317699616364044, 234907967154122528,
	}
	publishedUnique = []int64{
		1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053,
		1846955, 11977939, 83263591, 621012754, 4878666808, 39333324973, 336376244042,
		3029242658210, 28439272956934, 275986683743434, 2789712466510289, 29363495934315694,
	}
)

// published returns the count that a run on p must give, or nil if none is known.
func published(p board.Problem, goal Goal) *big.Int {
	counts := publishedAll
	if p.Unique() {
		counts = publishedUnique
	}
	if p.Constrained() || p.Size() > len(counts) {
		return nil
	}
	count := counts[p.Size()-1]
	if goal == First {
		count = min(count, 1)
	}
	return big.NewInt(count)
}
