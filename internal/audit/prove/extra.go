package prove

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
)

// firstConflicts bounds one search in the first round.
const firstConflicts = 100

// A lineRule is half of what the rules say of a line.
type lineRule struct {
	line       int
	atLeastOne bool // or else at most one
	settled    int  // the cells before this place share the line with no other queen
}

// extraQuestion asks whether the formula allows a board that is no solution.
type extraQuestion struct {
	*prover
	answer   *Answer
	rules    []*lineRule // not yet shown
	breaches []breach    // of given queens and forbidden squares, not yet ruled out
	symmetry *symmetryRule
	guessed  bool // at a breach, before searching for it
}

func (p *prover) newExtraQuestion(ctx context.Context) (*extraQuestion, error) {
	q := &extraQuestion{prover: p, answer: &p.result.NoExtra}
	q.answer.use(Propagation)
	if p.solver.Refuted() {
		return q, nil
	}
	for f := range families {
		first, end := p.grid.span(f)
		for line := first; line < end; line++ {
			q.rules = append(q.rules, &lineRule{line: line})
			if f <= cols {
				q.rules = append(q.rules, &lineRule{line: line, atLeastOne: true})
			}
		}
	}
	for _, rule := range q.rules {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		q.propagate(rule)
	}
	q.listBreaches()
	if p.problem.Unique() {
		var err error
		if q.symmetry, err = p.newSymmetryRule(ctx); err != nil {
			return nil, err
		}
	}
	return q, nil
}

// propagate shows as much of a rule as unit propagation can.
func (q *extraQuestion) propagate(rule *lineRule) {
	cells := q.grid.lines[rule.line]
	if rule.atLeastOne {
		q.demanded[rule.line] = q.demanded[rule.line] || !q.solver.Admits(q.grid.emptying(cells)...)
		return
	}
	for !q.guarded[rule.line] && len(q.partners(rule)) == 0 {
		q.advance(rule)
	}
}

func (q *extraQuestion) advance(rule *lineRule) {
	rule.settled++
	q.guarded[rule.line] = rule.settled >= len(q.grid.lines[rule.line])-1
}

// partners returns the later cells of the line that propagation lets stand beside the first unsettled one.
func (q *extraQuestion) partners(rule *lineRule) (partners []cell) {
	cells := q.grid.lines[rule.line][rule.settled:]
	defer q.solver.Undo(q.solver.Mark())
	if len(cells) == 0 || !q.solver.Assume(q.grid.cells[cells[0]].lit) {
		return nil
	}
	for _, c := range cells[1:] {
		if partner := q.grid.cells[c]; q.solver.Admits(partner.lit) {
			partners = append(partners, partner)
		}
	}
	return partners
}

// count drops the rules that are shown, and those that follow by counting. A
// queen in every row, or every column, makes at least N. At most one in every
// row, or every column, makes at most N. With exactly N, either half of the
// rule for all rows gives the other half, and so for the columns.
func (q *extraQuestion) count() {
	all := func(shown []bool, f family) bool {
		first, end := q.grid.span(f)
		return !slices.Contains(shown[first:end], false)
	}
	exactlyN := (all(q.demanded, rows) || all(q.demanded, cols)) && (all(q.guarded, rows) || all(q.guarded, cols))
	for _, f := range []family{rows, cols} {
		if demanded, guarded := all(q.demanded, f), all(q.guarded, f); exactlyN && demanded != guarded {
			first, end := q.grid.span(f)
			for line := first; line < end; line++ {
				q.demanded[line], q.guarded[line] = true, true
			}
			if f == rows || !guarded { // nobody needs to be told that the columns are full
				q.answer.use(Counting)
			}
		}
	}
	q.rules = slices.DeleteFunc(q.rules, q.shown)
}

func (q *extraQuestion) shown(rule *lineRule) bool {
	if rule.atLeastOne {
		return q.demanded[rule.line]
	}
	return q.guarded[rule.line]
}

// try searches for a model that breaks a rule which is not yet shown.
func (q *extraQuestion) try(ctx context.Context, round int) error {
	conflicts := firstConflicts << (2 * round)
	q.count()
	q.answer.Open = ""
	var unsettled []breach
	for _, b := range q.breaches {
		if ruledOut, err := q.ruleOut(ctx, b, conflicts); err != nil || q.result.Extra != nil {
			return err
		} else if !ruledOut {
			unsettled = append(unsettled, b)
		}
	}
	q.breaches = unsettled
	for _, rule := range q.byPromise() {
		if err := q.tryRule(ctx, rule, conflicts); err != nil || q.result.Extra != nil {
			return err
		}
		q.count()
	}
	if q.symmetry != nil && !q.solver.Refuted() {
		if err := q.symmetry.try(ctx, conflicts); err != nil || q.result.Extra != nil {
			return err
		}
	}
	q.answer.Proved = q.solver.Refuted() || len(q.rules)+len(q.breaches) == 0 && (q.symmetry == nil || q.symmetry.shown())
	if q.answer.Proved {
		q.answer.Open = ""
	}
	return nil
}

// byPromise puts first the rules of which few of a kind are left. Those are
// the likely faults, while a whole family that is left may follow by counting.
func (q *extraQuestion) byPromise() []*lineRule {
	type kind struct {
		family     family
		atLeastOne bool
	}
	kindOf := func(r *lineRule) kind { return kind{min(family(r.line/q.grid.size), rising), r.atLeastOne} }
	left := make(map[kind]int)
	for _, r := range q.rules {
		if k := kindOf(r); k.family != rising { // no counting gives a diagonal
			left[k]++
		}
	}
	return slices.SortedStableFunc(slices.Values(q.rules), func(a, b *lineRule) int { return cmp.Compare(left[kindOf(a)], left[kindOf(b)]) })
}

func (q *extraQuestion) tryRule(ctx context.Context, rule *lineRule, conflicts int) (err error) {
	cells := q.grid.lines[rule.line]
	if rule.atLeastOne && !q.shown(rule) {
		b := breach{lits: q.grid.emptying(cells), emptied: []int{rule.line}, describe: func() string {
			return fmt.Sprintf("%s %d may be empty", []string{"row", "column"}[rule.line/q.grid.size], rule.line%q.grid.size)
		}}
		q.demanded[rule.line], err = q.ruleOut(ctx, b, conflicts)
		return err
	}
	for ; !q.shown(rule); q.advance(rule) {
		for _, partner := range q.partners(rule) {
			queen := q.grid.cells[cells[rule.settled]]
			b := breach{lits: []cnf.Lit{queen.lit, partner.lit}, queens: []board.Square{queen.Square, partner.Square}, describe: func() string {
				return fmt.Sprintf("queens may stand on both %v and %v", queen.Square, partner.Square)
			}}
			if ruledOut, err := q.ruleOut(ctx, b, conflicts); !ruledOut {
				return err
			}
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}
