package prove

import (
	"context"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/geometry"
)

const (
	firstFailures = 4    // regions that the first round may fail on before it ends
	maxRegions    = 1000 // that may wait to be settled while more are being found
)

// missingClaim is the claim that the formula allows every solution. It is proved
// when the elimination has ended and every region is settled, or else when the
// region of all solutions is settled.
type missingClaim struct {
	*prover
	answer      *Answer
	rules       *rules
	elimination *elimination // nil if propagation refutes the formula, so that it allows nothing
	regions     []region     // not yet settled
	whole       region       // all solutions

	settledBy map[Method]bool
}

func (p *prover) newMissingClaim(ctx context.Context) (*missingClaim, error) {
	q := &missingClaim{prover: p, answer: &p.result.NoneMissing, rules: p.newRules(), settledBy: make(map[Method]bool)}
	if p.solver.Refuted() {
		return q, nil
	}
	q.regions = q.offGrid()
	if p.problem.Unique() {
		constraints, err := p.lexChecks(ctx)
		if err != nil {
			return nil, err
		}
		q.rules.addLexLeaders(constraints)
	}
	// The groups were simplified by the cells that the formula fixes, so every solution must agree with those.
	var emptied []int32
	for i, c := range p.grid.cells {
		switch p.partition.value(c.lit) {
		case isTrue:
			q.require([]cnf.Lit{c.lit})
		case isFalse:
			q.require([]cnf.Lit{-c.lit})
			emptied = append(emptied, int32(i))
		}
	}
	// A solution with a queen on an emptied cell lies in that cell's region, so the rules can ignore it from here on.
	q.rules.exclude(emptied...)
	q.giveValues(ctx)
	q.elimination = q.newElimination()
	return q, ctx.Err()
}

// offGrid returns regions that hold all solutions with a queen on a square that is no cell.
func (q *missingClaim) offGrid() []region {
	g := q.grid
	taken := make([]bool, len(g.lines)) // by a given queen
	for _, given := range q.problem.Constraints().Queens {
		if g.at(given) == noCell {
			return []region{{}}
		}
		for d := range geometry.Directions {
			taken[g.line(d, given)] = true
		}
	}
	usable := func(s board.Square) bool {
		for d := range geometry.Directions {
			if taken[g.line(d, s)] {
				return false
			}
		}
		return !q.problem.Forbids(s)
	}
	var regions []region
	for row, cells := range g.lines[:g.size] {
		for col := 0; col < g.size && len(cells) < g.size; col++ {
			if s := (board.Square{Row: row, Col: col}); usable(s) && g.at(s) == noCell {
				var r region // The row's queen is on none of its cells.
				for _, c := range cells {
					r.Blocked = append(r.Blocked, g.cells[c].Square)
				}
				regions = append(regions, r)
				break
			}
		}
	}
	return regions
}

// require notes that every solution has to satisfy a clause, all of whose
// variables have a value. Unless the rules show that, it adds a region.
func (q *missingClaim) require(clause []cnf.Lit) {
	if q.rules.imply(clause) {
		return
	}
	emptied, possible := q.rules.emptiedByLex(clause)
	if !possible {
		return
	}
	c := q.rules.falsifying(clause)
	c.Blocked = append(c.Blocked, emptied...)
	q.regions = append(q.regions, region{Constraints: c})
}

// try finds more regions, and settles those that it can. Where that is not
// enough, it turns to the region of all solutions.
func (q *missingClaim) try(ctx context.Context, round int) error {
	for work := 0; ; {
		if q.elimination != nil {
			work += q.elimination.advance(ctx, q.elimination.effort(round)-work)
		}
		paused := len(q.regions) >= maxRegions
		if err := q.settleAll(ctx, round); err != nil || q.result.Missing != nil {
			return err
		}
		if !paused || len(q.regions) > 0 {
			break
		}
	}
	eliminated := q.elimination != nil && q.elimination.finished()
	if eliminated && len(q.regions) == 0 {
		*q.answer = Answer{Proved: true, Methods: slices.DeleteFunc(q.answer.Methods, q.needless)}
		return nil
	}
	if eliminated && round == 0 && !slices.ContainsFunc(q.regions, func(r region) bool { return r.inhabited }) {
		return nil // The regions may only need more time.
	}
	settled, err := q.settle(ctx, &q.whole, round)
	if settled {
		*q.answer = Answer{Proved: true, Methods: []Method{q.whole.method()}}
	}
	return err
}

// needless reports whether a method was tried and has no part in the proof.
func (q *missingClaim) needless(m Method) bool {
	return m == Sampling || (m == NativeSearch || m == Listing) && !q.settledBy[m]
}

// settleAll drops the regions that it can settle in one round.
func (q *missingClaim) settleAll(ctx context.Context, round int) error {
	var left []region
	for i, r := range q.regions {
		if len(left) > firstFailures<<round {
			left = slices.Concat(q.regions[i:], left) // The untried ones come first in the next round.
			break
		}
		settled, err := q.settle(ctx, &r, round)
		if err != nil || q.result.Missing != nil {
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
