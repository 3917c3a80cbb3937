package prove

import (
	"context"
	"slices"
	"time"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
)

// What the first round spends, on each region. Later rounds spend more.
const (
	firstWait    = 100 * time.Millisecond
	firstSamples = 8
	firstListed  = 500

	firstFailures = 4    // regions that it may leave unsettled before it ends
	maxRegions    = 1000 // that wait to be settled while more are being found
)

// A region is the solutions that also meet some constraints. The formula may
// forbid one of them. Every solution that lies in no region is allowed.
type region struct {
	board.Constraints
	// mixed says that the formula allows a solution in it, so each must be tried.
	mixed bool
}

// method returns how a settled region was settled.
func (r region) method() Method {
	if r.mixed {
		return Listing
	}
	return Completion
}

// lostQuestion asks whether the formula forbids a solution.
type lostQuestion struct {
	*prover
	answer  *Answer
	rules   *rules
	shared  *elimination
	regions []region
	whole   region

	settledBy map[Method]bool
}

func (p *prover) newLostQuestion(ctx context.Context) (*lostQuestion, error) {
	q := &lostQuestion{prover: p, answer: &p.result.NoneLost, rules: p.newRules(), settledBy: make(map[Method]bool)}
	if p.solver.Refuted() {
		return q, nil
	}
	q.regions = q.offGrid()
	if p.problem.Unique() {
		comparisons, err := p.comparisons(ctx)
		if err != nil {
			return nil, err
		}
		q.rules.orders = p.newOrders(comparisons)
	}
	var emptied []int32
	for i, c := range p.grid.cells {
		switch p.partition.value(c.lit) {
		case 1:
			q.require([]cnf.Lit{c.lit})
		case -1:
			q.require([]cnf.Lit{-c.lit})
			emptied = append(emptied, int32(i))
		}
	}
	// A solution on an emptied cell lies in that cell's region, so no other need have it.
	q.rules.kill(emptied...)
	q.giveValues(ctx)
	q.shared = q.newElimination()
	return q, ctx.Err()
}

// offGrid returns the regions of the solutions that have a queen on a square without a cell.
func (q *lostQuestion) offGrid() (regions []region) {
	g := q.grid
	taken := make([]bool, len(g.lines))
	for _, given := range q.problem.Constraints().Queens {
		if g.at(given) == noCell {
			return []region{{}}
		}
		for f := range families {
			taken[g.line(f, given)] = true
		}
	}
	usable := func(s board.Square) bool {
		return !taken[g.line(cols, s)] && !taken[g.line(rising, s)] && !taken[g.line(falling, s)] && !q.problem.Forbids(s)
	}
	for row := range g.size {
		for col := 0; col < g.size && !taken[row] && len(g.lines[row]) < g.size; col++ {
			if s := (board.Square{Row: row, Col: col}); usable(s) && g.at(s) == noCell {
				var r region
				for _, c := range g.lines[row] {
					r.Blocked = append(r.Blocked, g.cells[c].Square)
				}
				regions = append(regions, r)
				break
			}
		}
	}
	return regions
}

// require notes that solutions must satisfy a clause, all of whose literals the rules know.
func (q *lostQuestion) require(clause []cnf.Lit) {
	if !q.rules.imply(clause) {
		q.regions = append(q.regions, region{Constraints: q.rules.falsifying(clause)})
	}
}

// try finds more regions, and settles those that it can. Where that is not
// enough, it turns to the region of all solutions.
func (q *lostQuestion) try(ctx context.Context, round int) error {
	for work, more := 0, true; more; {
		if q.shared != nil {
			work += q.shared.advance(ctx, q.shared.effort(round)-work)
		}
		more = len(q.regions) >= maxRegions
		if err := q.settleAll(ctx, round); err != nil || q.result.Lost != nil {
			return err
		}
		more = more && len(q.regions) == 0
	}
	finished := q.shared != nil && q.shared.finished()
	if finished && len(q.regions) == 0 {
		*q.answer = Answer{Proved: true, Methods: slices.DeleteFunc(q.answer.Methods, q.needless)}
		return nil
	}
	if finished && !slices.ContainsFunc(q.regions, func(r region) bool { return r.mixed }) && round == 0 {
		return nil
	}
	settled, err := q.settle(ctx, &q.whole, round)
	if settled {
		*q.answer = Answer{Proved: true, Methods: []Method{q.whole.method()}}
	}
	return err
}

// needless reports whether a method served only the region of all solutions, or only to look for a fault.
func (q *lostQuestion) needless(m Method) bool {
	return m == Sampling || (m == Completion || m == Listing) && !q.settledBy[m]
}

func (q *lostQuestion) settleAll(ctx context.Context, round int) error {
	var left []region
	for i, r := range q.regions {
		if len(left) > firstFailures<<round {
			left = slices.Concat(q.regions[i:], left) // those come first in the next round
			break
		}
		settled, err := q.settle(ctx, &r, round)
		if err != nil || q.result.Lost != nil {
			return err
		}
		if settled {
			q.settledBy[r.method()] = true
		} else {
			left = append(left, r)
		}
	}
	q.regions = left
	return nil
}
