package prove

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/geometry"
)

// firstConflicts bounds one search in the first round.
const firstConflicts = 100

// A lineRule is at-most-one or at-least-one on one line.
type lineRule struct {
	line       int
	atLeastOne bool // or else at most one
	settled    int  // for at most one: a queen before this place is known to be alone on the line
}

// extraClaim is the claim that the formula allows no board but solutions.
// It is proved when nothing is left in its three lists of what to show.
type extraClaim struct {
	*prover
	answer     *Answer
	rules      []*lineRule
	violations []violation    // of given queens and forbidden squares
	canonical  *canonicalOnly // nil unless the problem is unique
	guessed    bool           // a board has been guessed before a search
}

// newExtraClaim lists what has to be shown, and shows what propagation can.
func (p *prover) newExtraClaim(ctx context.Context) (*extraClaim, error) {
	q := &extraClaim{prover: p, answer: &p.result.NoExtra}
	q.answer.use(Refutation)
	if p.solver.Refuted() {
		return q, nil
	}
	for line := range p.grid.lines {
		q.rules = append(q.rules, &lineRule{line: line})
		if geometry.DirectionOf(p.grid.size, line) <= geometry.Columns {
			q.rules = append(q.rules, &lineRule{line: line, atLeastOne: true})
		}
	}
	for _, rule := range q.rules {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		q.propagate(rule)
	}
	q.listViolations()
	if !p.problem.Unique() {
		return q, nil
	}
	var err error
	q.canonical, err = p.newCanonicalOnly(ctx)
	return q, err
}

// propagate shows as much of a rule as unit propagation can.
func (q *extraClaim) propagate(rule *lineRule) {
	cells := q.grid.lines[rule.line]
	if rule.atLeastOne {
		q.atLeastOne[rule.line] = q.atLeastOne[rule.line] || !q.solver.Admits(q.grid.emptying(cells)...)
		return
	}
	for !q.atMostOne[rule.line] && len(q.partners(rule)) == 0 {
		q.advance(rule)
	}
}

// advance notes that a queen on the first unsettled cell is alone on the line.
func (q *extraClaim) advance(rule *lineRule) {
	rule.settled++
	q.atMostOne[rule.line] = rule.settled >= len(q.grid.lines[rule.line])-1
}

// partners returns the later cells of the line on which propagation allows a
// queen together with one on the first unsettled cell.
func (q *extraClaim) partners(rule *lineRule) (partners []cell) {
	cells := q.grid.lines[rule.line][rule.settled:]
	if len(cells) == 0 {
		return nil
	}
	defer q.solver.Undo(q.solver.Mark())
	possible := q.solver.Assume(q.grid.cells[cells[0]].lit)
	if !possible {
		return nil
	}
	for _, c := range cells[1:] {
		if partner := q.grid.cells[c]; q.solver.Admits(partner.lit) {
			partners = append(partners, partner)
		}
	}
	return partners
}

// count drops the rules that are shown, and those that follow by counting.
//
// At least one queen in every row, or in every column, makes at least N queens.
// At most one in every row, or in every column, makes at most N. With exactly N
// queens, at least one in every row means at most one in every row, and the
// other way round. The same goes for the columns. No search could show this on a
// large board, because it is the pigeonhole principle.
func (q *extraClaim) count() {
	onAll := func(shown []bool, d geometry.Direction) bool {
		first, end := geometry.Span(q.grid.size, d)
		return !slices.Contains(shown[first:end], false)
	}
	atLeastN := onAll(q.atLeastOne, geometry.Rows) || onAll(q.atLeastOne, geometry.Columns)
	atMostN := onAll(q.atMostOne, geometry.Rows) || onAll(q.atMostOne, geometry.Columns)
	for _, d := range rowsAndColumns {
		atLeastOne, atMostOne := onAll(q.atLeastOne, d), onAll(q.atMostOne, d)
		if !atLeastN || !atMostN || atLeastOne == atMostOne {
			continue
		}
		for line, end := geometry.Span(q.grid.size, d); line < end; line++ {
			q.atLeastOne[line], q.atMostOne[line] = true, true
		}
		// The report names counting only if it gave more than "each column has a queen", which few formulas state.
		if d == geometry.Rows || !atMostOne {
			q.answer.use(Counting)
		}
	}
	q.rules = slices.DeleteFunc(q.rules, q.shown)
}

func (q *extraClaim) shown(rule *lineRule) bool {
	if rule.atLeastOne {
		return q.atLeastOne[rule.line]
	}
	return q.atMostOne[rule.line]
}

// try searches for a model that violates something which is not yet shown.
func (q *extraClaim) try(ctx context.Context, round int) error {
	conflicts := firstConflicts << (2 * round)
	q.count()
	q.answer.Open = ""
	var unsettled []violation
	for _, v := range q.violations {
		ruledOut, err := q.ruleOut(ctx, v, conflicts)
		if err != nil || q.result.Extra != nil {
			return err
		}
		if !ruledOut {
			unsettled = append(unsettled, v)
		}
	}
	q.violations = unsettled
	for _, rule := range q.likelyFaultsFirst() {
		if err := q.tryRule(ctx, rule, conflicts); err != nil || q.result.Extra != nil {
			return err
		}
		q.count()
	}
	if q.canonical != nil && !q.solver.Refuted() {
		if err := q.canonical.try(ctx, conflicts); err != nil || q.result.Extra != nil {
			return err
		}
	}
	nothingLeft := len(q.rules) == 0 && len(q.violations) == 0 && (q.canonical == nil || q.canonical.shown())
	if nothingLeft || q.solver.Refuted() { // A formula without a model allows no extra board.
		q.answer.Proved, q.answer.Open = true, ""
	}
	return nil
}

// likelyFaultsFirst sorts the rules by how many of their kind are left. A few
// are likely to be a slip, while all rows or all columns may follow by counting.
func (q *extraClaim) likelyFaultsFirst() []*lineRule {
	type kind struct {
		direction  geometry.Direction
		atLeastOne bool
	}
	kindOf := func(r *lineRule) kind { return kind{geometry.DirectionOf(q.grid.size, r.line), r.atLeastOne} }
	left := make(map[kind]int)
	for _, r := range q.rules {
		if k := kindOf(r); k.direction <= geometry.Columns { // A diagonal never follows by counting.
			left[k]++
		}
	}
	return slices.SortedStableFunc(slices.Values(q.rules), func(a, b *lineRule) int { return cmp.Compare(left[kindOf(a)], left[kindOf(b)]) })
}

// tryRule tries to rule out an empty line, or each pair of queens on it.
func (q *extraClaim) tryRule(ctx context.Context, rule *lineRule, conflicts int) (err error) {
	cells := q.grid.lines[rule.line]
	if rule.atLeastOne && !q.shown(rule) {
		emptyLine := violation{lits: q.grid.emptying(cells), emptied: []int{rule.line}, describe: func() string {
			return geometry.Name(q.grid.size, rule.line) + " may be empty"
		}}
		q.atLeastOne[rule.line], err = q.ruleOut(ctx, emptyLine, conflicts)
		return err
	}
	for !q.shown(rule) {
		for _, partner := range q.partners(rule) {
			queen := q.grid.cells[cells[rule.settled]]
			pair := violation{lits: []cnf.Lit{queen.lit, partner.lit}, queens: []board.Square{queen.Square, partner.Square}, describe: func() string {
				return fmt.Sprintf("queens may stand on both %v and %v", queen.Square, partner.Square)
			}}
			ruledOut, err := q.ruleOut(ctx, pair, conflicts)
			if !ruledOut {
				return err
			}
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		q.advance(rule)
	}
	return nil
}
