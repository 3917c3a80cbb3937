// Package published holds counts against the published ones, which are never
// given as a result.
package published

import (
	"math"
	"math/big"

	"queens.test/queens.git/board"
	"queens.test/queens.git/internal/run"
)

// The solutions of the empty board from N=1: OEIS A000170, and A002562 for the classes.
var (
	all = []int64{
		1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184,
		14772512, 95815104, 666090624, 4968057848, 39029188884, 314666222712, 2691008701644,
		24233937684440, 227514171973736, 2207893435808352, 22317699616364044, 234907967154122528,
	}
	classes = []int64{
		1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053,
		1846955, 11977939, 83263591, 621012754, 4878666808, 39333324973, 336376244042,
		3029242658210, 28439272956934, 275986683743434, 2789712466510289, 29363495934315694,
	}
)

// CheckCount returns a wrong answer if p is known to have another number of solutions.
func CheckCount(p board.Problem, count *big.Int) error { return check(p, count, math.MaxInt64) }

// CheckFirst is CheckCount for a search that stops at its first solution.
func CheckFirst(p board.Problem, count *big.Int) error { return check(p, count, 1) }

func check(p board.Problem, count *big.Int, most int64) error {
	counts := all
	if p.Unique() {
		counts = classes
	}
	if !p.Classic() || p.Size() > len(counts) {
		return nil
	}
	if want := min(counts[p.Size()-1], most); count.Cmp(big.NewInt(want)) != 0 {
		return run.Errorf(run.Wrong, "found %v, but the published figure is %v", count, want)
	}
	return nil
}
