package generate

import (
	"fmt"

	"queens.test/queens.git/board"
)

const (
	// restartBudget is how many queens may be placed in vain. It is a count
	// and not a time, so that the outcome does not depend on the machine.
	restartBudget = 2_000_000

	// blindTries is how many attacked squares are drawn before the safe ones are listed.
	blindTries = 200
)

// drawQueens places queens one by one, and starts again at a dead end.
func drawQueens(rng source, n, count int) ([]board.Square, error) {
	best := 0
	for spent := 0; spent < restartBudget; {
		p := placement{rows: newUrn(int64(n)), cols: newUrn(int64(n)), rising: map[int64]bool{}, falling: map[int64]bool{}}
		for len(p.queens) < count {
			at, ok := p.drawSafe(rng)
			if !ok {
				break
			}
			p.put(at)
		}
		if len(p.queens) == count {
			return p.queens, nil
		}
		best, spent = max(best, len(p.queens)), spent+len(p.queens)
	}
	return nil, fmt.Errorf("random placement found room for only %d of %d queens on the %d×%d board: choose a smaller count or another seed", best, count, n, n)
}

// A placement is some queens, with the rows and columns that they leave free.
type placement struct {
	queens          []board.Square
	rows, cols      *urn
	rising, falling map[int64]bool
}

// A crossing is a free row and a free column, by their places in the urns.
type crossing struct{ row, col int64 }

func (p *placement) isSafe(at crossing) bool {
	row, col := p.rows.at(at.row), p.cols.at(at.col)
	return !p.rising[row+col] && !p.falling[row-col]
}

func (p *placement) put(at crossing) {
	row, col := p.rows.remove(at.row), p.cols.remove(at.col)
	p.rising[row+col], p.falling[row-col] = true, true
	p.queens = append(p.queens, board.Square{Row: int(row), Col: int(col)})
}

// drawSafe draws uniformly from the squares that no queen attacks, if there are any.
func (p *placement) drawSafe(rng source) (crossing, bool) {
	free := p.rows.size
	for range min(free*free, max(free, blindTries)) {
		if at := (crossing{rng.below(free), rng.below(free)}); p.isSafe(at) {
			return at, true
		}
	}
	var safe []crossing
	for i := range free * free {
		if at := (crossing{i / free, i % free}); p.isSafe(at) {
			safe = append(safe, at)
		}
	}
	if len(safe) == 0 {
		return crossing{}, false
	}
	return safe[rng.below(int64(len(safe)))], true
}
